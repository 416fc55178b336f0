import { groupBy } from '../collections.ts';
import { erasure, typeTokens, type Variable } from './header.ts';
import type { Element } from './source-file.ts';
import { readable, words } from './tokens.ts';

export type Visibility = 'private' | 'package' | 'protected' | 'public';

/** Unique within its file: `Outer.Inner`, `Outer.Inner#put(String,int)` or `Outer.Inner#size`. */
export function keyOf(element: Element): string {
  if (element.kind !== 'class') return `${element.owner ? keyOf(element.owner) : ''}#${readable(element.signature)}`;
  return (element.owner ? `${keyOf(element.owner)}.` : '') + readable(element.signature);
}

/** As people write it: `Pool.release`. */
export function titleOf(element: Element): string {
  return readable(element.owner ? `${element.owner.name}.${element.name}` : element.name);
}

export function qualifiedName(element: Element): string {
  const prefix = element.owner ? qualifiedName(element.owner) : element.file.packageName;
  return prefix ? `${prefix}.${element.name}` : element.name;
}

/** Without its package: `Outer$Inner`. */
export function binaryName({ owner, name }: Element): string {
  return owner ? `${binaryName(owner)}$${name}` : name;
}

export function lineOf({ chunk }: Element, token: number): number {
  return chunk.line + (chunk.declaration.lines[token] ?? 0);
}

export function startLine(element: Element): number {
  return lineOf(element, 0);
}

export function endLine(element: Element): number {
  const { line, declaration } = element.close ?? element.members.at(-1)?.chunk ?? element.chunk;
  return line + (declaration.lines.at(-1) ?? 0);
}

function inInterface({ owner }: Element): boolean {
  return owner?.header.form === 'interface' || owner?.header.form === 'annotation';
}

export function visibilityOf(element: Element): Visibility {
  const { modifiers, form } = element.header;
  const written = modifiers.find((word) => word === 'private' || word === 'protected' || word === 'public');
  if (written) return written;
  if (form === 'constructor' && element.owner?.header.form === 'enum') return 'private';
  return inInterface(element) || form === 'constant' ? 'public' : 'package';
}

/** Whether the element has the modifier, written or implied by its place. */
export function is(element: Element, modifier: 'static' | 'final' | 'abstract' | 'synchronized' | 'native'): boolean {
  const { modifiers, form } = element.header;
  if (modifiers.includes(modifier)) return true;
  if (element.kind === 'field') {
    return (modifier === 'static' || modifier === 'final') && (inInterface(element) || form === 'constant');
  }
  if (element.kind === 'method') return modifier === 'abstract' && inInterface(element) && !hasBody(element);
  if (modifier === 'static') return form !== 'class' || !element.owner || inInterface(element);
  return modifier === 'abstract' ? form === 'interface' : modifier === 'final' && form === 'record';
}

export function isBroken({ file, chunk }: Element): boolean {
  return file.broken || chunk.declaration.broken;
}

export function hasBody({ kind, tokens, header }: Element): boolean {
  return kind === 'method' && tokens[header.end] === '{';
}

export function parametersOf(element: Element): readonly Variable[] {
  return element.kind === 'method' ? element.header.variables : [];
}

export function parameterNames(element: Element): string {
  let names = '';
  for (const { name } of parametersOf(element)) names += `${name},`;
  return names;
}

export function isVarargs(method: Element): boolean {
  const type = parametersOf(method).at(-1)?.type;
  return !!type && method.tokens[type.end - 1] === '...';
}

export function takes(method: Element, count: number): boolean {
  const declared = parametersOf(method).length;
  return count === declared || (isVarargs(method) && count >= declared - 1);
}

/** A method's return type or a field's type; empty for anything else. */
export function declaredType({ tokens, header, variable }: Element): string[] {
  if (variable) return typeTokens(tokens, variable);
  return header.type ? tokens.slice(header.type.start, header.type.end) : [];
}

/** The simple names of a class's direct supertypes. */
export function supertypeNames({ tokens, header }: Element): string[] {
  return [...header.extended, ...header.implemented].map(({ start, end }) => erasure(tokens.slice(start, end)));
}

const BRANCHES = words('if for while case catch && || ?');

/** McCabe's cyclomatic complexity. */
export function complexityOf({ kind, tokens, header, chunk: { declaration } }: Element): number {
  if (kind === 'class') return 0;
  declaration.complexity ||= countBranches(tokens, header.end) + 1;
  return declaration.complexity;
}

function countBranches(tokens: readonly string[], start: number): number {
  let branches = 0;
  for (let at = start; at < tokens.length; at++) {
    if (BRANCHES.has(tokens[at]!) && tokens[at - 1] !== '<' && tokens[at - 1] !== ',') branches++;
  }
  return branches;
}

export function membersNamed(owner: Element, name: string): readonly Element[] {
  owner.byName ??= groupBy(owner.members, (member) => member.name);
  return owner.byName.get(name) ?? NONE;
}

const NONE: readonly Element[] = [];

/** The element and everything declared inside it, outer ones first. */
export function withMembers(element: Element): Element[] {
  return element.kind === 'class' ? [element, ...element.members.flatMap(withMembers)] : [element];
}

export function countOf({ tokens }: Element, word: string): number {
  return tokens.reduce((count, token) => count + Number(token === word), 0);
}
