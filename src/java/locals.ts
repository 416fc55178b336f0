import { addTo } from '../collections.ts';
import { readVariables, type Variable } from './header.ts';
import type { Statement } from './statements.ts';
import {
  argumentsAt,
  assigns,
  isName,
  partner,
  type Range,
  skipAnnotation,
  skipItem,
  skipType,
  words,
} from './tokens.ts';

/** A variable declared inside a member. A `field` belongs to an anonymous or local class. */
export interface Local extends Variable {
  role: 'parameter' | 'variable' | 'lambda' | 'pattern' | 'field';
  statement: Statement;
  /** A pattern variable's true scope follows the flow of control; this one is the widest that it can be. */
  scope: Range;
  uses: number[];
}

const NO_TYPE = words('assert yield when');
const AFTER_DECLARATOR = words('= ; , : [');
/** After these, a name is a member, a type or a label. */
const BEFORE_OTHER_NAME = words('. :: @ new break continue instanceof class');

/** A declaration's local variables, and for each token the one that it declares or uses. */
export function findLocals(
  tokens: readonly string[],
  statements: readonly Statement[],
): { locals: Local[]; localAt: (Local | undefined)[] } {
  const locals: Local[] = [];
  for (const statement of statements) addDeclared(tokens, statement, locals);
  const localAt = new Array<Local | undefined>(locals.length > 0 ? tokens.length : 0);
  if (locals.length === 0) return { locals, localAt };
  const byName = new Map<string, Local[]>();
  for (const local of locals.toSorted((a, b) => a.scope.start - b.scope.start)) {
    localAt[local.token] = local;
    addTo(byName, local.name, local);
  }
  for (const list of byName.values()) list.reverse();
  const labels = new Set(statements.filter(({ kind }) => kind === 'label').map(({ start }) => start));
  const inScope = new Map<string, Local[]>();
  for (let at = 0; at < tokens.length; at++) {
    const waiting = byName.get(tokens[at]!);
    if (!waiting || localAt[at] || labels.has(at) || !namesVariable(tokens, at)) continue;
    const open = inScope.get(tokens[at]!) ?? [];
    inScope.set(tokens[at]!, open);
    while (waiting.length > 0 && waiting.at(-1)!.scope.start <= at) open.push(waiting.pop()!);
    while (open.length > 0 && open.at(-1)!.scope.end <= at) open.pop();
    localAt[at] = open.at(-1);
    localAt[at]?.uses.push(at);
  }
  return { locals, localAt };
}

/** Whether the unqualified name at `at` stands where a variable can. */
export function namesVariable(tokens: readonly string[], at: number): boolean {
  const next = tokens[at + 1];
  if (BEFORE_OTHER_NAME.has(tokens[at - 1]!) || next === '(' || (isName(next) && next !== 'when')) return false;
  return next !== '=' || !namesAnnotationElement(tokens, at);
}

function namesAnnotationElement(tokens: readonly string[], at: number): boolean {
  if (tokens[at - 1] !== '(' && tokens[at - 1] !== ',') return false;
  const sign = tokens.lastIndexOf('@', at);
  return sign >= 0 && skipAnnotation(tokens, sign) > at;
}

/** Whether the variable at `at` is given a value there. */
export function isWritten(tokens: readonly string[], at: number): boolean {
  let [before, after] = [at - 1, at + 1];
  if (tokens[before] === '.') before = receiverStart(tokens, before) - 1;
  for (; tokens[before] === '(' && tokens[after] === ')'; after++) before--;
  while (tokens[after] === '>' && (tokens[after + 1] === '>' || tokens[after + 1] === '>=')) after++;
  return assigns(tokens, after) || tokens[before] === '++' || tokens[before] === '--';
}

/** Where the chain of names, calls and indexes before a dot starts. */
function receiverStart(tokens: readonly string[], dot: number): number {
  let at = dot - 1;
  for (; at > 0; at--) {
    if (tokens[at] === ')' || tokens[at] === ']') at = partner(tokens, at);
    else if (tokens[at] !== '.' && tokens[at] !== 'this' && !isName(tokens[at])) break;
  }
  return at + 1;
}

