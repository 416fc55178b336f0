import { addTo } from '../collections.ts';
import { generatedMembers, isGenerated } from '../java/binder/generated.ts';
import { declaredType, is, isVarargs, visibilityOf } from '../java/elements.ts';
import { typeTokens } from '../java/header.ts';
import type { Program } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';
import { accessOfGenerated, defaultConstructor, lombok } from './generated.ts';
import { type Bindings, bind, typeArguments, typeOf } from './type-names.ts';
import type { Member } from './types.ts';

/** `put(String,int)` or `size`. */
export function signatureOf({ kind, name, parameters }: Member): string {
  return kind === 'field' ? name : `${name}(${parameters.map(({ erased }) => erased).join()})`;
}

/**
 * All that a class has, by signature: declared, generated and inherited. The one that takes effect comes first, then
 * those that it overrides. May throw `Pending`.
 */
export function membersOf(program: Program, type: Element): Map<string, Member[]> {
  const members = new Map<string, Member[]>();
  const seen = new Set<Element>();
  function visit(owner: Element, bindings: Bindings): void {
    seen.add(owner);
    for (const member of declaredIn(owner, bindings)) {
      const stays =
        member.kind === 'constructor' || (member.kind === 'method' && member.isStatic && isInterface(owner));
      if (owner === type || !(stays || member.visibility === 'private')) addTo(members, signatureOf(member), member);
    }
    for (const range of [...owner.header.extended, ...owner.header.implemented]) {
      const { element } = program.typeAt(owner, range);
      const given = typeArguments(owner, owner.tokens.slice(range.start, range.end), bindings);
      if (element && !seen.has(element)) visit(element, bind(element, ownBindings(element.owner), given));
    }
  }
  visit(type, ownBindings(type));
  const overrides = (one: Member, other: Member): boolean =>
    one.owner !== other.owner &&
    ((isInterface(other.owner) && !isInterface(one.owner)) || program.hierarchy(one.owner).known.includes(other.owner));
  for (const all of members.values()) {
    const first = all.findIndex((member) => !all.some((other) => overrides(other, member)));
    if (first > 0) all.unshift(...all.splice(first, 1));
  }
  return members;
}

export function isInterface({ header }: Element): boolean {
  return header.form === 'interface' || header.form === 'annotation';
}

function ownBindings(type: Element | null): Bindings {
  return type ? bind(type, ownBindings(type.owner)) : new Map();
}

function declaredIn(owner: Element, bindings: Bindings): Member[] {
  const members = [...owner.members, ...generatedMembers(owner)].flatMap((element) => {
    const { form, token } = element.header;
    // A compact constructor is the canonical one, which the record's header declares.
    const isCompact = form === 'constructor' && element.tokens[token + 1] === '{';
    return element.kind === 'class' || form === 'initialiser' || isCompact ? [] : memberOf(element, bindings);
  });
  const needsDefault = owner.header.form === 'class' && !members.some(({ kind }) => kind === 'constructor');
  return needsDefault ? [...members, defaultConstructor(owner)] : members;
}

function memberOf(element: Element, outer: Bindings): Member {
  const { header, tokens } = element;
  const owner = element.owner!;
  const bindings = bind(element, outer);
  const kind = element.kind === 'field' ? 'field' : header.form === 'constructor' ? 'constructor' : 'method';
  const parameters = kind === 'field' ? [] : header.variables;
  const type = header.form === 'constant' ? [owner.name] : declaredType(element);
  return {
    kind,
    name: element.name,
    parameters: parameters.map((each) => typeOf(element, typeTokens(tokens, each), bindings)),
    isVarargs: isVarargs(element) || (isGenerated(element) && kind === 'constructor' && owner.tokens.includes('...')),
    type: kind === 'constructor' ? null : typeOf(element, type, bindings),
    thrown: header.thrown.map(({ start, end }) => typeOf(element, tokens.slice(start, end), bindings)),
    visibility: isGenerated(element) ? accessOfGenerated(element) : visibilityOf(element),
    isStatic: is(element, 'static') || (kind !== 'constructor' && lombok(owner, 'UtilityClass') !== undefined),
    isFinal: is(element, 'final'),
    isAbstract: is(element, 'abstract') && tokens[header.end] !== 'default',
    owner,
    element: isGenerated(element) ? null : element,
  };
}
