import { posix } from 'node:path';
import type { Impact, RankedElement, Readiness, Release } from '../../release/types.ts';
import { baseName, count, number, percent, quoted } from '../../words.ts';
import { aside, type Block, bullets, type Line, section } from './blocks.ts';
import { apiLine, buildLines } from './lines.ts';
import { codeLink, type View } from './links.ts';
import { ruleBlocks } from './verdict-sections.ts';

/** Unchanged code is worth a mention from this risk up. */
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
  const changed = (entries: RankedElement[]): RankedElement[] => entries.filter((each) => each.changed && each.ships);
  const [methods, classes] = [changed(release.methods).slice(0, top), changed(release.classes).slice(0, few)];
  const standing = release.methods
    .filter((each) => each.ships && !each.changed && each.probability >= HOTSPOT)
    .slice(0, few);
  // Each of the two forecasts lists only the files that the reader has not met above it.
  const named = new Set([...methods, ...classes, ...standing].map(({ path }) => path));
  const breakage = impactBlocks(view, release.breakage, named);
  for (const { path } of release.breakage.leaders) named.add(path);
  return [
    ...section('Changed methods to test first', rankingTable(view, 'Method', methods)),
    ...section('Changed classes', rankingTable(view, 'Class', classes)),
    ...section('Standing hotspots, unchanged in this release', rankingTable(view, 'Method', standing)),
    ...section('Most likely to break what worked before', breakage),
    ...section('Not fixed in this release, but may surprise', impactBlocks(view, release.surprise, named)),
    ...section('Public API removed or changed', bullets(release.api.map(apiLine), upgrades)),
    ...section('Dependencies and JDK', bullets(buildLines(release), upgrades)),
    ...section('About these figures', [
      aside('Risk is the chance that the code holds a bug which is fixed within a year.'),
      ...ruleBlocks(verdict),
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

function rankingTable(view: View, subject: string, entries: RankedElement[]): Block[] {
  const rows = entries.map((entry) => ({
    subject: codeLink(view, entry),
    figures: [percent(entry.probability), number(entry.size)],
    why: [...(entry.module ? [`In ${quoted(entry.module)}.`] : []), ...entry.reasons].join(' '),
  }));
  return rows.length > 0 ? [{ type: 'table', subject, figures: ['Risk', 'Lines'], rows }] : [];
}

function impactBlocks(view: View, { leaders, caveat }: Impact, named: Set<string>): Block[] {
  const items = leaders
    .filter(({ path }) => !named.has(path))
    .map(({ path, score, reason }): Line => {
      return [codeLink(view, { name: baseName(path), path }), `, ${percent(score)}: ${reason}`];
    });
  return [...bullets(items), ...(caveat && items.length > 0 ? [aside(caveat)] : [])];
}
