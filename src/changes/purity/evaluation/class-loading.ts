import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { declaredType, is, visibilityOf } from '../../../java/elements.ts';
import { isCreated } from '../../../java/names.ts';
import type { Program } from '../../../java/program.ts';
import type { Element, SourceFile } from '../../../java/source-file.ts';
import { isLiteral, isName, PRIMITIVES, words } from '../../../java/tokens.ts';
import { descendants, initialiserOf, type NodeOf, treeOf } from '../../../java/tree.ts';
import { typeOf } from '../../../java/typing.ts';

/** The JDK's values and collections, whose making changes nothing else. */
const INERT_PACKAGE =
  /^java\.(lang|math|nio\.charset|text|time(\.format)?|util(\.regex|\.concurrent\.(atomic|locks))?)\.[A-Z]/;
const ACTIVE_CLASS =
  /\.(System|Runtime|Thread|Class|ClassLoader|ProcessBuilder|Timer|ServiceLoader|Scanner|Date|Calendar|Clock|Runnable)$/;
const CONCURRENT_COLLECTION = /^java\.util\.concurrent\.\w+(Map|List|Set|Queue)$/;
/** Guava's immutable collections and its helpers for text. */
const GUAVA_VALUE =
  /^com\.google\.common\.(collect\.(Immutable\w+|Lists|Sets|Maps)|base\.(Joiner|Splitter|CharMatcher))$/;
/** These read the clock, or read or change a setting of the whole JVM. */
const ACTIVE_METHODS = words('now getDefault setDefault systemDefault getBoolean getInteger getLong');

/** Using a static member initialises its class. If that does something, a move makes it happen at another time. */
export function startsItsClass(program: Program, member: Element): boolean {
  const { owner, file, name } = member;
  if (!owner || member.kind === 'class' || !is(member, 'static')) return false;
  const isOutsider = (each: Element): boolean => each.tokens.includes(name) && !isLoadedIn(program, each, owner);
  const isUsedOutside = (files: SourceFile[] | null): boolean =>
    files?.some(({ elements }) => elements.some(isOutsider)) ?? true;
  if (visibilityOf(member) === 'private') return isUsedOutside([file]) && actsWhenLoaded(program, owner);
  return actsWhenLoaded(program, owner) && isUsedOutside(program.sources.mentioning(name));
}

/** Whether the name, a static field or the class after `new`, may initialise a class that then does something. */
export function loadsClass(program: Program, element: Element, token: number): boolean {
  const binding = bind(program, element, token);
  const field = binding.kind === 'members' && binding.members[0]?.kind === 'field' ? binding.members[0] : null;
  const created = binding.kind === 'type' && isCreated(element.tokens, token) ? binding.type.element : null;
  const loaded = field && is(field, 'static') && !isLiteralConstant(field) ? field.owner : created;
  return !!loaded && !isLoadedIn(program, element, loaded) && actsWhenLoaded(program, loaded);
}

/** Whether the class has been initialised by the time that the member runs. */
function isLoadedIn(program: Program, { owner }: Element, loaded: Element): boolean {
  if (!owner) return false;
  const inherited = loaded.header.form === 'class' && program.hierarchy(owner).known.includes(loaded);
  return owner === loaded || inherited || (!is(owner, 'static') && isLoadedIn(program, owner, loaded));
}

function isLiteralConstant(field: Element): boolean {
  const range = field.variable?.initialiser;
  if (!range || !is(field, 'final') || !holdsPlainValue(field)) return false;
  return field.tokens.slice(range.start, range.end).every((token) => isLiteral(token) || !/^\w/.test(token));
}

function holdsPlainValue(field: Element): boolean {
  const type = declaredType(field).join('');
  return PRIMITIVES.has(type) || type === 'String' || field.header.form === 'constant';
}

/** Whether initialising the class, after its superclasses, reads or changes anything but its own fields. */
function actsWhenLoaded(program: Program, loaded: Element): boolean {
  return program.remember(loaded, 'acts when loaded', () => {
    const reached = new Set([loaded]);
    for (const each of reached) {
      const next = each.kind === 'class' ? initialisersOf(program, each) : reachedFrom(program, each);
      if (!next) return true;
      for (const element of next) reached.add(element);
    }
    return false;
  });
}

function initialisersOf(program: Program, loaded: Element): Element[] {
  return program.hierarchy(loaded).known.flatMap(({ members, header }) =>
    members.filter((each) => {
      const initialises = each.kind === 'field' || each.header.form === 'initialiser';
      // An enum builds its constants.
      if (header.form === 'enum') return initialises || each.header.form === 'constructor';
      return each.name === '<clinit>' || (initialises && is(each, 'static'));
    }),
  );
}

/** The methods that the member runs and the classes that it loads; null if it does more than that. */
function reachedFrom(program: Program, member: Element): Element[] | null {
  const { owner } = member;
  const code = member.variable ? initialiserOf(member) : treeOf(member);
  const reached: Element[] = [];
  for (const node of code ? descendants(code, 'name', 'access', 'call', 'methodReference', 'new', 'unparsed') : []) {
    if (node.kind === 'unparsed') return null;
    if (!isName(node.name) || bodyOf(member).localAt[node.token]) continue;
    const binding = bind(program, member, node.token);
    if (binding.kind === 'members') {
      for (const each of binding.members) {
        const fixed = each.kind === 'field' && is(each, 'final') && holdsPlainValue(each);
        if ((each.owner !== owner && !fixed) || is(each, 'abstract') || is(each, 'native')) return null;
        if (each.kind === 'method') reached.push(each);
        else if (each.owner !== owner && !isLiteralConstant(each)) reached.push(each.owner!);
      }
    } else if (node.kind === 'new') {
      if (binding.kind !== 'type' || !isInert(binding.type.name)) return null;
    } else if (node.kind === 'call') {
      if (!isInertCall(program, member, node)) return null;
    } else if (node.kind !== 'methodReference' && binding.kind !== 'type' && binding.kind !== 'package') {
      if (!/^([A-Z\d_]+|length)$/.test(node.name)) return null;
    }
  }
  return reached;
}

function isInertCall(program: Program, member: Element, { name, receiver }: NodeOf<'call'>): boolean {
  if (/^getLog(ger)?$/.test(name)) return true;
  if (!receiver) return name === 'values' || name === 'name';
  if (ACTIVE_METHODS.has(name)) return false;
  // The receiver of a chained call is judged by the call that made it.
  if (receiver.kind === 'call' || receiver.kind === 'new' || receiver.kind === 'classLiteral') return true;
  const qualifier =
    receiver.kind === 'name' || receiver.kind === 'access' ? bind(program, member, receiver.token) : null;
  const type = qualifier?.kind === 'type' ? qualifier.type : typeOf(program, member, receiver);
  return !!type && (isInert(type.name) || type.element?.header.form === 'enum');
}

function isInert(type: string): boolean {
  return (
    (INERT_PACKAGE.test(type) && !ACTIVE_CLASS.test(type)) || CONCURRENT_COLLECTION.test(type) || GUAVA_VALUE.test(type)
  );
}
