import type { Program } from '../java/program.ts';
import { quoted } from '../words.ts';
import { reach } from './access.ts';
import { jdkLineage, simpleName } from './jdk-types.ts';
import { hasTighterBounds, isSameClass, resolve } from './type-names.ts';
import type { Break, Member, Type } from './types.ts';

export interface Programs {
  before: Program;
  after: Program;
}

export type Difference = Pick<Break, 'change' | 'reason' | 'isNewAbstract'>;

export function changed(reason: string): Difference {
  return { change: 'signature', reason };
}

/**
 * How a member that is still there breaks its users, if it does. `current` has the one that takes effect, then those
 * that it overrides. May throw `Pending`.
 */
export function memberBreak(
  programs: Programs,
  old: Member,
  current: Member[],
  isExtensible: boolean,
): Difference | null {
  const now = current[0]!;
  const same = (one: Type, other: Type): boolean => isSameClass(programs.before, one, programs.after, other);
  const fits = (one: Type, other: Type): boolean =>
    same(one, other) && (!one.generic || !other.generic || one.generic === other.generic);
  // Only subclasses can call an abstract class's constructor, whatever it says.
  const needed =
    old.kind === 'constructor' && old.owner.header.modifiers.includes('abstract') ? 1 : reach(old.visibility);
  if (reach(now.visibility) < needed) return { change: 'narrowed', reason: 'is less accessible' };
  if (old.isStatic !== now.isStatic) return changed(now.isStatic ? 'is now static' : 'is no longer static');
  if (!old.parameters.every((type, at) => fits(type, now.parameters[at]!))) return changed('takes other types');
  // An override with a narrower result gets a bridge from the one that it overrides.
  if (
    old.type &&
    !(old.kind === 'field' ? [now] : current).some(
      ({ type }) => fits(old.type!, type!) || (type!.bound === old.type!.erased && !old.type!.bound),
    )
  ) {
    const { erased, variable } = now.type!;
    const lead = old.kind === 'field' ? 'is now of' : 'now returns';
    if (old.type.erased === erased) return changed(`${lead} another type`);
    const type = quoted(erased.replace(/^[^[]+/, (name) => variable ?? name));
    return changed(old.kind === 'field' ? `${lead} type ${type}` : `${lead} ${type}`);
  }
  if (old.isVarargs && !now.isVarargs) return changed('no longer takes a variable number of arguments');
  if (now.isFinal && !old.isFinal && (old.kind === 'field' || isExtensible)) return changed('is now final');
  if (now.isAbstract && !old.isAbstract && isExtensible) {
    return changed(old.owner.header.form === 'class' ? 'is now abstract' : 'no longer has a default');
  }
  if (old.element && now.element && hasTighterBounds(old.element, now.element)) {
    return changed('has tighter bounds on its type parameters');
  }
  return thrownBreak(programs, old, now);
}

/** Old binaries still link, but old source no longer compiles. */
function thrownBreak({ before, after }: Programs, old: Member, now: Member): Difference | null {
  const names = ({ thrown }: Member): string[] => thrown.map(({ erased }) => erased).sort();
  if (names(old).join() === names(now).join()) return null;
  const [was, is] = [old.thrown.map((type) => lineage(before, type)), now.thrown.map((type) => lineage(after, type))];
  const isChecked = (types: string[]): boolean =>
    types.includes('Throwable') && !types.includes('RuntimeException') && !types.includes('Error');
  const isCovered = (types: string[], by: string[][]): boolean => by.some(([name]) => types.includes(name!));
  const added = is.find((types) => isChecked(types) && !isCovered(types, was));
  if (added) return changed(`now throws the checked ${quoted(added[0]!)}`);
  // Implementations may declare it. Callers may catch it, which is an error once nothing of its kind is thrown.
  const isCaught = ([name]: string[]): boolean =>
    name !== 'Exception' && name !== 'Throwable' && !is.some((types) => types.includes(name!));
  const dropped = was.find((types) => isChecked(types) && !isCovered(types, is) && (old.isAbstract || isCaught(types)));
  return dropped ? changed(`no longer declares the checked ${quoted(dropped[0]!)}`) : null;
}

/** The simple names of a type and its supertypes, as far as they are known. */
function lineage(program: Program, type: Type): string[] {
  const { known, foreign } = program.hierarchyOf(resolve(program, type));
  const own = known.map(({ name }) => name);
  return [...own, ...foreign.flatMap((name) => jdkLineage(name) ?? simpleName(name))];
}
