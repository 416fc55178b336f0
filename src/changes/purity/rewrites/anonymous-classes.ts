import { isInert } from '../../../conventions/annotations.ts';
import { hasBody, is } from '../../../java/elements.ts';
import { isFunctional } from '../../../java/jdk.ts';
import type { TypeName } from '../../../java/program.ts';
import { scopesAt } from '../../../java/scopes.ts';
import type { Statement } from '../../../java/statements.ts';
import { partner } from '../../../java/tokens.ts';
import { isCapturedBy } from '../bindings/inner-classes.ts';
import { callAround, calleesOf } from '../bindings/overloads.ts';
import { converts, fitsUnconverted } from '../evaluation/conversions.ts';
import { isOnlyCalled } from '../evaluation/escape.ts';
import {
  absorb,
  BODY,
  type Frame,
  keysOf,
  made,
  type Node,
  type Slot,
  slotTerm,
  spelling,
  typeOfSlot,
  walk,
} from '../normal-form/normal-form.ts';

/** `new Type() { one method }`, from `start` to `end` among a node's terms. */
interface Creation {
  node: Node;
  start: number;
  end: number;
  frame: Frame;
  name: string;
}

/** Writes anonymous classes as lambdas, for the interfaces of which one version has fewer, if it has no more of any. */
export function simplifyAnonymousClasses(before: Node, after: Node): void {
  const sides = [before, after].map(creationsIn) as [Creation[], Creation[]];
  const surplus = ({ name }: Creation): number =>
    sides[0].filter((each) => each.name === name).length - sides[1].filter((each) => each.name === name).length;
  const changed = sides.flat().filter((creation) => surplus(creation) !== 0);
  if (new Set(changed.map((creation) => Math.sign(surplus(creation)))).size > 1) return;
  for (const creation of changed) writeAsLambda(creation);
}

/** Inner and later ones first, so that rewriting one moves none of the rest. */
function creationsIn(root: Node): Creation[] {
  const found: Creation[] = [];
  for (const node of walk(root)) {
    for (const [at, { body, frame }] of node.terms.entries()) {
      if (body?.kind !== 'class' || body.children.length !== 1 || node.terms[at - 2]?.key !== '(') continue;
      const start = keysOf(node.terms).lastIndexOf('new', at);
      if (start >= 0) found.push({ node, start, end: at + 1, frame: frame!, name: spelling(node.terms[start + 1]!) });
    }
  }
  return found.reverse();
}

function writeAsLambda({ node, start, end, frame }: Creation): void {
  const { program, element } = frame;
  const { body, token: brace } = node.terms[end - 1]!;
  const [method] = body!.children as [Node];
  const statement = method.sites[0]!.statement;
  if (!isPlainMethod(frame, statement)) return;
  const named = { start: node.terms[start]!.token + 1, end: brace - 2 };
  const type = program.typeAt(element, named);
  const code = { start: statement.braces[0]!, end: statement.end };
  const [scope] = scopesAt(program, element, code.start);
  if (!isFunction(type, statement) || isCapturedBy([scope!], element, code)) return;
  if (!isOnlyCalled(program, element, { start: named.start - 1, end: partner(element.tokens, brace) + 1 })) return;
  const callee = node.terms[callAround(keysOf(node.terms), start, end)];
  if (callee && calleesOf(callee) === 'several') return;
  const slots = method.terms.flatMap(({ slot }) => slot ?? []);
  const generic = !type.element || type.element.header.typeParameters.length > 0;
  if (generic && !slots.every((slot) => survivesInference(slot, method))) return;
  for (const slot of slots) slot.inferred = true;
  const parameters = slots.flatMap((slot, i) => (i > 0 ? [made(','), slotTerm(slot)] : slotTerm(slot)));
  const lambda: Node = { kind: 'lambda', terms: [], children: method.children, sites: [] };
  absorb(node, [...body!.sites, ...method.sites]);
  node.terms.splice(start, end - start, made('('), ...parameters, made(')'), made('->'), {
    ...made(BODY),
    body: lambda,
  });
}

function isPlainMethod({ element }: Frame, { header }: Statement): boolean {
  if (header?.form !== 'method' || header.modifiers.some((each) => each !== 'public' && each !== 'final')) return false;
  const annotated = header.variables.some(({ annotations }) => annotations.length > 0);
  return !annotated && header.annotations.every(({ name }) => isInert(name, element.file));
}

/** Whether the type is an interface with no code of its own, so that the method is all there is to the object. */
function isFunction({ name, element }: TypeName, { header }: Statement): boolean {
  if (!element) return isFunctional(name);
  const { members, header: own } = element;
  const only = members.length === 1 && members[0]!.name === header!.name && !hasBody(members[0]!);
  return only && own.form === 'interface' && own.extended.length === 0 && is(members[0]!, 'abstract');
}

/** A lambda's parameter may be given a narrower class than the method declared. */
function survivesInference(slot: Slot, method: Node): boolean {
  const type = typeOfSlot(slot);
  if (type && converts(type)) return true;
  return walk(method)
    .slice(1)
    .every(({ terms }) =>
      terms.every((term, at) => term.slot !== slot || fitsUnconverted(type, null, terms, at, at + 1)),
    );
}
