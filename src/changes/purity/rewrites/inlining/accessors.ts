import { bind } from '../../../../java/binding.ts';
import { partner } from '../../../../java/tokens.ts';
import type { Context } from '../../context.ts';
import { keysOf, made, type Node, spelling, type Term, walk } from '../../normal-form/normal-form.ts';

/** Writes calls to the getters and setters of a field that was encapsulated as the reads and writes that they are. */
export function inlineAccessors({ accessors }: Context, root: Node): void {
  const names = new Set([...accessors].flatMap(([accessor, field]) => [accessor.name, field.name]));
  const fields = new Set(accessors.values());
  for (const node of walk(root)) {
    const { terms } = node;
    for (let at = terms.length - 1; at >= 0; at--) {
      const term = terms[at]!;
      if (!term.frame || term.slot || !names.has(spelling(term))) continue;
      const { context, program, element } = term.frame;
      const binding = bind(program, element, term.token);
      if (binding.kind !== 'members' || binding.members.length !== 1) continue;
      const member = binding.members[0]!;
      const field = accessors.get(member) ?? member;
      if (!fields.has(field) && !fields.has(context.other(field)!)) continue;
      const access: Term = { ...term, key: `M:${context.identity(field)}` };
      if (member === field) terms[at] = access;
      else if (terms[at + 1]?.key !== '(') continue;
      else if (member.header.variables.length === 0) terms.splice(at, 3, access);
      else if (node.kind === 'simple' && partner(keysOf(terms), at + 1) === terms.length - 2)
        terms.splice(at, terms.length - 1 - at, access, made('='), ...terms.slice(at + 2, -2));
    }
  }
}
