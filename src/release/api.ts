import { apiBreaks } from '../api/breaks.ts';
import { titleOf } from '../api/names.ts';
import { versionAt } from '../api/tree-version.ts';
import type { Named } from '../api/types.ts';
import type { Repository } from '../git/repository.ts';
import { keyOf } from '../java/elements.ts';
import { readSourceFile, type SourceFile } from '../java/source-file.ts';
import type { Code, Unit } from './code/code.ts';
import type { Span } from './timeline/span.ts';
import type { ApiBreak } from './types.ts';

/** What the previous release's callers can no longer use. The history says what each element became. */
export async function releaseBreaks(repository: Repository, span: Span, old: Code, now: Code): Promise<ApiBreak[]> {
  const [from, to] = [span.previous!.commit, span.point.commit];
  const diffs = await repository.changedFiles(from, to);
  const production = new Set(old.files.map(({ path }) => path));
  const files: SourceFile[] = [];
  for (const { before } of diffs) {
    if (!before || !production.has(before.path) || now.unread.has(before.path)) continue;
    const source = await repository.readBlob(before.blob);
    if (source) files.push(readSourceFile(before.path, source));
  }
  const ids = new Map(elements(old).map(({ path, key, id }) => [`${path} ${key}`, id]));
  const heirs = new Map<number | undefined, Named>(
    elements(now).map(({ id, file, key }) => [id, { packageName: file.packageName, key }]),
  );
  const breaks = await apiBreaks({
    repository,
    before: await versionAt(repository, from),
    after: await versionAt(repository, to),
    files,
    diffs,
    heirOf: (element) => heirs.get(ids.get(`${element.file.path} ${keyOf(element)}`)),
  });
  return breaks.map(({ change, reason, path, heir, ...named }) => {
    const place = heir && heir.packageName !== named.packageName ? `${heir.packageName}.` : '';
    return { change, reason, name: titleOf(named), path, now: heir && place + titleOf(heir) };
  });
}

function elements({ classes, methods, fields }: Code): Unit[] {
  return [...classes, ...methods, ...fields];
}
