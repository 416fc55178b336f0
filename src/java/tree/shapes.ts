import { LRUCache } from 'lru-cache';
import { NAME, parse, type Rule } from '../parser.ts';
import type { Statement, StatementKind } from '../statements.ts';
import { isName, isString, skipName } from '../tokens.ts';

/** A statement's own tokens as the grammar reads them. */
export interface Shape {
  /** Shared by all statements that differ only in their names and literals. */
  rule: Rule;
  /** For each word that the rules count, the index of its token; -1 for a word that was added. */
  places: number[];
}

/** What must stand before and after a statement's own tokens to make it whole. */
type Setting = readonly [before: string[], after: string[]];

function setting(before: string, after: string): Setting {
  const spelled = (text: string): string[] => text.match(/\S+/g)?.map((word) => `${word} `) ?? [];
  return [spelled(before), spelled(after)];
}

const ALONE = setting('', '');
const BRANCH = setting('', '{ }');
const SETTINGS: Partial<Record<StatementKind, Setting>> = {
  try: setting('', '{ } finally { }'),
  catch: setting('try { }', '{ }'),
  case: setting('switch ( n ) {', '{ } }'),
  do: setting('do { }', ''),
  if: BRANCH,
  for: BRANCH,
  while: BRANCH,
  switch: BRANCH,
  synchronized: BRANCH,
  label: BRANCH,
};
const IN_ENUM = setting('enum n {', '}');
const IN_CLASS = setting('class n {', '}');
const IN_CLASS_WITH_BODY = setting('class n {', '{ } }');
const IN_ANNOTATION = setting('@ interface n {', '}');

/** Without their names and literals, most statements have been seen before. The size counts characters. */
const RULES = new LRUCache<string, Rule | false>({ maxSize: 500_000, sizeCalculation: (_, text) => text.length + 1 });

/** Parses a statement without what is nested in it. Null for a syntax error. May throw `Pending`. */
export function shapeOf(tokens: readonly string[], statement: Statement): Shape | null {
  const { kind, own, children } = statement;
  const { 0: before, 1: after } = kind === 'member' ? memberSetting(tokens, statement) : (SETTINGS[kind] ?? ALONE);
  const words = before.slice();
  const places = before.map(() => -1);
  for (let i = kind === 'do' ? 1 : 0, next = 0; i < own.length; i++) {
    const at = own[i]!;
    words.push(spelling(tokens, at, statement));
    places.push(at);
    if (tokens[at] !== '{') continue;
    while (next < children.length && children[next]!.start <= at) next++;
    if (children[next]?.start !== at + 1) continue;
    words.push('} ');
    places.push(children[next]!.end - 1);
  }
  words.push(...after);
  const text = words.join('');
  let rule = RULES.get(text);
  if (rule === undefined) {
    rule = onlyRule(parse(words), words.length);
    RULES.set(text, rule);
  }
  return rule ? { rule, places } : null;
}

function onlyRule(root: Rule | null, length: number): Rule | false {
  if (length === 1 && root?.children.length === 0) return { ...root, type: 'empty' };
  const only = root?.children[0];
  return only?.start === 0 && only.end === length && only;
}

function memberSetting(tokens: readonly string[], { header, braces }: Statement): Setting {
  if (header?.form === 'field') return ALONE;
  if (header?.form === 'constant') return IN_ENUM;
  if (header && tokens[header.end] === 'default') return IN_ANNOTATION;
  return braces.length > 0 ? IN_CLASS_WITH_BODY : IN_CLASS;
}

/** A token as the parser gets it, with any space that must follow. Where the grammar errs, a stand-in steers it. */
function spelling(tokens: readonly string[], at: number, statement: Statement): string {
  const token = tokens[at]!;
  const next = tokens[at + 1];
  if (isName(token)) return `${nameSpelling(tokens, at, statement)} `;
  if (isString(token)) return '"" ';
  if (token[0] === "'") return "'c' ";
  if (/^[1-9]\d*$/.test(token)) return '0 ';
  if (token === '>' && next?.[0] === '>') return token;
  if (token === '-' && isNonSealed(tokens, at - 1, statement)) return ' ';
  // The grammar allows `this(…)` only in a constructor's body, and reads `A.super::m` and `case null, default` as names.
  const asName =
    token === 'this'
      ? next === '('
      : token === 'super'
        ? next === '.' || next === '(' || next === '::'
        : token === 'default' && tokens[at - 1] === ',';
  return `${asName ? NAME : token} `;
}

function nameSpelling(tokens: readonly string[], at: number, statement: Statement): string {
  const token = tokens[at]!;
  const before = tokens[at - 1];
  const next = tokens[at + 1];
  const { kind, start, header } = statement;
  if (header && header.form !== 'field' && at < header.end && at !== header.token) {
    const declaresClass = header.type === null && header.form !== 'constructor' && header.form !== 'constant';
    if (isNonSealed(tokens, at, statement)) return '';
    if (declaresClass && /^(enum|record|sealed|permits)$/.test(token)) return token;
  }
  if (kind === 'simple' && at === start) {
    if (token === 'assert' && next !== '=' && next !== '.') return token;
    // The grammar would take `yield (x);` for a call.
    if (token === 'yield' && !/^[=.[]$/.test(next ?? '') && yieldsTo(statement)) return 'return';
  }
  if (token === 'when' && kind === 'case' && (isName(before) || before === ')') && next !== 'when') {
    if (next !== '->' && next !== ':' && next !== ',' && next !== ')') return token;
  }
  if (token === '_' && inRecordPattern(tokens, at, statement)) return token;
  // The grammar would take `(a) - b` for a cast, which only a primitive type allows.
  if (before === '(') {
    const end = skipName(tokens, at);
    if (tokens[end] === ')' && (tokens[end + 1] === '+' || tokens[end + 1] === '-')) return 'this';
  }
  return NAME;
}

function isNonSealed(tokens: readonly string[], at: number, { header }: Statement): boolean {
  return !!header && at < header.token && tokens[at] === 'non' && tokens[at + 1] === '-';
}

function yieldsTo(statement: Statement): boolean {
  for (let around = statement.parent; around; around = around.parent) {
    if (around.kind === 'cases' || (around.kind === 'switch' && around.parent?.kind === 'case')) return true;
  }
  return false;
}

/** Whether a `_` stands alone for a record's component, as in `case Point(_, int y)`. */
function inRecordPattern(tokens: readonly string[], at: number, { kind, start }: Statement): boolean {
  if (tokens[at - 1] !== '(' && tokens[at - 1] !== ',') return false;
  let after = at + 1;
  while (tokens[after] === ',' || isName(tokens[after])) after++;
  const isParameter = tokens[after] === ')' && tokens[after + 1] === '->' && kind !== 'case';
  const follows = kind === 'case' || tokens.lastIndexOf('instanceof', at) >= start;
  return follows && !isParameter && tokens[at + 1] !== '->';
}
