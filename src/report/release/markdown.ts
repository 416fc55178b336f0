import type { Readiness } from '../../release/types.ts';
import { readinessBlocks } from './readiness-sections.ts';
import { releaseBlocks } from './release-sections.ts';
import { toMarkdown } from './to-markdown.ts';
import { verdictBlocks } from './verdict-sections.ts';

/** The readiness advice and the rankings as one document. */
export function releaseMarkdown(readiness: Readiness, repositoryUrl: string | null, top = 20): string {
  const { release, verdict } = readiness;
  const view = { release, repositoryUrl };
  return toMarkdown([
    ...verdictBlocks(view, readiness),
    ...readinessBlocks(view, readiness),
    ...releaseBlocks(view, top, top, verdict),
  ]);
}
