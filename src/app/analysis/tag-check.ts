import type { FindingKind } from '../../config/finding-kinds.ts';
import type { Project } from '../../library/project.ts';
import { gatedCheck, type ReleaseCheck, releaseCheck } from '../../report/release/check.ts';

/** Only a gate needs today's advice, which costs the index of other branches. */
export async function tagCheck(
  project: Project,
  tag: string,
  repositoryUrl: string,
  failOn: FindingKind[],
  coverage?: string[],
): Promise<ReleaseCheck> {
  const options = { referenceScores: false };
  if (failOn.length === 0) return releaseCheck(await project.release(tag, options), repositoryUrl);
  return gatedCheck(await project.readiness(tag, { ...options, coverage }), repositoryUrl, failOn);
}
