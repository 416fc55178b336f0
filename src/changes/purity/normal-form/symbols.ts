import { isManaged } from '../../../conventions/annotations.ts';
import { type Binding, bind, findMembers, overrides } from '../../../java/binding.ts';
import { declaredType, is, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { isOnSelf } from '../../../java/names.ts';
import type { TypeName } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { literalType } from '../../../java/typing.ts';
import { mayBeCapturedByLibrary } from '../bindings/inner-classes.ts';
import { overloadsDependOnPackage } from '../bindings/overloads.ts';
import type { Context } from '../context.ts';
import { literalKey } from './literals.ts';
import type { Frame } from './normal-form.ts';

/** What a name is bound to, in words that are the same in both versions exactly when the binding is. */
export interface Bound {
  key: string;
  /** It means the same however it is qualified: a package, a class or a static member. */
  absolute: boolean;
  members: Element[];
}

export function boundAt(frame: Frame, at: number): Bound {
  const { context, program, element } = frame;
  const binding = bind(program, element, at);
  if (binding.kind === 'type' && seesOtherOverloads(frame, binding.type.element)) {
    return { key: `${typeKey(context, binding.type)} from its package`, absolute: true, members: [] };
  }
  if (binding.kind === 'members' && binding.members.some((member) => isRenamed(context, member))) {
    if (mayBeCapturedByLibrary(frame, at, binding.members[0]!))
      return describe(context, { ...binding, open: true }, element.tokens[at]!);
  }
  if (binding.kind !== 'members' || !frame.self || !isOnSelf(element.tokens, at)) {
    const bound = describe(context, binding, element.tokens[at]!);
    return frame.sameSuppliers && bound.key.includes('?')
      ? { ...bound, key: bound.key.replace(/(\?[^@]+)@[^;]*;/g, '$1') }
      : bound;
  }
  const members = binding.members.map((member) => overrideIn(frame, member));
  return describe(context, { ...binding, members }, element.tokens[at]!);
}

function isRenamed(context: Context, member: Element): boolean {
  return (context.other(member) ?? member).name !== member.name;
}

function seesOtherOverloads({ program, element }: Frame, named: Element | null): boolean {
  if (!named || named.file === element.file || named.file.packageName !== element.file.packageName) return false;
  return program.remember(named, 'package overloads', () => overloadsDependOnPackage(named));
}

function describe(context: Context, binding: Binding, name: string): Bound {
  switch (binding.kind) {
    case 'members': {
      const { members, open } = binding;
      const identities = members.map((member) => context.identity(member)).sort();
      const absolute = members.length > 0 && members.every((member) => is(member, 'static'));
      // A foreign overload of the old name, or of the new one, might be the method that is really called.
      const spelled = members.length === 0 || (open && members.some((member) => isRenamed(context, member)));
      const key = (absolute && constantKey(members[0]!)) || `M:${identities.join('|')}${spelled ? `|${name}` : ''}`;
      return { key, absolute, members };
    }
    case 'type':
      return { key: typeKey(context, binding.type), absolute: true, members: [] };
    case 'package':
      return { key: `P:${binding.name}`, absolute: true, members: [] };
    case 'foreign':
      return { key: `S:${binding.owner}.${name}`, absolute: true, members: [] };
    case 'unknown':
      return { key: binding.within ? `U:${name}@${binding.within}` : name, absolute: false, members: [] };
    case 'generated':
      return { key: name, absolute: false, members: [] };
    default:
      return { key: `L:${binding.local.token}`, absolute: false, members: [] };
  }
}

/** A constant stands for its literal. A class's own logger differs from another's only as stack traces do. */
export function constantKey(field: Element): string | null {
  const { variable, tokens, owner } = field;
  if (!variable?.initialiser || !is(field, 'final') || !is(field, 'static') || isManaged(field)) return null;
  const value = tokens.slice(variable.initialiser.start, variable.initialiser.end);
  const type = declaredType(field).join('');
  if (value.length === 1)
    return literalType(value[0]!)?.name.replace('java.lang.', '') === type ? literalKey(value[0]!) : null;
  const factory = /^\w+\.getLog(?:ger)?\((\w+)\.class(?:\.getName\(\))?\)$/.exec(value.join(''));
  return factory && factory[1] === owner?.name
    ? `M:${field.file.imports.find(({ simple }) => simple === type)?.name ?? type}`
    : null;
}

function typeKey(context: Context, { name, element }: TypeName): string {
  return `T:${element ? context.identity(element) : name.replace("'", '_')}`;
}

function overrideIn({ program, self }: Frame, member: Element): Element {
  if (member.kind !== 'method' || is(member, 'static') || visibilityOf(member) === 'private') return member;
  // A method of an enclosing class is called on another object, which nothing here overrides.
  if (!program.hierarchy(self!).known.includes(member.owner!)) return member;
  const use = { name: member.name, kind: 'method', arity: parametersOf(member).length } as const;
  const found = findMembers(program.hierarchy(self!), use, self);
  return (found.kind === 'members' && found.members.find((each) => overrides(each, member))) || member;
}
