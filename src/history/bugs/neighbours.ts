import type { FilePair } from '../../changes/matching/types.ts';
import type { ChangedLine } from '../../changes/types.ts';
import { keyOf } from '../../java/elements.ts';
import { tokensOn } from '../../java/lines.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import type { FileLineage } from '../types.ts';
import type { Repair } from './repairs.ts';

/** The other members of a fixed file that the fixed code depends on, or that depend on it, by identity. */
export interface Neighbours {
  /** Callers and callees of the fixed methods, their fields, and the users of the fields that the fix mentions. */
  related: Set<number>;
  /** What the fix makes the fixed methods use for the first time. */
  newlyUsed: Set<number>;
}

/** Members are connected by name alone: a wrong overload only adds a weak suspect. */
export function neighboursOf(
  { added, deleted }: Repair,
  { before, after }: FilePair,
  lineage: FileLineage,
  fixedMethods: readonly number[],
): Neighbours {
  const members = (before?.elements ?? []).filter(({ kind }) => kind !== 'class');
  const ids = new Map(members.map((member) => [member, lineage.elementId(keyOf(member))]));
  const fixed = members.filter((member) => fixedMethods.includes(ids.get(member)!));
  const used = new Set(fixed.flatMap(({ tokens }) => tokens));
  const written = wordsOn(after, added);
  const changed = new Set([...written, ...wordsOn(before, deleted)]);
  const fields = members.filter(({ kind, name }) => kind === 'field' && changed.has(name));
  const shared = new Set([...fixed, ...fields].map(({ name }) => name));
  function where(test: (member: Element) => boolean): Set<number> {
    return new Set(members.filter((member) => !fixed.includes(member) && test(member)).map((each) => ids.get(each)!));
  }
  return {
    related: where(
      ({ name, tokens }) => used.has(name) || changed.has(name) || tokens.some((word) => shared.has(word)),
    ),
    newlyUsed: where(({ name }) => fixed.length > 0 && written.has(name) && !used.has(name)),
  };
}

function wordsOn(file: SourceFile | null, lines: readonly ChangedLine[]): Set<string> {
  return new Set(file ? lines.flatMap(({ line }) => tokensOn(file, line)) : []);
}
