import type { FindingKind } from '../../config/finding-kinds.ts';
import { refusals } from '../../release/findings/findings.ts';
import type { Readiness, Release } from '../../release/types.ts';
import { count, list, quoted } from '../../words.ts';
import type { Check } from '../check.ts';
import { cutMarkdown } from '../escape.ts';
import { type Block, bullets, paragraph, section } from './blocks.ts';
import { readinessBlocks } from './readiness-sections.ts';
import { releaseBlocks } from './release-sections.ts';
import { toMarkdown } from './to-markdown.ts';
import { headline, verdictBlocks } from './verdict-sections.ts';

const TOP = 10;

export type ReleaseCheck = Pick<Check, 'title' | 'summary' | 'conclusion'>;

export function releaseCheck(release: Release, repositoryUrl: string | null): ReleaseCheck {
  const view = { release, repositoryUrl };
  return checkOf(release, release.verdict, [...verdictBlocks(view), ...releaseBlocks(view, TOP)], 'neutral');
}

/** The check of a release that must pass a gate on some kinds of finding. */
export function gatedCheck(readiness: Readiness, repositoryUrl: string | null, kinds: FindingKind[]): ReleaseCheck {
  const { release, verdict } = readiness;
  const view = { release, repositoryUrl };
  const causes = refusals(verdict, kinds);
  const gate =
    causes.length > 0
      ? section('Why this check fails', bullets(causes.map((cause) => [cause])))
      : [paragraph(`It passes the gate on ${list([...new Set(kinds)].map(quoted))}.`)];
  const rest = [...readinessBlocks(view, readiness), ...releaseBlocks(view, TOP, TOP, verdict)];
  const blocks = [...verdictBlocks(view, readiness), ...gate, ...rest];
  return checkOf(release, verdict, blocks, causes.length > 0 ? 'failure' : 'success');
}

function checkOf(
  release: Release,
  verdict: Readiness['verdict'],
  blocks: Block[],
  conclusion: Check['conclusion'],
): ReleaseCheck {
  const changed = count(release.methods.filter(({ changed, ships }) => changed && ships).length, 'method');
  const { title, obstacles } = headline(verdict);
  const plain = release.previous ? `${title}: ${changed} changed` : `First release: ${changed}`;
  const summary = cutMarkdown(toMarkdown(blocks));
  return { title: obstacles ? `${title}: it ${obstacles}` : plain, summary, conclusion };
}
