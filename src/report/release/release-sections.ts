import { posix } from 'node:path';
import type { FindingKind } from '../../config/finding-kinds.ts';
import { NAMED, openFindings } from '../../release/findings/findings.ts';
import type { Impact, RankedElement, Readiness, Release } from '../../release/types.ts';
import { sumOf } from '../../totals.ts';
import { baseName, count, number, percent, quoted } from '../../words.ts';
import { aside, type Block, bullets, type Line, section } from './blocks.ts';
import { apiLine, buildLines } from './lines.ts';
import { codeLink, type View } from './links.ts';
import { acceptanceBlocks } from './verdict-sections.ts';

/** Standing risk is worth a mention from here up. */
const HOTSPOT = 0.05;

/** Everything that a tag's report says after its verdict. `top` methods are listed, and `upgrades` changes of API. */
export function releaseBlocks(
  view: View,
  top: number,
  upgrades = top,
  verdict: Readiness['verdict'] = view.release.verdict,
): Block[] {
  const { release } = view;
  const few = Math.ceil(top / 2);
  const methods = release.methods
    .filter(({ changed, ships }) => changed && ships)
    .sort((a, b) => b.regression - a.regression)
    .slice(0, top);
  const standing = release.methods.filter(({ ships, probability }) => ships && probability >= HOTSPOT).slice(0, few);
  const classes = release.classes.filter(({ changed, ships }) => changed && ships).slice(0, few);
  const risk = ({ probability }: RankedElement): number => probability;
  // Each of the two forecasts lists only the files that the reader has not met above it.
  const named = new Set([...methods, ...classes, ...standing].map(({ path }) => path));
  const breakage = impactBlocks(view, release.breakage, named);
  for (const { path } of release.breakage.leaders) named.add(path);
  /** A list is left out where the verdict has named all of it. */
  function unlessNamed(kinds: FindingKind[], lines: Line[]): Block[] {
    const open = openFindings(verdict.findings);
    return sumOf(kinds, (kind) => Math.min(NAMED, open.get(kind)?.length ?? 0)) < lines.length
      ? bullets(lines, upgrades)
      : [];
  }
  return [
    ...section(
      'Changed methods to test first',
      rankingTable(view, ['Method', 'Broken'], methods, (each) => each.regression),
    ),
    ...section('Standing risk, whatever this release changed', rankingTable(view, ['Method', 'Risk'], standing, risk)),
    ...section('Changed classes', rankingTable(view, ['Class', 'Risk'], classes, risk)),
    ...section('Most likely to break what worked before', breakage),
    ...section('Not fixed in this release, but may surprise', impactBlocks(view, release.surprise, named)),
    ...section('Public API removed or changed', unlessNamed(['api'], release.api.map(apiLine))),
    ...section('Dependencies and JDK', unlessNamed(['jdk', 'dependency'], buildLines(release))),
    ...section('About these figures', [
      aside(
        'Broken is the chance that this release broke the method. ',
        'Risk is the chance that the code holds a bug, old or new, which is fixed within a year.',
      ),
      ...acceptanceBlocks(verdict),
      ...coverageBlocks(release),
    ]),
  ];
}

export function coverageBlocks({ notAnalysed, changedFiles, notes }: Release): Block[] {
  const kinds = [...new Set(notAnalysed.map((path) => posix.extname(path)))].slice(0, 4).map(quoted);
  const gap = `${number(notAnalysed.length)} of ${count(changedFiles, 'changed production file')} could not be analysed`;
  const coverage = notAnalysed.length > 0 ? [`${gap} (${kinds.join(', ')}), so no score covers them.`] : [];
  return [...coverage, ...notes].map((note) => aside(note));
}

function rankingTable<Entry extends RankedElement>(
  view: View,
  [subject, figure]: [string, string],
  entries: Entry[],
  chance: (entry: Entry) => number,
): Block[] {
  const rows = entries.map((entry) => ({
    subject: codeLink(view, entry),
    figures: [percent(chance(entry)), number(entry.size)],
    why: [...(entry.module ? [`In ${quoted(entry.module)}.`] : []), ...entry.reasons].join(' '),
  }));
  return rows.length > 0 ? [{ type: 'table', subject, figures: [figure, 'Lines'], rows }] : [];
}

function impactBlocks(view: View, { leaders, caveat }: Impact, named: Set<string>): Block[] {
  const items = leaders
    .filter(({ path }) => !named.has(path))
    .map(({ path, score, reason }): Line => {
      return [codeLink(view, { name: baseName(path), path }), `, ${percent(score)}: ${reason}`];
    });
  return [...bullets(items), ...(caveat && items.length > 0 ? [aside(caveat)] : [])];
}
