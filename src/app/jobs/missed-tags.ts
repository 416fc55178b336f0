import { listTags } from '../disk/clone.ts';
import type { Folder } from '../disk/folders.ts';
import type { Access } from '../github/access.ts';
import { repositoryPath, type Subject } from '../tasks.ts';
import type { JobContext } from './context.ts';

/** Somebody who imports hundreds of old tags wants no hundreds of checks. */
const MAX_MISSED_TAGS = 10;

/** A push of more than three tags sends no event at all, so every fetch looks for tags that are new to us. */
export async function queueMissedTags(
  { store: { records, queue } }: JobContext,
  { repository }: Access,
  folder: Folder,
  current?: Subject,
): Promise<void> {
  const known = await records.knownTags(repository);
  const seen = new Set(known);
  const unseen = (await listTags(folder)).filter((tag) => !seen.has(tag));
  if (known && unseen.length === 0) return;
  for (const tag of known ? unseen.slice(0, MAX_MISSED_TAGS) : []) {
    if (current?.type === 'release' && current.tag === tag) continue;
    const subject = { type: 'release', tag, head: null } as const;
    await queue.add(`tag ${repositoryPath(repository)} ${tag}`, { kind: 'check', repository, subject });
  }
  await records.addTags(repository, unseen);
}
