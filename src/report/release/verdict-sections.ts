import { groupBy } from '../../collections.ts';
import type { FindingKind } from '../../config/finding-kinds.ts';
import { openFindings } from '../../release/findings/findings.ts';
import type { Readiness } from '../../release/types.ts';
import { list, quoted } from '../../words.ts';
import { aside, type Block, bullets, type Line, paragraph, section } from './blocks.ts';
import { buildLines, commitLines, firstFew } from './lines.ts';
import { shortName, type View } from './links.ts';
import { isClear, nextStep } from './next-step.ts';

type Verdict = Readiness['verdict'];

const LEVEL_TITLES: Record<Verdict['level'], string> = {
  hold: 'Hold',
  high: 'Unusually large for this project',
  elevated: 'Larger than usual for this project',
  usual: 'Usual size for this project',
  unknown: 'No verdict',
};

const OBSTACLES: Record<FindingKind, string> = {
  blocker: 'has an open blocker',
  backport: 'lacks a severe fix',
  api: 'breaks public API',
  contract: 'breaks a contract',
  jdk: 'raises the JDK',
  dependency: 'takes a major dependency upgrade',
  untested: 'has risky changes that no test reaches',
  late: 'has late changes',
};
const MOST_OBSTACLES = 3;
const MOST_ACCEPTED = 5;
const MOST_SINCE = 6;

/** What stands in the way leads. How its size compares is the title only where nothing does. */
export function headline({ level, findings }: Verdict): { title: string; obstacles: string } {
  const kinds = [...openFindings(findings).keys()];
  return {
    title: kinds.length > 0 && level !== 'hold' ? 'Check before shipping' : LEVEL_TITLES[level],
    obstacles: list(kinds.slice(0, MOST_OBSTACLES).map((kind) => OBSTACLES[kind])),
  };
}

/** With today's advice, it also says what to do. */
export function verdictBlocks(view: View, readiness?: Readiness | null): Block[] {
  const { verdict } = readiness ?? view.release;
  const { tag, previous } = view.release;
  const { title: plain, obstacles } = headline(verdict);
  const title = readiness && isClear(verdict) ? 'Nothing found that stands in the way' : plain;
  const since = previous ? `compared with ${quoted(previous.tag)}` : 'with no earlier release found';
  const subject = [quoted(tag), since, obstacles].filter(Boolean).join(', ');
  const isRaised = verdict.level === 'high' || verdict.level === 'elevated';
  const level =
    isRaised && title !== LEVEL_TITLES[verdict.level] ? [`It is ${LEVEL_TITLES[verdict.level].toLowerCase()}.`] : [];
  return [
    { type: 'paragraph', tone: obstacles || isRaised ? 'alarm' : 'strong', line: [`${title}: ${subject}`] },
    ...(readiness ? [paragraph(nextStep(readiness))] : []),
    ...bullets([...verdict.reasons, ...level].map((reason) => [reason])),
    ...section('Accepted', bullets(acceptedLines(verdict), MOST_ACCEPTED)),
    ...candidateSection(view),
  ];
}

export function acceptanceBlocks({ findings }: Verdict): Block[] {
  const open = findings.find(({ accepted }) => accepted === null);
  if (!open) return [];
  const where = 'under `acceptedFindings` in `.github/foreshock.yml`';
  return [aside(`To accept a finding, list its id, such as ${quoted(open.id)}, with a reason ${where}.`)];
}

function acceptedLines({ findings }: Verdict): Line[] {
  return [...groupBy(findings, ({ accepted }) => accepted)].flatMap(([reason, some]) =>
    reason === null ? [] : [[`${firstFew(some.map(({ id }) => id))}: ${quoted(reason)}`]],
  );
}

function candidateSection(view: View): Block[] {
  const since = view.release.sinceCandidate;
  if (!since) return [];
  const { tag, methods, files, commits } = since;
  const lines = [
    ...(methods.length > 0 ? [[`Test again: ${firstFew(methods.map(shortName))}`]] : []),
    ...(files.length > 0 ? [[`Other changed files: ${firstFew(files)}`]] : []),
    ...buildLines(since),
    ...commitLines(view, commits),
  ];
  if (lines.length === 0) return [paragraph(`Nothing that ships has changed its behaviour since ${quoted(tag)}.`)];
  return section('Since the last candidate', [
    paragraph(`Compared with ${quoted(tag)}:`),
    ...bullets(lines, MOST_SINCE),
  ]);
}
