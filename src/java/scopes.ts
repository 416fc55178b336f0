import { ownType, type Type, writtenType } from './binder/types.ts';
import { bodyOf } from './body.ts';
import type { Hierarchy, Program } from './program.ts';
import type { Element } from './source-file.ts';
import type { Statement } from './statements.ts';
import { partner } from './tokens.ts';

export interface Scope {
  hierarchy: Hierarchy;
  /** Null for an anonymous or local class. */
  self: Element | null;
  /** The members that an anonymous or local class declares, and what it directly extends and implements. */
  methods: Statement[];
  supertypes: Type[];
}

/** The classes around a token, innermost first. */
export function* scopesAt(program: Program, element: Element, at: number): Generator<Scope> {
  for (const body of innerClassesAt(element, at)) {
    yield program.remember(element, `scope ${body.start}`, () => {
      const supertypes = supertypesOfInner(program, element, body);
      const hierarchies = supertypes.map((type) => program.hierarchyOf(type));
      const known = hierarchies.flatMap((each) => each.known);
      const hierarchy = { known, foreign: hierarchies.flatMap((each) => each.foreign) };
      return { hierarchy, self: null, methods: body.children, supertypes };
    });
  }
  for (let owner = element.owner; owner; owner = owner.owner) {
    yield { hierarchy: program.hierarchy(owner), self: owner, methods: [], supertypes: [] };
  }
}

/** The bodies of the anonymous and local classes around a token, innermost first. */
export function innerClassesAt(element: Element, at: number): Statement[] {
  return bodyOf(element)
    .classes.filter(({ start, end }) => start <= at && at < end)
    .reverse();
}

function supertypesOfInner(program: Program, element: Element, body: Statement): Type[] {
  const { header, parent } = body.parent!;
  if (header?.form === 'constant' && !parent && body.end === element.tokens.length) return [ownType(element.owner!)];
  if (header && header.end === body.start - 1) {
    return [...header.extended, ...header.implemented].map((range) => writtenType(program, element, range));
  }
  const open = partner(element.tokens, body.start - 2);
  return [writtenType(program, element, { start: element.tokens.lastIndexOf('new', open) + 1, end: open })];
}
