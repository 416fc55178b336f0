import { UserError } from '../../errors.ts';
import type { Check } from '../../report/check.ts';
import { markdownSentence, markdownText } from '../../report/escape.ts';
import { NoAccess } from '../github/access.ts';
import { rateLimitSeconds } from '../github/failures.ts';
import { Later } from '../tasks.ts';
import type { JobContext } from './context.ts';

/** About two minutes of retries. After that, an honest notice serves better than a check that never comes. */
const PATIENT_FAILURES = 6;

/** What to tell people in place of a result. Rethrows an error that another attempt may cure. */
export function noticeFor(error: unknown, context: JobContext, retry: string): Check {
  if (error instanceof Later || error instanceof NoAccess || rateLimitSeconds(error) !== null) throw error;
  const known = error instanceof UserError;
  if (!known && (context.failures < PATIENT_FAILURES || context.stopping.aborted)) throw error;
  context.log[known ? 'info' : 'error']({ err: error }, 'No result');
  context.metrics.unanalysed.inc({ code: known ? error.code : 'internal' });
  // An internal error's text may name the server's paths, so it stays in the log.
  const [cause, advice] = known
    ? [markdownText(error.message), markdownSentence(error.advice)]
    : [
        'Foreshock could not fetch or analyse this.',
        `${retry} The server's log has the cause under job \`${context.jobId}\`.`,
      ];
  const summary = `**Not analysed.** ${cause}\n\n${advice}\n\nThis says nothing about the risk of the code.`;
  return { title: 'Not analysed', summary, conclusion: 'neutral', annotations: [], warningIds: [] };
}
