// What the App's `failAbove`, the Action's `fail-on` and the command line's `--fail-on` let through.

import { fileKind } from '../../builds/file-kinds.ts';
import type { Assessment, Level } from '../../risk/types.ts';
import { percent } from '../../words.ts';
import { fileNames } from '../scope.ts';
import { levelRank } from './findings.ts';

/** With neither limit, a report only advises. */
export interface Gate {
  /** A change fails above this probability. */
  failAbove?: number | undefined;
  /** A change fails at this level or above. */
  failOn?: Level | undefined;
}

export function isGated({ failAbove, failOn }: Gate): boolean {
  return failAbove !== undefined || failOn !== undefined;
}

/** Why the gate refuses a change, as the end of a sentence after "because". Null if it passes. */
export function refusal(assessment: Assessment, gate: Gate): string | null {
  if (!isGated(gate)) return null;
  const { unjudged, failedChecks, newlyGenerated } = assessment;
  const own = excess(assessment, gate);
  if (own) return own;
  const unmarked = newlyGenerated && excess(newlyGenerated, gate);
  if (unmarked) return `${unmarked}, counting ${fileNames(newlyGenerated.paths)}, which this change marks as generated`;
  if (unjudged.length > 0) return notJudged(`${fileNames(unjudged)} could not be analysed`);
  // No score is below the lowest limit, so production Java must not pass it by having none.
  const unscored = gate.failOn === 'low' ? productionJava(assessment) : [];
  if (unscored.length > 0) return notJudged(`the change to ${fileNames(unscored)} has no score`);
  return failedChecks[0] ? notJudged(`the check "${failedChecks[0].title}" could not finish`) : null;
}

function productionJava({ guide }: Assessment): string[] {
  const others = guide.filter(({ reason }) => reason !== 'test' && reason !== 'generated');
  return others.map(({ path }) => path).filter((path) => fileKind(path) === 'production');
}

function excess({ probability, level }: Pick<Assessment, 'probability' | 'level'>, { failAbove, failOn }: Gate) {
  if (failAbove !== undefined && probability > failAbove) {
    return `the estimated chance of a bug, ${percent(probability)}, is above this repository's \`failAbove\` of ${percent(failAbove)}`;
  }
  return failOn && levelRank(level) >= levelRank(failOn) ? `the risk is ${level}, and the limit is ${failOn}` : null;
}

export function notJudged(cause: string): string {
  return `${cause}, and code that was not judged cannot be shown to be within the limit`;
}
