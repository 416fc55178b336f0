import { type Binding, bind, findMembers, overrides, qualifierDot } from '../../java/binding.ts';
import { is, parametersOf, visibilityOf } from '../../java/elements.ts';
import type { TypeName } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import type { Context } from './context.ts';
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
  if (binding.kind !== 'members' || !frame.self || !isOnSelf(element.tokens, at)) {
    return describe(context, binding, element.tokens[at]!);
  }
  const members = binding.members.map((member) => overrideIn(frame, member));
  return describe(context, { ...binding, members }, element.tokens[at]!);
}

export function describe(context: Context, binding: Binding, name: string): Bound {
  switch (binding.kind) {
    case 'members': {
      const { members, open } = binding;
      const identities = members.map((member) => context.identity(member)).sort();
      const absolute = members.length > 0 && members.every((member) => is(member, 'static'));
      return { key: `M:${identities.join('|')}${open || members.length === 0 ? `|${name}` : ''}`, absolute, members };
    }
    case 'type':
      return { key: typeKey(context, binding.type), absolute: true, members: [] };
    case 'package':
      return { key: `P:${binding.name}`, absolute: true, members: [] };
    case 'foreign':
      return { key: `S:${binding.owner}.${name}`, absolute: true, members: [] };
    case 'unknown':
      return { key: binding.within ? `U:${name}@${binding.within}` : name, absolute: false, members: [] };
    default:
      return { key: `L:${binding.local.token}`, absolute: false, members: [] };
  }
}

export function typeKey(context: Context, { name, element }: TypeName): string {
  return `T:${element ? context.identity(element) : name.replace("'", '_')}`;
}

export function isOnSelf(tokens: readonly string[], at: number): boolean {
  const dot = qualifierDot(tokens, at);
  return dot < 0 || (tokens[dot - 1] === 'this' && tokens[dot - 2] !== '.');
}

function overrideIn({ program, self }: Frame, member: Element): Element {
  if (member.kind !== 'method' || is(member, 'static') || visibilityOf(member) === 'private') return member;
  const use = { name: member.name, kind: 'method', arity: parametersOf(member).length } as const;
  const found = findMembers(program.hierarchy(self!), use, self);
  return (found.kind === 'members' && found.members.find((each) => overrides(each, member))) || member;
}
