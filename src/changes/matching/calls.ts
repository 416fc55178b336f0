import { type CallSite, callSitesIn } from '../../java/call-sites.ts';
import { hasBody, membersNamed, supertypeNames, takes } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import type { Range } from '../../java/tokens.ts';
import type { Relations } from './relations.ts';
import { wordsIn } from './similarity.ts';

/** A call or a method reference, and the methods that it may reach. */
export interface Call {
  caller: Element;
  callees: Element[];
  /** Only a short name speaks for them, and short names abound in libraries. */
  guessed: boolean;
  statement: Statement;
  /** The index of the name. */
  token: number;
  /** Empty for a method reference. */
  arguments: Range[];
}

/** Of many methods with one name, only so many are looked at, and so many tried. */
const MOST_NAMESAKES = 200;
const MOST_CALLEES = 6;
/** A name that more methods than this have does not tell them apart. */
const MOST_DISTINCTIVE = 3;

/** The calls to methods of `byName`, judged by name, number of arguments, and what the caller's file knows. */
export function callsIn(caller: Element, byName: Map<string, Element[]>, relations: Relations): Call[] {
  const calls: Call[] = [];
  for (const site of callSitesIn(caller, byName)) {
    const { name, token, statement, arguments: given } = site;
    const fitting = byName
      .get(name)!
      .slice(0, MOST_NAMESAKES)
      .filter((each) => each !== caller && accepts(each, site));
    const { known, possible = [] } = reachable(caller, site, fitting, relations);
    const callees = (known.length > 0 || fitting.length > MOST_DISTINCTIVE ? known : possible).slice(0, MOST_CALLEES);
    const guessed = known.length === 0 && wordsIn(name).length === 1;
    if (callees.length > 0) calls.push({ caller, callees, guessed, statement, token, arguments: given ?? [] });
  }
  return calls;
}

function accepts(method: Element, site: CallSite): boolean {
  return method.kind === 'method' && (!site.arguments || takes(method, site.arguments.length));
}

/**
 * The methods that the changed files show to be in reach. Failing those, others are possible: a superclass or a
 * result's type may be named only in files that did not change.
 */
function reachable(
  { owner, file }: Element,
  site: CallSite,
  methods: Element[],
  relations: Relations,
): { known: Element[]; possible?: Element[] } {
  if (!owner) return { known: methods.filter((method) => method.file === file) };
  const inClasses = (test: (type: Element) => boolean): Element[] =>
    methods.filter((method) => method.owner && test(method.owner));
  const inheritable = methods.filter((method) => method.owner && mayBeInherited(method, method.owner));
  const { receiver, receiverType } = site;
  if (receiverType) {
    const known = inClasses((type) => relations.mayBe(receiverType, type));
    return { known, possible: relations.hasNoSupertype(receiverType) ? [] : inheritable };
  }
  if (receiver === 'other')
    return {
      known: inClasses((type) => relations.knows(owner, type) || relations.inherits(owner, type)),
      possible: methods,
    };
  const around: Element[] = [];
  for (let type: Element | null = owner; type; type = type.owner) {
    around.push(type);
    const declared = receiver === 'this' ? membersNamed(type, site.name).filter((each) => accepts(each, site)) : [];
    if (declared.some(hasBody)) return { known: inClasses((other) => other === type) };
    if (declared.length > 0) return { known: inClasses((other) => relations.inherits(other, type)) };
  }
  const known = inClasses(
    (other) =>
      around.some((type) => relations.inherits(type, other)) ||
      file.imports.some(({ isStatic, name }) => isStatic && name.split('.').includes(other.name)),
  );
  return { known, possible: around.some((type) => supertypeNames(type).length > 0) ? inheritable : [] };
}

function mayBeInherited({ header }: Element, type: Element): boolean {
  const closed =
    type.header.modifiers.includes('final') || type.header.form === 'record' || type.header.form === 'enum';
  return !closed && !header.modifiers.includes('private');
}
