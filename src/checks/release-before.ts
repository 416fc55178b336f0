import { lastRelease } from '../api/last-release.ts';
import type { Ref } from '../git/types.ts';
import type { CheckInput } from './types.ts';

/** What users had when the change was made. */
export async function releaseBefore({ repository, base, lineage, releaseTags }: CheckInput): Promise<Ref | undefined> {
  if (!base) return undefined;
  return lastRelease(repository, base, lineage?.time ?? (await repository.commit(base)).committedAt, releaseTags);
}
