import { bodyOf } from '../body.ts';
import { is } from '../elements.ts';
import { mayDeclare, OBJECT, OBJECT_METHODS, STRING } from '../jdk.ts';
import { type Local, namesVariable } from '../locals.ts';
import { isContextualKeyword, isCreated, qualifierDot, startsPackage } from '../names.ts';
import type { Program, TypeName } from '../program.ts';
import { innerClassesAt, type Scope, scopesAt } from '../scopes.ts';
import type { Element, SourceFile } from '../source-file.ts';
import { argumentsAt, isCapitalised, isName } from '../tokens.ts';
import { type Node, nodeAt } from '../tree.ts';
import { isFromJdk } from './jdk-classes.ts';
import { type Candidates, lookUp, type Use } from './members.ts';
import { named, ownType, primitiveIn, rawType, type Type, writtenType } from './types.ts';
import { expressionType, nameType, qualifierOf } from './values.ts';

/** What a name means, where that is no member. */
export type Plain =
  | { kind: 'local'; local: Local }
  | { kind: 'package'; name: string }
  | { kind: 'type'; type: TypeName }
  /** A static member of a class outside the repository. */
  | { kind: 'foreign'; owner: string }
  /** Not found. Two unknown names mean the same if their spelling, their receiver and `within` are the same. */
  | { kind: 'unknown'; within: string };

/** `otherwise` is how the name is told from others if it turns out to mean no member of the repository. */
export type Meaning = Plain | (Candidates & { kind: 'candidates'; otherwise: Plain });

export const UNKNOWN: Plain = { kind: 'unknown', within: '' };

const ALL_CAPITALS = /^[A-Z\d_]+$/;
const LIKE_A_CLASS = /^[A-Z].*[a-z]/;

/** Resolves a name by Java's rules of scope. It goes by tokens as far as it can, so most names need no parser. */
export function meaningOf(program: Program, element: Element, at: number): Meaning {
  return program.remember(element, -1 - at, () => {
    const { tokens } = element;
    const name = tokens[at]!;
    const constant = isCaseLabel(tokens, at) && caseLabel(program, element, at);
    if (constant) return constant;
    const local = bodyOf(element).localAt[at];
    if (local) return localOrField(program, element, at, local);
    if (isContextualKeyword(tokens, at)) return UNKNOWN;
    const calls = tokens[at + 1] === '(' && !isCreated(tokens, at);
    const dot = qualifierDot(tokens, at);
    const kind = calls || tokens[dot] === '::' ? 'method' : 'field';
    const use: Use = { name, kind, arity: calls ? argumentsAt(tokens, at + 1).length : null };
    return dot < 0 ? simpleName(program, element, at, use) : qualifiedName(program, element, at, dot, use);
  });
}

function among(found: Candidates | null, otherwise: Plain): Meaning {
  return found ? { ...found, kind: 'candidates', otherwise } : otherwise;
}

function fieldUse(name: string): Use {
  return { name, kind: 'field', arity: null };
}

function isCaseLabel(tokens: readonly string[], at: number): boolean {
  const next = tokens[at + 1];
  if (next !== ':' && next !== '->' && next !== ',') return false;
  let first = at;
  while (tokens[first - 1] === ',' && isName(tokens[first - 2])) first -= 2;
  return tokens[first - 1] === 'case';
}

/** An enum's constant needs no import after `case`. Null where the label is an ordinary name. */
function caseLabel(program: Program, element: Element, at: number): Meaning | null {
  const choice = nodeAt(element, at).parent?.parent;
  const selector = choice && 'selector' in choice ? expressionType(program, element, choice.selector) : null;
  if (selector && (primitiveIn(selector) || selector.name === STRING)) return null;
  const use = fieldUse(element.tokens[at]!);
  if (selector) return among(lookUp(program, selector, use, element), UNKNOWN);
  if (bodyOf(element).localAt[at]) return null;
  const guess = inScopes(program, element, at, use);
  return guess.kind === 'candidates' ? { ...guess, guessed: true } : guess;
}

