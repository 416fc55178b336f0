import { absorb, made, matches, type Node, type NormalForm, type Term, walk } from '../normal-form/normal-form.ts';
import { below, jumps, tailsOf } from './flow.ts';

/** A `break` in one of these leaves that, and not the switch around it. */
const BREAKABLE = /^(switch|for|forEach|while|do|member)$/;

/**
 * Writes each case that cannot fall through with an arrow and without its `break`, and joins the labels of empty ones.
 * A `default` comes last, or after the switch if nothing else gets there.
 */
export function simplifySwitches({ root }: NormalForm): void {
  for (const node of walk(root).reverse()) {
    if (node.kind === 'switch' || node.kind === 'cases') node.children = withArrows(node.children);
    node.children = node.children.flatMap((child) => (child.kind === 'switch' ? withoutDefault(child) : child));
  }
}

export function hasDefault({ children }: Node): boolean {
  return children.some(isDefault);
}

/** Whether it is a statement whose cases all have arrows and constants. */
export function isPlainSwitch({ kind, children }: Node): boolean {
  return kind === 'switch' && children.every((arm) => hasArrow(arm) && isClassic(arm));
}

function labelsOf({ terms }: Node): readonly Term[] {
  return terms[1]!.parts;
}

function isDefault(arm: Node): boolean {
  return labelsOf(arm).some((label) => matches(label, 'token', 'default'));
}

function hasArrow({ terms }: Node): boolean {
  return terms[0]!.key === '->';
}

/** Patterns and `null` make a statement as strict as an expression: it throws for a value that no case takes. */
function isClassic(arm: Node): boolean {
  return labelsOf(arm).every((label) => label.kind !== 'run' && label.key !== 'null' && label.key !== 'unmatched');
}

function withArrows(cases: Node[]): Node[] {
  const arms: Node[] = [];
  for (const arm of cases) {
    const earlier = arms.at(-1);
    if (earlier && !hasArrow(earlier) && earlier.children.length === 0 && isClassic(earlier) && isClassic(arm)) {
      arm.terms = arm.terms.with(1, made('list', '', ...labelsOf(arms.pop()!), ...labelsOf(arm)));
      arm.sites = [...earlier.sites, ...arm.sites];
    }
    if (isDefault(arm) && isClassic(arm)) arm.terms = arm.terms.with(1, made('list', '', made('token', 'default')));
    if (hasArrow(arm) || arm === cases.at(-1) || jumps(arm.children)) {
      arm.terms = arm.terms.with(0, made('token', '->'));
      dropBreaks(arm);
    }
    arms.push(arm);
  }
  const isFree = arms.every((arm) => hasArrow(arm) && isClassic(arm));
  return isFree ? [...arms.filter((arm) => !isDefault(arm)), ...arms.filter(isDefault)] : arms;
}

function dropBreaks(arm: Node): void {
  for (const { owner, index } of tailsOf(arm)) {
    if (isBareBreak(owner.children[index])) absorb(arm, owner.children.splice(index, 1)[0]!.sites);
  }
}

function isBareBreak(node: Node | undefined): boolean {
  return node?.kind === 'break' && node.terms.length === 0;
}

function withoutDefault(node: Node): Node[] {
  const last = node.children.at(-1);
  const others = node.children.slice(0, -1);
  if (!last || !isDefault(last) || !isPlainSwitch(node)) return [node];
  const nothingElse =
    others.every(({ children }) => jumps(children)) && !below(node, 'break', BREAKABLE).some(isBareBreak);
  if (last.children.length > 0 && !nothingElse) return [node];
  return [{ ...node, children: others, sites: [...node.sites, ...last.sites] }, ...last.children];
}
