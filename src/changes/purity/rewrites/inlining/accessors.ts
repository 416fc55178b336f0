import type { Context } from '../../context.ts';
import { bindingOf } from '../../evaluation/stability.ts';
import { made, NONE, type Node, spelling, type Term, walk } from '../../normal-form/normal-form.ts';
import { rewriteTerms } from '../../normal-form/places.ts';

/** Writes calls to the getters and setters of a field that was encapsulated as the reads and writes that they are. */
export function inlineAccessors(context: Context, root: Node): void {
  const { accessors } = context;
  const names = new Set([...accessors].flatMap(([accessor, field]) => [accessor.name, field.name]));
  const fields = new Set(accessors.values());
  for (const node of walk(root)) {
    rewriteTerms(node, (term, { parent }) => {
      const binding = names.has(spelling(term)) ? bindingOf(term) : null;
      if (binding?.kind !== 'members' || binding.members.length !== 1) return null;
      const member = binding.members[0]!;
      const field = accessors.get(member) ?? member;
      if (!fields.has(field) && !fields.has(context.other(field)!)) return null;
      const key = `M:${context.identity(field)}`;
      if (member === field) return { ...term, key };
      if (term.kind !== 'call') return null;
      const [receiver, value] = term.parts as [Term, Term?];
      const access: Term =
        receiver === NONE
          ? { ...term, kind: 'name', key, parts: [] }
          : { ...term, kind: 'access', key, parts: [receiver] };
      if (!value) return access;
      return !parent && node.kind === 'simple' ? made('assignment', '=', access, value) : null;
    });
  }
}
