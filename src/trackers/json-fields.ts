import * as z from 'zod';

/** An ISO timestamp as seconds since 1970. Jira writes its offset without a colon. */
export const time = z
  .string()
  .transform((text) => Math.floor(Date.parse(text) / 1000))
  .pipe(z.number());

/** An object such as a label, a priority or a version, as its name. */
export const name = z.union([z.string(), z.object({ name: z.string() }).transform((named) => named.name)]);
