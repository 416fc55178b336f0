import type { Evidence } from '../evidence.ts';
import type { Warning } from '../types.ts';
import { apiBreaks } from './api-break.ts';
import { hiddenEdits } from './hidden-edit.ts';
import { missingCoChanges } from './missing-co-change.ts';
import { undoneFixes } from './undone-fix.ts';

const FROM_HISTORY = [undoneFixes, apiBreaks, missingCoChanges];

/** The warnings that need no index. */
export function changeWarnings(evidence: Evidence): Warning[] {
  return hiddenEdits(evidence);
}

export async function historyWarnings(evidence: Evidence): Promise<Warning[]> {
  return (await Promise.all(FROM_HISTORY.map((find) => find(evidence)))).flat();
}
