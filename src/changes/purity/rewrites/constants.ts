import { isString } from '../../../java/tokens.ts';
import { absorb, definedSlot, made, type Node, type Term, walk } from '../normal-form/normal-form.ts';

/** Folds what passing a literal to a helper leaves behind, such as `if (false)`, `true && x` and `"a" + "b"`. */
export function foldConstants(root: Node): void {
  for (const node of walk(root).reverse()) {
    for (let at = node.terms.length - 1; at >= 0; at--) foldAt(node.terms, at);
    node.children = node.children.flatMap((child) => chooseBranch(child, node));
  }
}

function foldAt(terms: Term[], at: number): void {
  const key = (offset: number): string => terms[at + offset]?.key ?? ';';
  const starts = /^([(,=;]|return)$/.test(key(-1));
  if (key(0) === '!' && (key(1) === 'true' || key(1) === 'false'))
    terms.splice(at, 2, made(String(key(1) === 'false')));
  else if (starts && key(0) === 'null' && /^[=!]=$/.test(key(1)) && key(2) === 'null')
    terms.splice(at, 3, made(String(key(1) === '==')));
  if (starts && `${key(0)} ${key(1)}`.match(/^(true &&|false \|\|)$/)) terms.splice(at, 2);
  const joinable = (text: string): boolean => isString(text) && !text.startsWith('"""') && !/\\\d+"$/.test(text);
  if (
    (starts || key(-1) === '+') &&
    joinable(key(0)) &&
    key(1) === '+' &&
    joinable(key(2)) &&
    /^[+,;)]$/.test(key(3))
  ) {
    terms.splice(at, 3, made(key(0).slice(0, -1) + key(2).slice(1)));
  }
}

/**
 * What a node comes to: nothing for `x = x`, or one branch of a constant `if`. The `if` itself stays unproven, since
 * a helper's new switch is new logic even while every caller sets it the same way.
 */
function chooseBranch(node: Node, parent: Node): Node[] {
  if (node.terms.length !== 4) return [node];
  const { key, slot } = node.terms[2]!;
  if (node.kind === 'if' && (key === 'true' || key === 'false')) {
    const otherwise = node.children.find(({ kind }) => kind === 'else');
    return key === 'true' ? node.children.filter((child) => child !== otherwise) : (otherwise?.children ?? []);
  }
  const heir = slot && slot === definedSlot(node) && parent.children.find((sibling) => sibling !== node);
  if (!heir) return [node];
  absorb(heir, node.sites);
  return [];
}
