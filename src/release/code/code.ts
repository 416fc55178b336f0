import { fileKind } from '../../builds/file-kinds.ts';
import type { FileKind } from '../../changes/types.ts';
import { pathMatcher } from '../../config/paths.ts';
import type { FileVersion } from '../../git/types.ts';
import type { OutlineEntry } from '../../java/outline.ts';
import { isJavaPath } from '../../java/paths.ts';
import { baseName } from '../../words.ts';
import type { ReleaseContext } from '../context.ts';
import type { Point } from '../timeline/timeline.ts';
import { type IdentifiedFile, identifiedFiles } from './identified-files.ts';
import type { FileOutline, Outlines, Variety } from './outlines.ts';

export const LEVELS = ['methods', 'classes', 'files'] as const;
export type Level = (typeof LEVELS)[number];

/** A method, class, field or file of one release. */
export interface Unit extends Omit<OutlineEntry, 'kind'>, Variety {
  id: number;
  path: string;
  /** Equal for the same tokens. */
  digest: number;
  /** It is marked `@Override`. */
  overrides: boolean;
  /** A member's class, or a top-level class's file. */
  owner: Unit | null;
  file: FileOutline;
}

/** A release's production Java. */
export interface Code extends Record<Level | 'fields', Unit[]> {
  /** Every file of the release. */
  tree: FileVersion[];
  /** Production Java that is missing from the clone, in Git LFS, or in which no class was found. */
  unread: Set<string>;
  /** How many of those are in Git LFS. */
  inLfs: number;
}

const PLURALS = { method: 'methods', class: 'classes', field: 'fields' } as const;

/** A path's kind under the repository's settings. */
export function pathKinds({ ignore, tests }: ReleaseContext['config']): (path: string) => FileKind {
  const [ignored, test] = [pathMatcher(ignore), pathMatcher(tests)];
  return (path) => (ignored(path) ? 'other' : test(path) ? 'test' : fileKind(path));
}

export async function readCode(context: ReleaseContext, outlines: Outlines, point: Point): Promise<Code> {
  const tree = await context.history.repository.listFiles(point.commit);
  const kindOf = pathKinds(context.config);
  const production = tree.filter(({ path }) => isJavaPath(path) && kindOf(path) === 'production');
  const files = await identifiedFiles(context.history, outlines, point, production);
  const code: Code = { methods: [], classes: [], files: [], fields: [], tree, unread: new Set(), inLfs: 0 };
  for (const [place, { path }] of production.entries()) {
    const file = files[place];
    if (file?.outline.generated) continue;
    if (file?.outline.inLfs) code.inLfs++;
    else if (file) addFile(code, path, file);
    if (!file || !(file.ids.length || /(package|module)-info\.java$/.test(path))) code.unread.add(path);
  }
  return code;
}

function addFile(code: Code, path: string, { id, ids, outline: file }: IdentifiedFile): void {
  const whole: Unit = {
    id,
    path,
    key: '',
    name: baseName(path),
    visibility: 'public',
    startLine: 1,
    endLine: 1,
    size: 1 + file.imports,
    complexity: 0,
    words: file.words,
    calls: file.calls,
    digest: file.digest,
    overrides: false,
    owner: null,
    file,
  };
  code.files.push(whole);
  const classes = new Map<string, Unit>();
  for (const [place, entry] of file.entries.entries()) {
    const [kind, key, name, visibility, startLine, endLine, size, complexity, words, calls, digest, overrides] = entry;
    const outer = kind === 'class' ? key.slice(0, Math.max(0, key.lastIndexOf('.'))) : key.slice(0, key.indexOf('#'));
    const owner = classes.get(outer) ?? whole;
    const unit = {
      id: ids[place]!,
      path,
      key,
      name,
      visibility,
      startLine,
      endLine,
      size,
      complexity,
      words,
      calls,
      digest,
      overrides,
      owner,
      file,
    };
    code[PLURALS[kind]].push(unit);
    if (kind === 'class') classes.set(key, unit);
    if (owner === whole) whole.size += size;
    whole.endLine = Math.max(whole.endLine, endLine);
  }
}

/** The identities whose place and tokens are the same in both. */
export function sameIn(before: Code, after: Code): Set<number> {
  const old = new Map<number, Unit>();
  for (const level of LEVELS) for (const unit of before[level]) old.set(unit.id, unit);
  const isSame = ({ id, digest, key, path }: Unit): boolean => {
    const was = old.get(id);
    return was?.digest === digest && was.key === key && was.path === path;
  };
  return new Set(LEVELS.flatMap((level) => after[level].filter(isSame).map(({ id }) => id)));
}

/** As people write it: `Pool.release(Lease)`. */
export function titleOf({ key, name }: Unit): string {
  return key.replace(/^#/, '').replace('#', '.').replaceAll(',', ', ') || name;
}
