import { groupBy } from '../../collections.ts';
import { NOTABLE_RISK } from '../../release/ranking/reasons.ts';
import type { Hindsight, MissingBackport, PlanItem, Readiness, TestPlan } from '../../release/types.ts';
import { quotedTitle } from '../../release/words.ts';
import { sumOf } from '../../totals.ts';
import { baseName, count, day, list, number, percent, quoted } from '../../words.ts';
import { type Block, bullets, type Line, paragraph, section } from './blocks.ts';
import { commitLines, firstFew } from './lines.ts';
import { codeLink, commitLink, shortName, type View } from './links.ts';

/** How much of each list is shown. */
export interface Room {
  blockers: number;
  backports: number;
  changes: number;
  /** Of one change. */
  methods: number;
  commits: number;
  hindsight: boolean;
}

const FULL: Room = { blockers: 20, backports: 8, changes: Infinity, methods: Infinity, commits: 5, hindsight: true };
/** A sum of shares is 1 only up to rounding. */
const ALL = 1 - 1e-9;
const MOST_TESTS = 3;
/** Fewer fixed methods than this are an anecdote. */
const FEWEST_FIXED = 3;

/** What stands between the release and shipping, then what to test. */
export function readinessBlocks(view: View, readiness: Readiness, room = FULL): Block[] {
  const { blockers, backports, plan, hindsight } = readiness;
  const blockerLines = (blockers ?? []).map(({ key, title, url }): Line => {
    return [{ name: key, url }, title ? ` ${quotedTitle(title)}` : ''];
  });
  const fixLines = (keep: (each: MissingBackport) => boolean): Line[] =>
    backports.filter(keep).map((each) => backportLine(view, each));
  const known = fixLines(({ later }) => !later);
  const since = fixLines(({ later, severe, regression }) => later && (severe || regression));
  const planned = new Set(plan.items.map(({ change }) => change.commit));
  const risky = view.release.riskiestCommits.filter(
    ({ commit, probability }) => probability >= NOTABLE_RISK && !planned.has(commit),
  );
  return [
    ...section('Open blockers', bullets(blockerLines, room.blockers)),
    ...section('Missing backports: the cause is in this release, the fix is not', bullets(known, room.backports)),
    ...section('Fixed after this release', bullets(since, room.backports)),
    ...section('Test plan', [
      ...planBlocks(view, plan, room),
      ...unscoredBlocks(view),
      ...(plan.command ? [{ type: 'command', text: plan.command } as const] : []),
    ]),
    ...section('Other commits that may need a fix', bullets(commitLines(view, risky.slice(0, room.commits)))),
    ...section('Last time', room.hindsight ? hindsightBlocks(hindsight) : []),
  ];
}

function backportLine(view: View, { fix, subject, branch, cause, time, severe, regression }: MissingBackport): Line {
  const where = ` ${quotedTitle(subject)} on ${quoted(branch)}, ${day(time)}${severe ? ', severe' : ''}`;
  return [
    commitLink(view, fix),
    `${where}; its cause is `,
    commitLink(view, cause),
    regression ? ', new in this release' : '',
  ];
}

function planBlocks(view: View, { items, codeShare, changedBugShare }: TestPlan, room: Room): Block[] {
  if (items.length === 0) return [paragraph('No Java method changed its behaviour.')];
  const subject = items.length === 1 ? 'This method is' : `These ${items.length} methods are`;
  const changes = [...groupBy(items, ({ change }) => change.pullRequest ?? change.commit).values()].sort(
    (a, b) => chanceOf(b) - chanceOf(a),
  );
  const rest = changes.slice(room.changes).flat();
  return [
    paragraph(
      `${subject} ${percent(codeShare)} of the code, `,
      changedBugShare > ALL
        ? 'and no other method changed.'
        : `with about ${percent(changedBugShare)} of the bugs that this release's changes are expected to bring.`,
    ),
    {
      type: 'list',
      checklist: true,
      items: changes.slice(0, room.changes).map((each) => changeLine(view, each, room)),
    },
    ...(rest.length > 0
      ? [
          paragraph(
            `Then ${firstFew(
              rest.map(({ method }) => shortName(method.name)),
              room.methods,
            )}.`,
          ),
        ]
      : []),
  ];
}

/** That the release broke any of these methods. */
function chanceOf(items: PlanItem[]): number {
  return 1 - items.reduce((whole, { method }) => whole * (1 - method.regression), 1);
}

/** One pull request or commit, with its methods in the plan. */
function changeLine(view: View, items: PlanItem[], room: Room): Line {
  const all = (pick: (item: PlanItem) => string[]): string[] => [...new Set(items.flatMap(pick))];
  const { commit, subject, pullRequest } = items
    .map(({ change }) => change)
    .reduce((a, b) => (b.probability > a.probability ? b : a));
  const title = quotedTitle(subject);
  const request = pullRequest && !title.includes(`(${pullRequest})`) ? `${quoted(pullRequest)}, ` : '';
  const methods = items
    .slice(0, room.methods)
    .flatMap(({ method }, place) => [place > 0 ? ', ' : '', codeLink(view, method)]);
  const more = items.length > room.methods ? ` and ${number(items.length - room.methods)} more` : '';
  const modules = all(({ method }) => (method.module ? [method.module] : []));
  const testsOf = ({ tests, reached }: PlanItem): string[] => (reached === false ? [] : tests);
  const tests = [...new Set([...all((item) => testsOf(item).slice(0, 1)), ...all(testsOf)])];
  const unreached = all(({ method, reached }) => (reached === false ? [shortName(method.name)] : []));
  const untested = unreached.length === items.length ? (items.length > 1 ? 'them' : 'it') : firstFew(unreached, 2);
  const ran = sumOf(items, ({ coverage }) => coverage?.ran ?? 0);
  const counted = sumOf(items, ({ coverage }) => coverage?.lines ?? 0);
  const owners = all(({ owners }) => owners);
  return [
    ...methods,
    `${more}${modules.length > 0 ? ` in ${firstFew(modules, 2)}` : ''}, from `,
    commitLink(view, commit),
    ` ${title} (${request}${percent(chanceOf(items))} chance of a regression).`,
    tests.length > 0 ? ` Run ${list(tests.slice(0, MOST_TESTS).map(quoted))}.` : '',
    unreached.length > 0 ? ` No Java test reaches ${untested}.` : '',
    ran > 0 ? ` The tests ran ${number(ran)} of ${count(counted, 'line')}.` : '',
    owners.length > 0 ? ` Owned by ${firstFew(owners, 3)}.` : '',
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
      `Of the ${count(fixedMethods, 'method')} of ${quoted(tag)} fixed since, `,
      `${found} lay in the 20% of its code with the most standing risk.`,
    ),
  ];
}
