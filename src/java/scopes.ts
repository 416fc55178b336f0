import { bodyOf } from './body.ts';
import { declared, type Hierarchy, type Program, type TypeName } from './program.ts';
import type { Element } from './source-file.ts';
import type { Statement } from './statements.ts';
import { partner } from './tokens.ts';

export interface Scope {
  hierarchy: Hierarchy;
  /** Null for an anonymous or local class. */
  self: Element | null;
  /** The members that an anonymous or local class declares. */
  methods: Statement[];
}

/** The classes around a token, innermost first. */
export function* scopesAt(program: Program, element: Element, at: number): Generator<Scope> {
  for (const body of innerClassesAt(element, at)) {
    const hierarchies = supertypesOfInner(program, element, body).map((type) => program.hierarchyOf(type));
    const known = hierarchies.flatMap((each) => each.known);
    yield {
      hierarchy: { known, foreign: hierarchies.flatMap((each) => each.foreign) },
      self: null,
      methods: body.children,
    };
  }
  for (let owner = element.owner; owner; owner = owner.owner) {
    yield { hierarchy: program.hierarchy(owner), self: owner, methods: [] };
  }
}

/** The bodies of the anonymous and local classes around a token, innermost first. */
export function innerClassesAt(element: Element, at: number): Statement[] {
  return bodyOf(element)
    .statements.filter(({ kind, start, end }) => kind === 'class' && start <= at && at < end)
    .reverse();
}

function supertypesOfInner(program: Program, element: Element, body: Statement): TypeName[] {
  const { header, parent } = body.parent!;
  if (header?.form === 'constant' && !parent && body.end === element.tokens.length) return [declared(element.owner!)];
  if (header && header.end === body.start - 1) {
    return [...header.extended, ...header.implemented].map((range) => program.typeAt(element, range));
  }
  const open = partner(element.tokens, body.start - 2);
  return [program.typeAt(element, { start: element.tokens.lastIndexOf('new', open) + 1, end: open })];
}
