import { isInert } from '../../../conventions/annotations.ts';
import { bodyOf } from '../../../java/body.ts';
import { hasBody, is, takes } from '../../../java/elements.ts';
import { isFunctional } from '../../../java/jdk.ts';
import type { Program } from '../../../java/program.ts';
import { scopesAt } from '../../../java/scopes.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import { descendants, type NodeOf, treeOf } from '../../../java/tree.ts';
import { isCapturedBy } from '../bindings/inner-classes.ts';
import { calleesOf } from '../bindings/overloads.ts';
import { survivesInference } from '../evaluation/conversions.ts';
import { isOnlyCalled } from '../evaluation/escape.ts';
import {
  absorb,
  bodyTerm,
  type Frame,
  made,
  NONE,
  type Node,
  type NormalForm,
  slotTerm,
  spelling,
  subterms,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import { calleeOf, type Place, rewriteTerms } from '../normal-form/places.ts';

/** Writes anonymous classes as lambdas, for the interfaces of which one version has fewer, if it has no more of any. */
export function simplifyAnonymousClasses(...forms: NormalForm[]): void {
  const sides = forms.map(({ root }) =>
    walk(root).flatMap(({ terms }) => subterms(terms).filter(isAnonymous).map(spelling)),
  );
  const surplus = (name: string): number =>
    sides[0]!.filter((each) => each === name).length - sides[1]!.filter((each) => each === name).length;
  const changed = new Set(sides.flat().filter((name) => surplus(name) !== 0));
  if (new Set([...changed].map((name) => Math.sign(surplus(name)))).size !== 1) return;
  for (const form of forms) {
    for (const node of walk(form.root).reverse())
      rewriteTerms(node, (term, place) =>
        isAnonymous(term) && changed.has(spelling(term)) ? asLambda(place, form) : null,
      );
  }
}

function isAnonymous({ kind, body, parts }: Term): boolean {
  return kind === 'new' && !!body && parts.length === 1 && parts[0] === NONE;
}

function asLambda(place: Place, { untyped }: NormalForm): Term | null {
  const { term, node } = place;
  const [frame, body, source] = [term.frame!, term.body!, term.source as NodeOf<'new'>];
  const { program, element } = frame;
  const type = program.typeAt(element, source.type);
  if (!body.children.every((member) => isPlainMethod(frame, statementOf(member)))) return null;
  const method = type.element
    ? functionIn(frame, type.element, body.children)
    : isFunctional(type.name) && body.children.length === 1 && body.children[0];
  if (!method) return null;
  const statement = statementOf(method);
  const code = { start: statement.braces[0]!, end: statement.end };
  const [scope] = scopesAt(program, element, code.start);
  const callee = calleeOf(place);
  if (isCapturedBy([scope!], element, code) || !isOnlyCalled(program, element, source)) return null;
  if (callee && calleesOf(callee, place.index - 1) === 'several') return null;
  const slots = subterms(method.terms).flatMap(({ slot }) => slot ?? []);
  const generic = !type.element || type.element.header.typeParameters.length > 0;
  if (generic && !slots.every((slot) => survivesInference(slot, { ...method, terms: [] }))) return null;
  for (const slot of slots) untyped.add(slot);
  absorb(
    node,
    [body, ...body.children].flatMap(({ sites }) => sites),
  );
  const block = bodyTerm({ kind: 'lambda', terms: [], children: method.children, sites: [] });
  return made('lambda', '', ...slots.map(slotTerm), block);
}

function statementOf({ sites }: Node): Statement {
  return sites[0]!.statement;
}

function isPlainMethod({ element }: Frame, { header }: Statement): boolean {
  if (header?.form !== 'method' || header.modifiers.some((each) => each !== 'public' && each !== 'final')) return false;
  const annotated = header.variables.some(({ annotations }) => annotations.length > 0);
  return !annotated && header.annotations.every(({ name }) => isInert(name, element.file));
}

/**
 * The method that is all there is to the object: the only abstract one of an interface. The class may also override with
 * nothing what does nothing by default, as a visitor does. The lambda is in the other version, so its interface counts.
 */
function functionIn({ context }: Frame, written: Element, methods: Node[]): Node | undefined {
  const type = context.other(written);
  if (type?.header.form !== 'interface' || type.header.extended.length > 0) return undefined;
  const members = type.members.filter((each) => each.kind === 'method' && !is(each, 'static'));
  const [only, another] = members.filter((each) => !hasBody(each));
  const overridden = (node: Node): Element[] => {
    const { name, variables } = statementOf(node).header!;
    return members.filter((each) => each.name === name && takes(each, variables.length));
  };
  const isIdle = (node: Node): boolean =>
    node.children.length === 0 &&
    overridden(node).length === 1 &&
    overridden(node).every((each) => hasBody(each) && bodyOf(each).statements.length === 1);
  const [method, more] = methods.filter((node) => !isIdle(node));
  if (!only || another || !method || more || overridden(method).some((each) => each !== only)) return undefined;
  const program = context.programOf(type);
  return overridden(method).length === 1 && members.every((each) => keepsItself(program, each)) ? method : undefined;
}

/** Whether a default method shows its object to no code that could see its class or identity. */
function keepsItself(program: Program, method: Element): boolean {
  return descendants(treeOf(method), 'this', 'call', 'unparsed').every((node) => {
    if (node.kind === 'call') return !!node.receiver || !/^(getClass|hashCode|toString|equals)$/.test(node.name);
    return node.kind === 'this' && isOnlyCalled(program, method, node);
  });
}