/** A field hides a local variable in an inner class that inherits it, and wherever a pattern has not matched. */
function localOrField(program: Program, element: Element, at: number, local: Local): Meaning {
  const isPlain = local.role !== 'pattern' && bodyOf(element).classes.length === 0;
  if (isPlain || at === local.token) return { kind: 'local', local };
  const use = fieldUse(local.name);
  const between = innerClassesAt(element, at).length - innerClassesAt(element, local.token).length;
  for (const scope of between > 0 ? [...scopesAt(program, element, at)].slice(0, between) : []) {
    const inherited = inScope(program, element, scope, use);
    if (inherited) return among(inherited, UNKNOWN);
  }
  const field = local.role === 'pattern' ? inScopes(program, element, at, use) : UNKNOWN;
  if (field.kind !== 'candidates') return { kind: 'local', local };
  const matched = hasMatched(nodeAt(element, local.token), at);
  return matched ? { kind: 'local', local } : matched === false ? field : UNKNOWN;
}

/** Whether a pattern's variable is in scope at a token. Null where that takes the analysis of JLS 6.3.1. */
function hasMatched(variable: Node, at: number): boolean | null {
  let node = variable.parent!;
  while (node.parent && (/Pattern$|^(instanceof|parentheses)$/.test(node.parent.kind) || isAnd(node.parent)))
    node = node.parent;
  const { parent } = node;
  if (at < node.end || parent?.kind === 'case') return true;
  if (parent?.kind !== 'if' && parent?.kind !== 'conditional') return null;
  if (at < parent.consequent.end) return true;
  return parent.kind === 'if' && parent.alternative && at >= parent.end ? null : false;
}

function isAnd(node: Node): boolean {
  return node.kind === 'binary' && node.operator === '&&';
}

function simpleName(program: Program, element: Element, at: number, use: Use): Meaning {
  const { tokens } = element;
  const next = tokens[at + 1];
  const generic = isCapitalised(use.name) && next === '<' && !ALL_CAPITALS.test(use.name);
  const arrayType = next === '[' && tokens[at + 2] === ']';
  if (use.kind === 'method') return inScopes(program, element, at, use);
  if (namesVariable(tokens, at) && !generic && !arrayType) {
    const member = inScopes(program, element, at, use);
    // An on-demand import of an unknown class might supply any name, but hardly one that is spelled like a class.
    const guessed = member.kind === 'foreign' && !program.sources.imported(`${member.owner}.${use.name}`);
    const mayBeOther = guessed ? LIKE_A_CLASS.test(use.name) : member.kind === 'unknown' && isCapitalised(use.name);
    if (!mayBeOther && !((guessed || member.kind === 'unknown') && startsPackage(tokens, at))) return member;
    const constant = use.name.length > 2 && ALL_CAPITALS.test(use.name) && next !== '.';
    if (constant && !knowsType(program.type(use.name, element), element.file, use.name)) return member;
  }
  if (!isCapitalised(use.name) && next === '.') return { kind: 'package', name: use.name };
  const { classes, statements } = bodyOf(element);
  if (classes.length > 0 && statements.some((each) => each.parent && each.header?.name === use.name)) return UNKNOWN;
  return { kind: 'type', type: writtenType(program, element, { start: at, end: at + 1 }) };
}

function knowsType(type: TypeName, file: SourceFile, name: string): boolean {
  return type.element !== null || file.imports.some(({ simple, isStatic }) => simple === name && !isStatic);
}

function inScope(program: Program, element: Element, { self, supertypes }: Scope, use: Use): Candidates | null {
  if (self) return lookUp(program, ownType(self), use, element);
  const all = supertypes.map((type) => lookUp(program, type, use, element));
  // What is private is not inherited.
  const found = all.find((each) => each?.members.some(({ header }) => !header.modifiers.includes('private')));
  return found ? { ...found, open: found.open || (all.length > 1 && use.kind === 'method') } : null;
}

function inScopes(program: Program, element: Element, at: number, use: Use): Meaning {
  const doubts: string[] = [];
  for (const scope of scopesAt(program, element, at)) {
    const isOwn = (token: number): boolean => token === at;
    const declared = scope.methods.flatMap(({ header }) => (header?.name === use.name ? header : []));
    if (use.kind === 'method' && declared.some(({ form, token }) => form === 'method' && !isOwn(token))) return UNKNOWN;
    const found = inScope(program, element, scope, use);
    const isOurs = found?.members.some((member) => !isFromJdk(member));
    if (!isOurs && declared.some(({ token }) => isOwn(token))) return UNKNOWN;
    const isObjects = use.kind === 'method' && OBJECT_METHODS.has(use.name);
    // A superclass's member wins over any interface's, so the nearest foreign supertype tells scopes apart.
    const foreign = scope.hierarchy.foreign.filter((type) => mayDeclare(type, use.name, use.kind)).slice(0, 1);
    if (found || isObjects) {
      const within = isObjects ? OBJECT : [...new Set([...doubts, ...foreign]), ''].join(',');
      return among(found && { ...found, guessed: doubts.length > 0 }, { kind: 'unknown', within });
    }
    doubts.push(...foreign);
  }
  const imported = staticImport(program, element, use);
  if (doubts.length === 0) return imported;
  const plain = imported.kind === 'candidates' ? imported.otherwise : imported;
  const owner = plain.kind === 'foreign' ? plain.owner : plain.kind === 'unknown' ? plain.within : '';
  const otherwise: Plain = { kind: 'unknown', within: [...new Set(doubts), owner].join(',') };
  return among(imported.kind === 'candidates' ? { ...imported, guessed: true } : null, otherwise);
}

