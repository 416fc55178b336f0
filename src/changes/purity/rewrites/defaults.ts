import {
  absorb,
  assignmentIn,
  declaredSlot,
  made,
  type Node,
  type NormalForm,
  walk,
} from '../normal-form/normal-form.ts';
import { usesIn } from '../normal-form/places.ts';
import { below, elseOf, isJump, otherwise, type Tail, tailsOf } from './flow.ts';
import { hasDefault, isPlainSwitch } from './switches.ts';

/** Moves `T r = literal;` to the end of each branch of the `if` or `switch` after it that gives `r` no other value. */
export function sinkDefaults({ root }: NormalForm): void {
  for (const { children } of walk(root)) {
    for (let at = children.length - 2; at >= 0; at--) {
      const [definition, choice] = [children[at]!, children[at + 1]!];
      const slot = declaredSlot(definition);
      if (!slot || assignmentIn(definition)![1].kind !== 'literal') continue;
      if (choice.kind !== 'if' && !(isPlainSwitch(choice) && below(choice, 'break', /^member$/).length === 0)) continue;
      const sets = ({ owner, index }: Tail): boolean => assignmentIn(owner.children[index])?.[0].slot === slot;
      const setters = endsOf(choice).filter(sets).length;
      if (setters === 0 || setters !== walk(choice).flatMap((node) => usesIn(node, slot)).length) continue;
      complete(choice);
      for (const tail of endsOf(choice)) {
        const { owner, index } = tail;
        if (!sets(tail) && !isJump(owner.children[index])) owner.children.splice(index + 1, 0, { ...definition });
      }
      absorb(choice, children.splice(at, 1)[0]!.sites);
    }
  }
}

function branchesOf(choice: Node): Node[] {
  return choice.kind === 'if' ? [choice, elseOf(choice) ?? []].flat() : choice.children;
}

function endsOf(choice: Node): Tail[] {
  return branchesOf(choice).flatMap(tailsOf);
}

/** Adds the empty `else` or `default` that is left out, also where a branch ends with another choice. */
function complete(choice: Node): void {
  if (choice.kind === 'if' && !elseOf(choice)) choice.children.push(otherwise([]));
  if (choice.kind === 'switch' && !hasDefault(choice)) {
    const terms = [made('token', '->'), made('list', '', made('token', 'default'))];
    choice.children.push({ kind: 'case', terms, children: [], sites: [] });
  }
  for (const { kind, children } of branchesOf(choice)) {
    const last = children.at(kind === 'if' ? -2 : -1);
    if (last?.kind === 'if') complete(last);
  }
}
