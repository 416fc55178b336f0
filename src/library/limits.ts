import { UserError } from '../errors.ts';

/** Refuses a `top` or `budget` that is out of range. */
export function checkLimits({ top, budget }: { top?: number; budget?: number }): void {
  if (top !== undefined && !(Number.isInteger(top) && top > 0))
    throw new UserError('invalid-option', `\`top\` is ${top}.`, 'Give a whole number above 0, or leave it out.');
  if (budget !== undefined && !(budget >= 0 && budget <= 1))
    throw new UserError('invalid-option', `\`budget\` is ${budget}.`, 'Give a share from 0 to 1, such as 0.2.');
}
