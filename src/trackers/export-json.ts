import * as z from 'zod';
import { exportError } from './export-error.ts';
import { githubIssue, githubRecord } from './github.ts';
import { jiraIssue, jiraRecord } from './jira.ts';
import type { BugRecord } from './types.ts';
import type { BugTerms } from './vocabulary.ts';

const ADVICE = "Save the answer of Jira's search, of GitHub's issue list or of `gh issue list --json`, unchanged.";

/** A list of issues or of pages; a page is a list or one of Jira's search results. */
const issue = z.looseObject({});
const page = z.union([z.array(issue), z.object({ issues: z.array(issue) }).transform(({ issues }) => issues)]);
const file = z.union([z.array(page).transform((pages) => pages.flat()), page]);

export function jsonRecords(text: string, terms: BugTerms): BugRecord[] {
  return issuesIn(text).map((item, index) => {
    if ('key' in item) return jiraRecord(check(jiraIssue, item, index), terms, null);
    return githubRecord(check(githubIssue, inRestSpelling(item), index), terms, '');
  });
}

function issuesIn(text: string): Record<string, unknown>[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw exportError(`is not valid JSON: ${(error as Error).message}`, ADVICE);
  }
  const issues = file.safeParse(json);
  if (!issues.success) throw exportError('is JSON, but no list of issues', ADVICE);
  return issues.data;
}

function check<T>(shape: z.ZodType<T>, item: unknown, index: number): T {
  const result = shape.safeParse(item);
  if (result.success) return result.data;
  throw exportError(
    `has no valid "${result.error.issues[0]!.path.join('.')}" in issue number ${index + 1} of the file`,
    ADVICE,
  );
}

/** The `gh` program names the same fields differently. */
function inRestSpelling(item: Record<string, unknown>): Record<string, unknown> {
  return {
    html_url: item.url,
    type: item.issueType,
    state_reason: item.stateReason,
    created_at: item.createdAt,
    closed_at: item.closedAt,
    ...item,
  };
}
