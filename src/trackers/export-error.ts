import { UserError } from '../errors.ts';

/** `problem` continues the words "The bug export". */
export function exportError(problem: string, advice: string): UserError {
  return new UserError('tracker-export-invalid', `The bug export ${problem}.`, advice);
}
