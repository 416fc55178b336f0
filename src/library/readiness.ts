import type { Readiness } from '../release/types.ts';

const NONE_FOUND = /^(No blocker is open|Blockers were not checked[^.]*)\./;

/** With part of a tracker unread, a blocker that was found still holds the release, but finding none proves nothing. */
export function withUnreadRecords(readiness: Readiness): Readiness {
  if (readiness.blockers?.length) return readiness;
  const reasons = readiness.verdict.reasons.map((reason) =>
    reason.replace(NONE_FOUND, 'Blockers were not checked: the tracker could not be read in full.'),
  );
  return { ...readiness, blockers: null, verdict: { ...readiness.verdict, reasons } };
}