function addDeclared(tokens: readonly string[], statement: Statement, found: Local[]): void {
  const { kind, header, parent, start, end } = statement;
  const blockEnd = (parent?.kind === 'case' ? parent.parent : parent)?.end ?? end;

  function declare(variables: readonly Variable[], role: Local['role'], scopeEnd: number, scopeStart?: number): void {
    for (const variable of variables) {
      const scope = { start: scopeStart ?? variable.token, end: scopeEnd };
      const { start, modifiers, annotations, type, dimensions, name, token, initialiser } = variable;
      found.push({
        start,
        modifiers,
        annotations,
        type,
        dimensions,
        name,
        token,
        initialiser,
        role,
        statement,
        scope,
        uses: [],
      });
    }
  }

  if (header?.form === 'field') declare(parent ? header.variables : [], 'field', blockEnd, parent?.start);
  else if (header) declare(header.variables, parent || header.form !== 'record' ? 'parameter' : 'field', end);
  else if (kind === 'simple') declare(variablesAt(tokens, start), 'variable', blockEnd);
  else if (kind === 'catch') declare(caught(tokens, start + 2), 'variable', end);
  else if (kind === 'for') {
    const variables = variablesAt(tokens, start + 2);
    // The variable of an enhanced for is not in scope in what it runs over.
    const enhanced = variables.length > 0 && tokens[variables[0]!.token + 1] === ':';
    declare(variables, 'variable', end, enhanced ? partner(tokens, start + 1) : undefined);
  } else if (kind === 'try' && tokens[start + 1] === '(') {
    for (let at = start + 1; at === start + 1 || tokens[at] === ';'; at = skipItem(tokens, at + 1)) {
      declare(variablesAt(tokens, at + 1), 'variable', end);
    }
  }
  for (let i = 0; i < statement.own.length; i++) {
    const at = statement.own[i]!;
    const token = tokens[at];
    if (token === 'instanceof') declare(patternAt(tokens, at + 1), 'pattern', blockEnd);
    else if (token === 'case') declare(patternAt(tokens, at + 1), 'pattern', end);
    else if (token === '->' && kind !== 'case') declare(lambdaParameters(tokens, at), 'lambda', lambdaEnd(tokens, at));
  }
}

function variablesAt(tokens: readonly string[], start: number): Variable[] {
  if (NO_TYPE.has(tokens[start]!) || tokens[start + 1] === '(' || tokens[start + 1] === '=') return [];
  const variables = readVariables(tokens, start, true);
  const next = variables[0] && tokens[variables[0].token + 1];
  return next && AFTER_DECLARATOR.has(next) ? variables : [];
}

function caught(tokens: readonly string[], start: number): Variable[] {
  const token = partner(tokens, start - 1) - 1;
  const alternative = tokens.slice(start, token).lastIndexOf('|');
  if (alternative < 0) return readVariables(tokens, start, false);
  const modifiers = tokens[start] === 'final' ? ['final'] : [];
  const type = { start: start + modifiers.length, end: token };
  return [{ ...untyped(tokens, token), start, modifiers, type }];
}

function patternAt(tokens: readonly string[], start: number): Variable[] {
  const end = skipType(tokens, start);
  if (end > start && tokens[end] === '(') {
    return argumentsAt(tokens, end).flatMap((component) => patternAt(tokens, component.start));
  }
  return readVariables(tokens, start, false).filter(({ name }) => name !== 'when');
}

function lambdaParameters(tokens: readonly string[], arrow: number): Variable[] {
  if (tokens[arrow - 1] !== ')') return [untyped(tokens, arrow - 1)];
  return argumentsAt(tokens, partner(tokens, arrow - 1)).flatMap(({ start, end }) =>
    end - start === 1 ? [untyped(tokens, start)] : readVariables(tokens, start, false),
  );
}

/** The index after the lambda whose arrow is at `arrow`. */
function lambdaEnd(tokens: readonly string[], arrow: number): number {
  if (tokens[arrow + 1] === '{') return partner(tokens, arrow + 1) + 1;
  const end = skipItem(tokens, arrow + 1);
  // In `c ? x -> a : b` the lambda ends at the colon.
  for (let at = arrow + 1, conditionals = 0; at < end; at++) {
    if (tokens[at] === '(' || tokens[at] === '{') at = partner(tokens, at);
    else if (tokens[at] === '?') conditionals++;
    else if (tokens[at] === ':' && conditionals-- === 0) return at;
  }
  return end;
}

function untyped(tokens: readonly string[], token: number): Variable {
  const name = tokens[token] ?? '';
  return { start: token, modifiers: [], annotations: [], type: null, dimensions: 0, name, token, initialiser: null };
}
