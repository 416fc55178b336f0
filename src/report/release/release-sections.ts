import { posix } from 'node:path';
import type {
  ApiBreak,
  Impact,
  RankedElement,
  Readiness,
  Release,
  RiskyCommit,
  VersionChange,
} from '../../release/types.ts';
import { baseName, count, list, number, percent, quoted } from '../../words.ts';
import { aside, type Block, bullets, type Line, paragraph, section } from './blocks.ts';
import { codeLink, commitLink, shortName, type View } from './links.ts';

export const LEVEL_TITLES: Record<Readiness['verdict']['level'], string> = {
  hold: 'Hold',
  high: 'High risk for this project',
  elevated: 'More risk than usual for this project',
  usual: 'Usual risk for this project',
  unknown: 'No verdict',
};

/** Unchanged code is worth a mention from this risk up. */
const HOTSPOT = 0.05;
const NAMED = 5;

/** Everything that a tag's report says after its verdict. `top` methods are listed, and `upgrades` changes of API. */
export function releaseBlocks(view: View, top: number, upgrades = top, rule = view.release.verdict.rule): Block[] {
  const { release } = view;
  const few = Math.ceil(top / 2);
  const changed = (entries: RankedElement[]): RankedElement[] => entries.filter((entry) => entry.changed);
  const standing = release.methods.filter((method) => !method.changed && method.probability >= HOTSPOT);
  const unanswered = [release.breakage, release.surprise].flatMap(
    ({ leaders, caveat }) => (leaders.length === 0 && caveat) || [],
  );
  return [
    ...section('Changed methods to test first', rankingTable(view, 'Method', changed(release.methods), top)),
    ...section('Changed classes', rankingTable(view, 'Class', changed(release.classes), few)),
    ...section('Standing hotspots, unchanged in this release', rankingTable(view, 'Method', standing, few)),
    ...section('Most likely to break what worked before', impactBlocks(view, release.breakage)),
    ...section('Not fixed in this release, but may surprise', impactBlocks(view, release.surprise)),
    ...section('Public API removed or changed', bullets(release.api.map(apiLine), upgrades)),
    ...section('Dependencies and JDK', bullets(buildLines(release), upgrades)),
    ...section('About these figures', [
      aside('Risk is the chance that the code holds a bug which is fixed within a year.'),
      aside(rule),
      ...(unanswered.length > 0 ? [aside(unanswered.join(' '))] : []),
      ...coverageBlocks(release),
    ]),
  ];
}

export function verdictBlocks(view: View, verdict: Readiness['verdict'] = view.release.verdict): Block[] {
  const { release } = view;
  const since = release.previous ? `, compared with ${quoted(release.previous.tag)}` : ', a first release';
  return [
    { type: 'paragraph', tone: 'strong', line: [`${LEVEL_TITLES[verdict.level]}: ${quoted(release.tag)}${since}`] },
    ...bullets(verdict.reasons.map((reason) => [reason])),
    ...candidateSection(view),
  ];
}

function candidateSection(view: View): Block[] {
  const since = view.release.sinceCandidate;
  if (!since) return [];
  if (since.methods.length === 0)
    return [paragraph(`No Java method has changed its behaviour since ${quoted(since.tag)}.`)];
  return section('Since the last candidate', [
    paragraph(`Changed since ${quoted(since.tag)}, so test again: ${firstFew(since.methods.map(shortName))}.`),
    ...bullets(commitLines(view, since.commits), 5),
  ]);
}

export function firstFew(names: string[]): string {
  const shown = names.slice(0, NAMED).map(quoted);
  return list(names.length > NAMED ? [...shown, `${number(names.length - NAMED)} more`] : shown);
}

export function commitLines(view: View, commits: RiskyCommit[]): Line[] {
  return commits.map(({ commit, subject, probability }) => [
    commitLink(view, commit),
    ` ${quoted(subject.slice(0, 120))}: ${percent(probability)} risk`,
  ]);
}

export function coverageBlocks({ notAnalysed, changedFiles, notes }: Release): Block[] {
  const kinds = [...new Set(notAnalysed.map((path) => posix.extname(path)))].slice(0, 4).map(quoted);
  const gap = `${number(notAnalysed.length)} of ${count(changedFiles, 'changed production file')} could not be analysed`;
  const coverage = notAnalysed.length > 0 ? [`${gap} (${kinds.join(', ')}), so no score covers them.`] : [];
  return [...coverage, ...notes].map((note) => aside(note));
}

export function buildLines({ jdk, dependencies }: Release): Line[] {
  const change = (subject: string, { before, after }: VersionChange): Line => {
    if (before === null) return [`${subject} is new, at ${quoted(after!)}`];
    return [after === null ? `${subject} was removed` : `${subject}: ${quoted(before)} to ${quoted(after)}`];
  };
  return [...(jdk ? [change('Minimum JDK', jdk)] : []), ...dependencies.map((each) => change(quoted(each.name), each))];
}

export function apiLine({ name, reason }: ApiBreak): Line {
  return [`${quoted(name)} ${reason}`];
}

function rankingTable(view: View, subject: string, entries: RankedElement[], top: number): Block[] {
  const rows = entries.slice(0, top).map((entry) => ({
    subject: codeLink(view, entry),
    figures: [percent(entry.probability), number(entry.size)],
    why: entry.reasons.join(' '),
  }));
  return rows.length > 0 ? [{ type: 'table', subject, figures: ['Risk', 'Lines'], rows }] : [];
}

function impactBlocks(view: View, { leaders, caveat }: Impact): Block[] {
  const items = leaders.map(({ path, score, reason }): Line => {
    return [codeLink(view, { name: baseName(path), path }), `, ${percent(score)}: ${reason}`];
  });
  return [...bullets(items), ...(caveat && items.length > 0 ? [aside(caveat)] : [])];
}
