// What the App's `failAbove`, the Action's `fail-on` and the command line's `--fail-on` let through.

import type { Level } from '../../risk/types.ts';
import { percent } from '../../words.ts';
import { fileNames } from '../scope.ts';
import { levelRank, type Reported, unjudgedFiles } from './findings.ts';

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
export function refusal(assessment: Reported, gate: Gate): string | null {
  const { probability, level } = assessment;
  const { failAbove, failOn } = gate;
  if (failAbove !== undefined && probability > failAbove) {
    return `the estimated chance of a bug, ${percent(probability)}, is above this repository's \`failAbove\` of ${percent(failAbove)}`;
  }
  if (failOn && levelRank(level) >= levelRank(failOn)) return `the risk is ${level}, and the limit is ${failOn}`;
  const unjudged = isGated(gate) ? unjudgedFiles(assessment) : [];
  return unjudged.length > 0 ? notJudged(`${fileNames(unjudged)} could not be analysed`) : null;
}

export function notJudged(cause: string): string {
  return `${cause}, and code that was not judged cannot be shown to be within the limit`;
}
