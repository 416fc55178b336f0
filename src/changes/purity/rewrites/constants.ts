import { isString } from '../../../java/tokens.ts';
import { absorb, definedSlot, made, type Node, type Term, walk } from '../normal-form.ts';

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

/** What a node comes to: one branch of a constant `if`, or nothing for `x = x`. */
function chooseBranch(node: Node, parent: Node): Node[] {
  const condition = node.kind === 'if' && node.terms.length === 4 ? node.terms[2]!.key : '';
  const idle = node.terms.length === 4 && definedSlot(node) !== null && definedSlot(node) === node.terms[2]!.slot;
  if (!idle && condition !== 'true' && condition !== 'false') return [node];
  const otherwise = node.children.find(({ kind }) => kind === 'else');
  const branch =
    condition === 'true' ? node.children.filter((child) => child !== otherwise) : (otherwise?.children ?? []);
  const heir = branch[0] ?? parent.children.find((sibling) => sibling !== node);
  if (!heir) return [node];
  absorb(heir, [...node.sites, ...(condition === 'false' ? (otherwise?.sites ?? []) : [])]);
  return branch;
}
