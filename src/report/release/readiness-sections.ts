import type { Hindsight, Readiness, TestPlan } from '../../release/types.ts';
import { count, day, list, percent, quoted } from '../../words.ts';
import { type Block, bullets, type Line, paragraph, section } from './blocks.ts';
import { codeLink, commitLink, type View } from './links.ts';
import { commitLines } from './release-sections.ts';

const LISTED = 8;

/** What stands between the release and shipping, then what to test. */
export function readinessBlocks(view: View, { blockers, backports, plan, hindsight }: Readiness): Block[] {
  const blockerLines = (blockers ?? []).map(({ key, title, url }): Line => {
    return [{ name: key, url }, title ? ` ${quoted(title.slice(0, 120))}` : ''];
  });
  const backportLines = backports.map(({ fix, subject, branch, cause, time, severe }): Line => {
    const where = ` ${quoted(subject.slice(0, 120))} on ${quoted(branch)}, ${day(time)}${severe ? ', severe' : ''}; its cause is `;
    return [commitLink(view, fix), where, commitLink(view, cause)];
  });
  return [
    ...section('Open blockers', bullets(blockerLines, LISTED)),
    ...section('Missing backports: the cause is in this release, the fix is not', bullets(backportLines, LISTED)),
    ...section('Test plan', [...planBlocks(view, plan), ...hindsightBlocks(hindsight)]),
    ...section('Riskiest commits', bullets(commitLines(view, view.release.riskiestCommits))),
  ];
}

function planBlocks(view: View, { items, codeShare, bugShare, changedBugShare }: TestPlan): Block[] {
  if (items.length === 0) return [paragraph('No method changed its behaviour, so there is nothing new to test.')];
  const subject = items.length === 1 ? 'This method is' : `These ${items.length} methods are`;
  const lines = items.map(({ method, tests }): Line => {
    const tested = tests.length > 0 ? `Mentioned in ${list(tests.map(quoted))}.` : 'No test mentions it.';
    const facts = ` ${percent(method.probability)}, ${count(method.size, 'line')}. ${method.reasons[0] ?? ''} ${tested}`;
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

function hindsightBlocks(hindsight: Hindsight | null): Block[] {
  if (!hindsight) return [];
  const { tag, found, fixedMethods } = hindsight;
  return [
    paragraph(
      `Last time: of the ${count(fixedMethods, 'method')} of ${quoted(tag)} fixed since, `,
      `${found} lay in the 20% of its code that was ranked first.`,
    ),
  ];
}
