// The places that do not follow a repeated edit. Where they outnumber those that do, there is no rule to break.
import { lineReader } from '../../java/lines.ts';
import { settle } from '../../java/pending.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { isName, isString, PRIMITIVES, readable } from '../../java/tokens.ts';
import type { ChangeModel } from '../model.ts';
import type { Change, Place } from '../types.ts';
import { type Edit, matches, within } from './edits.ts';
import { likeness } from './passages.ts';
import type { Instance } from './patterns.ts';
import type { Repeat } from './types.ts';

/** The share of words that added or deleted lines have in common with a pattern that they nearly follow. */
const NEARLY = 0.6;
/** A statement with more edits than this beside the pattern's was rewritten. */
const MOST_EXTRA_EDITS = 2;
/** An edit that is made so often was likely meant for the whole repository. */
const SWEEP = 3;
/** Code whose rarest name is in more unchanged files than this is too common to have been meant to go. */
const MOST_FILES = 200;

type Target = Edit['target'];

/** `others` are instances of rarer edits. */
export function differing(pattern: readonly Instance[], others: readonly Instance[]): Place[] {
  const model = pattern[0]!;
  const keys = new Set(model.edits.map(({ key }) => key));
  const target = targetOf(model);
  const sides = ({ old, current }: Instance): string => `${old.length > 0} ${current.length > 0}`;
  const found = others.filter((other) => {
    if (sides(other) !== sides(model) || other.edits.length === 0) return false;
    if (other.edits.length > model.edits.length + MOST_EXTRA_EDITS) return false;
    if (other.edits.some(({ key }) => keys.has(key))) return true;
    if (model.old.length === 0) return isNearly(model.current, other.current);
    if (model.current.length === 0) return isNearly(model.old, other.old);
    if (target.length > 0) return matches(other.old, target).length > matches(other.current, target).length;
    return pattern.length >= SWEEP && likeness(changedTokens(model), changedTokens(other)) >= NEARLY;
  });
  return found.length < pattern.length ? found.map(({ place: { path, line } }) => ({ path, line })) : [];
}

/** All imports from one package look alike, and say nothing of each other. */
function isNearly(lines: readonly string[], others: readonly string[]): boolean {
  return lines[0] !== 'import' && likeness(lines, others) >= NEARLY;
}

/** Looks in the whole new tree or, if the old code is still usual there, in the changed files alone. */
export async function missed(
  pattern: readonly Instance[],
  model: ChangeModel,
  change: Change,
): Promise<Repeat['missed']> {
  const target = targetOf(pattern[0]!);
  // A type that gives way to `var` is still needed elsewhere.
  if (target.length === 0 || changedTokens(pattern[0]!).includes('var')) return [];
  const settings = new Set(pattern.flatMap(({ old }) => matches(old, target).map((at) => setting(old, at, target))));
  const done = new Set(
    pattern.flatMap(({ place, passage }) => passage.added.map(({ line }) => `${place.path}:${line}`)),
  );
  function placesIn(file: SourceFile): Repeat['missed'] {
    const { path, chunks } = file;
    const textOf = lineReader(file);
    const lines = chunks.flatMap(({ line, declaration: { tokens, lines } }) =>
      matches(tokens, target)
        .filter((at) => settings.has(setting(tokens, at, target)))
        .map((at) => line + lines[at]!),
    );
    return [...new Set(lines)]
      .filter((line) => !done.has(`${path}:${line}`))
      .map((line) => ({ path, line, text: readable(textOf(line)) }));
  }
  const near = model.files.flatMap(({ after }, at) =>
    after && change.files[at]!.kind !== 'generated' ? placesIn(after) : [],
  );
  // A file that keeps an import still needs it.
  if (near.length >= pattern.length || target[0] === 'import') return [];
  // That a statement was deleted here says nothing of the same one in a file that nobody touched.
  const { current, old } = pattern[0]!;
  if (pattern.length < SWEEP || (current.length === 0 && old[0] !== '@')) return near;
  const all = [...near, ...(await unchangedFiles(target, model)).flatMap(placesIn)];
  return all.length < pattern.length ? all : near;
}

async function unchangedFiles(target: Target, { tree, surroundings, files }: ChangeModel): Promise<SourceFile[]> {
  const changed = new Set(files.map(({ diff }) => diff.after?.path));
  let fewest: string[] | undefined;
  for (const name of new Set(target.filter((token) => isName(token ?? undefined)))) {
    const paths = (await settle(() => tree.java.search(name!)))
      .map(({ path }) => path)
      .filter((path) => !changed.has(path));
    if (paths.length < (fewest?.length ?? MOST_FILES)) fewest = paths;
  }
  const read = await Promise.all((fewest ?? []).map((path) => settle(() => surroundings.file(path))));
  return read.filter((file) => file !== null);
}

/** The old code that an edit does away with. */
function targetOf({ edits }: Instance): Target {
  const { target } = edits[0]!;
  return edits.length === 1 && target.some((token) => token !== null && (isName(token) || isString(token)))
    ? target
    : [];
}

function changedTokens({ edits, old, current }: Instance): string[] {
  return edits.flatMap(({ removed, inserted }) => [...within(old, removed), ...within(current, inserted)]);
}

/** Tells a call from a declaration and from a variable of that name, and `javax.sql` from `javax.persistence`. */
function setting(tokens: readonly string[], at: number, { length }: Target): string {
  const [previous, next] = [tokens[at - 1], tokens[at + length]];
  if (tokens[at + length - 1] === ';' || tokens[at] === '@') return '';
  if (tokens[0] === 'import') return `import ${next === '.' ? tokens[at + length + 1] : ''}`;
  return `${isName(previous) || PRIMITIVES.has(previous!)} ${next === '('}`;
}
