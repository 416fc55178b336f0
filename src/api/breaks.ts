import { inLibrary, readBuild } from '../builds/build.ts';
import { folderOf, inFolder } from '../builds/paths.ts';
import type { Repository } from '../git/repository.ts';
import type { FileDiff } from '../git/types.ts';
import { supertypeNames, visibilityOf } from '../java/elements.ts';
import { isJavaPath } from '../java/paths.ts';
import { settle } from '../java/pending.ts';
import { type Element, readSourceFile, type SourceFile } from '../java/source-file.ts';
import { baseName } from '../words.ts';
import { isAccessible } from './access.ts';
import { classBreaks, type Found, namesake } from './class-breaks.ts';
import { exportsOf, isExported } from './exports.ts';
import type { Programs } from './member-breaks.ts';
import type { Break, HeirOf, Version } from './types.ts';

/** A class that is rewritten in one of these is still there, in a language that is not read. */
const OTHER_JVM = /\.(kt|groovy|scala)$/;

export interface Comparison {
  repository: Repository;
  before: Version;
  after: Version;
  /** The old versions of the production Java files to judge. */
  files: readonly SourceFile[];
  /** All files that differ. */
  diffs: readonly FileDiff[];
  heirOf: HeirOf;
}

/** What outside code could use in a library's old version, and cannot use as before in the new one. */
export async function apiBreaks(comparison: Comparison): Promise<Break[]> {
  const { repository, before, after, files, diffs, heirOf } = comparison;
  const programs = { before: before.program, after: after.program };
  const ported = new Set(diffs.flatMap(({ after }) => (after && OTHER_JVM.test(after.path) ? stem(after.path) : [])));
  const judged = new Set<string>();
  const found: Found[] = [];
  for (const file of files) {
    if (file.broken) continue;
    for (const changed of file.members.filter(({ kind }) => kind === 'class')) {
      for (const type of isAccessible(changed) ? [changed] : await publicSubclasses(comparison, programs, changed)) {
        if (judged.has(`${type.file.path} ${type.name}`)) continue;
        judged.add(`${type.file.path} ${type.name}`);
        const breaks = await settle(() =>
          ported.has(type.name) && !namesake(programs, type)
            ? []
            : classBreaks(programs, type, heirOf, type !== changed),
        );
        if (breaks.length > 0 && (await isExported(repository, before.root, type.file))) found.push(...breaks);
      }
    }
  }
  const all = [...withoutKnockOnBreaks(found), ...(await closedPackages(comparison))];
  if (all.length === 0) return [];
  const build = await readBuild(repository, before.root);
  return all.filter(({ path }) => inLibrary(build, path));
}

function stem(path: string): string {
  return baseName(path).replace(OTHER_JVM, '');
}

/** The public subclasses through which users see the members of a changed package-private class. */
async function publicSubclasses(
  { repository, before, heirOf }: Comparison,
  programs: Programs,
  base: Element,
): Promise<Element[]> {
  if (visibilityOf(base) !== 'package' || base.header.modifiers.includes('final')) return [];
  if ((await settle(() => classBreaks(programs, base, heirOf))).length === 0) return [];
  const heirs: Element[] = [];
  for (const { members, packageName } of await neighbours(repository, before.root, base)) {
    for (const type of members.filter((each) => isAccessible(each) && supertypeNames(each).includes(base.name))) {
      const known = await settle(() => programs.before.sources.findClass(packageName, type.name, base.file));
      if (known) heirs.push(known);
    }
  }
  return heirs;
}

/** The files in a class's folder that hold its name. */
async function neighbours(repository: Repository, root: string, { file, name }: Element): Promise<SourceFile[]> {
  const folder = folderOf(file.path);
  let entries = await repository.readTree(root);
  for (const part of folder.split('/').filter(Boolean)) {
    const next = entries?.find((entry) => entry.name === part);
    entries = next ? await repository.readTree(next.id) : null;
  }
  const java = (entries ?? []).filter((entry) => isJavaPath(entry.name));
  const sources = await Promise.all(java.map(({ id }) => repository.readBlob(id)));
  return java.flatMap((entry, at) =>
    sources[at]?.includes(name) ? readSourceFile(inFolder(folder, entry.name), sources[at]) : [],
  );
}

/** A renamed or moved class is reported once, and not again for each signature that names it. */
function withoutKnockOnBreaks(found: Found[]): Break[] {
  const renamed = new Set(found.flatMap(({ key, heir }) => (heir && !key.includes('#') ? key.split('.').at(-1)! : [])));
  return found.flatMap(({ mentions, ...each }) =>
    each.change === 'signature' && mentions.some((name) => renamed.has(name)) ? [] : each,
  );
}

/** Packages that a module no longer exports. One that is gone altogether is reported through its classes. */
async function closedPackages({ repository, diffs, after: { root } }: Comparison): Promise<Break[]> {
  const breaks: Break[] = [];
  for (const { before, after } of diffs) {
    if (!before || !after || baseName(before.path) !== 'module-info.java' || /(^|\/)test\//.test(before.path)) continue;
    const [old, now] = await Promise.all([before, after].map(({ blob }) => repository.readBlob(blob)));
    if (!old || !now) continue;
    const exported = exportsOf(now);
    const closed = [...exportsOf(old)].filter((name) => !exported.has(name));
    const paths = closed.length > 0 ? await repository.listFiles(root) : [];
    for (const name of closed) {
      if (!paths.some(({ path }) => `/${folderOf(path)}`.endsWith(`/${name.replaceAll('.', '/')}`))) continue;
      const place = { path: after.path, line: 1, endLine: now.toString('latin1').split('\n').length };
      breaks.push({
        change: 'narrowed',
        reason: 'is no longer exported',
        packageName: '',
        key: name,
        path: before.path,
        heir: null,
        place,
      });
    }
  }
  return breaks;
}
