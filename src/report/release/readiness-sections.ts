import { NOTABLE_RISK } from '../../release/ranking/reasons.ts';
import type { Hindsight, Readiness, TestPlan } from '../../release/types.ts';
import { baseName, count, day, list, percent, quoted } from '../../words.ts';
import { type Block, bullets, type Line, paragraph, section } from './blocks.ts';
import { commitLines, firstFew } from './lines.ts';
import { codeLink, commitLink, type View } from './links.ts';

const LISTED = 8;
/** Fewer fixed methods than this are an anecdote. */
const FEWEST_FIXED = 3;

/** What stands between the release and shipping, then what to test. */
export function readinessBlocks(view: View, { blockers, backports, plan, hindsight }: Readiness): Block[] {
  const blockerLines = (blockers ?? []).map(({ key, title, url }): Line => {
    return [{ name: key, url }, title ? ` ${quoted(title.slice(0, 120))}` : ''];
  });
  const backportLines = backports.map(({ fix, subject, branch, cause, time, severe }): Line => {
    const where = ` ${quoted(subject.slice(0, 120))} on ${quoted(branch)}, ${day(time)}${severe ? ', severe' : ''}; its cause is `;
    return [commitLink(view, fix), where, commitLink(view, cause)];
  });
  const risky = view.release.riskiestCommits.filter(({ probability }) => probability >= NOTABLE_RISK);
  return [
    ...section('Open blockers', bullets(blockerLines, LISTED)),
    ...section('Missing backports: the cause is in this release, the fix is not', bullets(backportLines, LISTED)),
    ...section('Test plan', [...planBlocks(view, plan), ...unscoredBlocks(view), ...hindsightBlocks(hindsight)]),
    ...section('Riskiest commits', bullets(commitLines(view, risky))),
  ];
}

function planBlocks(view: View, { items, codeShare, bugShare, changedBugShare }: TestPlan): Block[] {
  if (items.length === 0) return [paragraph('No Java method changed its behaviour.')];
  const subject = items.length === 1 ? 'This method is' : `These ${items.length} methods are`;
  const lines = items.map(({ method, tests, reached }): Line => {
    const tested =
      tests.length > 0 ? ` Run ${list(tests.map(quoted))}.` : reached === false ? ' No Java test reaches it.' : '';
    const facts = ` ${percent(method.probability)}, ${count(method.size, 'line')}. ${method.reasons[0] ?? ''}${tested}`;
    return [codeLink(view, method), facts];
  });
  return [
    paragraph(
      `${subject} ${percent(codeShare)} of the code and about ${percent(bugShare)} of the expected bugs`,
      view.release.previous ? ` (${percent(changedBugShare)} of those in changed code).` : '.',
    ),
    { type: 'list', checklist: true, items: lines },
  ];
}

function unscoredBlocks({ release: { notAnalysed } }: View): Block[] {
  if (notAnalysed.length === 0) return [];
  return [paragraph(`Test also the changed files that have no score: ${firstFew(notAnalysed.map(baseName))}.`)];
}

function hindsightBlocks(hindsight: Hindsight | null): Block[] {
  if (!hindsight || hindsight.fixedMethods < FEWEST_FIXED) return [];
  const { tag, found, fixedMethods } = hindsight;
  return [
    paragraph(
      `Last time: of the ${count(fixedMethods, 'method')} of ${quoted(tag)} fixed since, `,
      `${found} lay in the 20% of its code that was ranked first.`,
    ),
  ];
}
