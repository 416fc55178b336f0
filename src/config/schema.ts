import * as z from 'zod';
import { trackerOptions } from '../trackers/trackers.ts';
import { CONFIG_PATH } from './file.ts';
import { FINDING_KINDS } from './finding-kinds.ts';

const MAX_ITEMS = 100;
const MAX_LENGTH = 200;
/** Globs become regular expressions, whose worst case grows with a power of the number of wildcards. */
const MAX_WILDCARDS = 4;

const text = z.string().trim().min(1).max(MAX_LENGTH);
const glob = text
  .refine(
    (pattern) => (pattern.match(/\*+|\{/g) ?? []).length <= MAX_WILDCARDS,
    `use at most ${MAX_WILDCARDS} wildcards`,
  )
  .refine((pattern) => !/[()|]|^!/.test(pattern), 'use only the wildcards *, **, ? and {a,b}');

const acceptance = z.strictObject({
  finding: text
    .regex(
      new RegExp(`^(${FINDING_KINDS.join('|')}):[^*]*(\\*|[^*])$`),
      'expected an id such as "jdk:17" or "api:Pool.*"',
    )
    .describe("The finding's id. A final * stands for any ending."),
  reason: text.describe('Why the release can ship with it. Reports show this.'),
});

function list(item: z.ZodString): z.ZodArray<z.ZodString> {
  return z.array(item).max(MAX_ITEMS);
}

/** The one declaration of every option. Types, the JSON Schema and the checks of the docs and of `defaults.ts` derive from it. */
export const configSchema = z
  .strictObject({
    ignore: list(glob).default([]).describe('Paths that are neither scored nor ranked, such as vendored code.'),
    tests: list(glob).default([]).describe('Paths to treat as tests, besides the usual test folders and names.'),
    maxAnnotations: z.int().min(0).max(50).default(5).describe('Most annotations on one check. 0 turns them off.'),
    failAbove: z
      .number()
      .gt(0)
      .lt(1)
      .optional()
      .describe(
        'Fail the check when the probability of a bug is above this, or unknown. Unset, the check only advises.',
      ),
    releaseTags: glob.optional().describe('Tags that are releases. Unset, every tag that holds a version number.'),
    releaseFailOn: z
      .array(z.enum(FINDING_KINDS))
      .default([])
      .describe("Fail a release's check on findings of these kinds. Empty, the check only advises."),
    acceptedFindings: z
      .array(acceptance)
      .max(MAX_ITEMS)
      .default([])
      .describe('Findings that no longer stand in the way of a release.'),
    testBudget: z
      .number()
      .gt(0)
      .max(1)
      .default(0.2)
      .describe('Share of the production lines that can be tested before a release.'),
    tracker: trackerOptions.optional().describe('Where bugs are recorded. Unset, the App reads GitHub issues.'),
    bugLabels: list(text)
      .default(['bug', 'defect', 'regression'])
      .describe('GitHub labels that mark a bug. Letter case and a prefix such as "type:" do not matter.'),
    bugTypes: list(text).default(['Bug', 'Defect']).describe('GitHub and Jira issue types that are bugs.'),
  })
  .meta({ title: 'Foreshock configuration', description: `The optional file ${CONFIG_PATH}.` });

export type Config = z.output<typeof configSchema>;
