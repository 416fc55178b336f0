/** In git's seconds. */
export const DAY = 86_400;
export const YEAR = 365 * DAY;

/** As the time of a question about bugs: everything that is known today. */
export const TODAY = Number.MAX_SAFE_INTEGER;
