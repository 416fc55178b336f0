import { overrides } from '../java/binding.ts';
import { is, membersNamed, visibilityOf } from '../java/elements.ts';
import type { Program } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';
import { heirsIn } from './names.ts';

/** A class and all its named subclasses in the repository; null where they cannot all be found. */
export function withSubclasses(program: Program, root: Element): Element[] | null {
  return program.remember(root, 'subclasses', () => {
    const found = new Set([root]);
    for (const ancestor of found) {
      if (is(ancestor, 'final')) continue;
      const { name, file } = ancestor;
      const heirs = visibilityOf(ancestor) === 'private' ? heirsIn(file, name) : program.sources.extending(name);
      if (!heirs) return null;
      for (const heir of heirs) if (program.hierarchy(heir).known.includes(ancestor)) found.add(heir);
    }
    return [...found];
  });
}

/** The repository's methods that this one overrides or implements, nearest first. */
export function overriddenBy(program: Program, method: Element): Element[] {
  if (!method.owner || !isVirtual(method)) return [];
  const supertypes = program.hierarchy(method.owner).known.filter((type) => type !== method.owner);
  return supertypes.flatMap((type) => membersNamed(type, method.name)).filter((each) => isOverriding(method, each));
}

/** The methods of named subclasses that override or implement this one; null where they cannot all be found. */
export function overridersOf(program: Program, method: Element): Element[] | null {
  if (!method.owner || !isVirtual(method)) return [];
  const heirs = withSubclasses(program, method.owner)?.slice(1);
  return heirs?.flatMap((heir) => membersNamed(heir, method.name)).filter((each) => isOverriding(each, method)) ?? null;
}

export function isVirtual(method: Element): boolean {
  return method.header.form === 'method' && !is(method, 'static') && visibilityOf(method) !== 'private';
}

function isOverriding(lower: Element, upper: Element): boolean {
  const inherited = visibilityOf(upper) !== 'package' || upper.file.packageName === lower.file.packageName;
  return inherited && isVirtual(lower) && isVirtual(upper) && overrides(lower, upper);
}
