import { bodyOf } from './body.ts';
import type { Element } from './source-file.ts';
import type { Statement } from './statements.ts';
import { words } from './tokens.ts';
import { shapeOf } from './tree/shapes.ts';

const WITHOUT_CODE = words('block else finally lambda class cases');

/** Whether a statement is valid Java, leaving aside what is nested in it. May throw `Pending`. */
export function parses({ kind, tokens }: Element, statement: Statement): boolean {
  // The splitter has checked all there is to a class's header, and to a statement that is one keyword.
  if (WITHOUT_CODE.has(statement.kind) || (kind === 'class' && !statement.parent)) return true;
  const type = shapeOf(tokens, statement)?.rule.type;
  // The grammar also allows imports and methods among statements.
  return !!type && (statement.kind !== 'simple' || !/(?<!variable)_declaration$/.test(type));
}

const NEEDS_BRACES = words('try catch finally switch synchronized');
const HAS_BRANCH = words('if else for while do label');

/** Whether a member's statements fit together, which none of them shows alone. */
export function isWellNested(element: Element): boolean {
  const { statements, locals } = bodyOf(element);
  for (const statement of statements) {
    const { kind, braces, own, end } = statement;
    if (braces.length === 0 && NEEDS_BRACES.has(kind)) return false;
    if (kind !== 'try' || own.length > 1) continue;
    if (element.tokens[end] !== 'catch' && element.tokens[end] !== 'finally') return false;
  }
  return !locals.some(
    ({ role, statement: { kind, parent } }) =>
      role === 'variable' && kind === 'simple' && parent!.braces.length === 0 && HAS_BRANCH.has(parent!.kind),
  );
}
