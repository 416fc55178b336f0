import type { Location } from './location.ts';
import type { ObjectReader } from './objects.ts';
import { gitRecords } from './process.ts';
import type { Ref } from './types.ts';

/** The refs under the prefixes, by name. Symbolic refs and those that lead to no commit are left out. */
export async function readRefs(location: Location, objects: ObjectReader, prefixes: string[]): Promise<Ref[]> {
  const format = '--format=%(objectname) %(refname:lstrip=2) %(symref)';
  const lines = await gitRecords(location.inPlace, ['for-each-ref', format, ...prefixes]);
  const refs = lines.map((line) => {
    const [id, name, symbolic] = line.split(' ');
    return symbolic ? null : peel(objects, name!, id!, null);
  });
  return (await Promise.all(refs)).filter((ref) => ref !== null);
}

async function peel(objects: ObjectReader, name: string, id: string, taggedAt: number | null): Promise<Ref | null> {
  const object = await objects.read(id);
  if (object?.type !== 'commit' && object?.type !== 'tag') return null;
  const header = object.content.toString('latin1').split('\n\n', 1)[0]!;
  const time = /^(?:tagger|committer) .*> (\d+)/m.exec(header);
  if (object.type === 'commit') return { name, commit: id, committedAt: Number(time?.[1] ?? 0), taggedAt };
  return peel(objects, name, /^object (\w+)/.exec(header)![1]!, taggedAt ?? (time && Number(time[1])));
}
