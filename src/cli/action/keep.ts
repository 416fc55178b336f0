import { subscribe } from 'node:diagnostics_channel';
import type { Progress } from '../../library/types.ts';

/** Less than this is done again in a few seconds, which is cheaper than storing another copy of the whole index. */
const COMMITS = 100;
/** Every run repeats the requests whose answers were not saved, and all of a repository's workflows share one limit. */
const REQUESTS = 5;

/**
 * Calls `keep` once, as soon as this run has learned enough for its index to be worth saving, so that a run which is
 * cut short saves it too. Returns the listener for the project's progress.
 */
export function whenWorthKeeping(keep: () => void): (progress: Progress) => void {
  let isKept = false;
  let answers = 0;
  function keepIf(isWorthIt: boolean): void {
    if (isWorthIt && !isKept) keep();
    isKept ||= isWorthIt;
  }
  subscribe('undici:request:headers', (message) => {
    if ((message as { response: { statusCode: number } }).response.statusCode === 200) keepIf(++answers >= REQUESTS);
  });
  return ({ done }) => keepIf(done >= COMMITS);
}