/** What a simple name means through a file's static imports. */
function staticImport(program: Program, element: Element, use: Use): Meaning {
  const { name } = use;
  const { file } = element;
  const statics = file.imports.filter(({ isStatic }) => isStatic);
  const singles = statics.filter(({ simple }) => simple === name).map((each) => each.name.slice(0, -name.length - 1));
  const onDemand = statics.filter(({ simple }) => simple === '*').map((each) => each.name);
  const members = new Set<Element>();
  let foreign: string[] = [];
  let open = false;
  for (const owner of new Set(singles.length > 0 ? singles : onDemand)) {
    const type = typeNamed(program.qualified(owner, file));
    const found = lookUp(program, type, use, element);
    for (const member of found?.members ?? []) if (is(member, 'static')) members.add(member);
    if (!type.element) foreign.push(owner);
    open ||= found ? found.open : singles.length > 0;
  }
  const certain = foreign.filter((owner) => program.sources.imported(`${owner}.${name}`));
  if (certain.length > 0) foreign = certain;
  const otherwise: Plain =
    foreign.length === 1
      ? { kind: 'foreign', owner: foreign[0]! }
      : { kind: 'unknown', within: foreign.sort().join(',') };
  return among(members.size > 0 ? { receiver: null, members: [...members], open } : null, otherwise);
}

export function typeNamed({ name, element }: TypeName): Type {
  return element ? rawType(element) : named(name);
}

function qualifiedName(program: Program, element: Element, at: number, dot: number, use: Use): Meaning {
  const { tokens } = element;
  const before = tokens[dot - 1];
  const qualifier = isName(before) ? meaningOf(program, element, dot - 1) : UNKNOWN;
  if (qualifier.kind === 'package') {
    const name = `${qualifier.name}.${use.name}`;
    if (use.kind === 'method') return UNKNOWN;
    return isCapitalised(use.name)
      ? { kind: 'type', type: program.qualified(name, element.file) }
      : { kind: 'package', name };
  }
  if (qualifier.kind === 'type') {
    const found = lookUp(
      program,
      qualifier.type.variable ? { ...named(''), ...qualifier.type } : typeNamed(qualifier.type),
      use,
      element,
    );
    const isForeign = !qualifier.type.element && tokens[dot] !== '::';
    const otherwise: Plain = isForeign ? { kind: 'foreign', owner: qualifier.type.name } : UNKNOWN;
    if (found || use.kind === 'method') return among(found, otherwise);
    const type = program.nested(qualifier.type, use.name);
    return type.element || LIKE_A_CLASS.test(use.name) ? { kind: 'type', type } : otherwise;
  }
  const [scope] =
    (before === 'this' || before === 'super') && tokens[dot - 2] !== '.' ? scopesAt(program, element, dot) : [];
  if (scope?.self && before === 'this') return among(inScope(program, element, scope, use), inherited(scope, use));
  const receiver = isName(before) ? nameType(program, element, dot - 1) : receiverType(program, element, at);
  const found = receiver && !receiver.anonymous?.has(use.name) ? lookUp(program, receiver, use, element) : null;
  return among(found, scope ? inherited(scope, use) : UNKNOWN);
}

function inherited({ hierarchy: { foreign } }: Scope, { name }: Use): Plain {
  const within = OBJECT_METHODS.has(name) ? OBJECT : `${foreign.find((type) => mayDeclare(type, name)) ?? ''},`;
  return { kind: 'unknown', within };
}

function receiverType(program: Program, element: Element, at: number): Type | null {
  const node = nodeAt(element, at);
  if (!('receiver' in node) || node.token !== at) return null;
  return node.receiver
    ? expressionType(program, element, node.receiver)
    : node.kind === 'methodReference'
      ? qualifierOf(program, element, node)
      : null;
}
