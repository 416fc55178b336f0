import { bind } from './binding.ts';
import type { Annotation } from './header.ts';
import type { Program } from './program.ts';
import type { Element } from './source-file.ts';
import { argumentsAt, isName, isString, type Range, skipName, spell } from './tokens.ts';

/** The package that stands before an annotation's name where it is used; usually empty. */
export function writtenPackage({ tokens }: Element, { start }: Annotation): string {
  return spell(tokens, { start: start + 1, end: skipName(tokens, start + 1) - 2 });
}

export function annotationNamed(annotations: readonly Annotation[], ...names: string[]): Annotation | undefined {
  return annotations.find(({ name }) => names.includes(name));
}

/** The tokens of the first of these elements that the annotation sets; undefined if it sets none. */
export function annotationValue(
  { tokens }: Element,
  { start, end }: Annotation,
  ...names: string[]
): Range | undefined {
  const open = skipName(tokens, start + 1);
  for (const value of open < end ? argumentsAt(tokens, open) : []) {
    const named = tokens[value.start + 1] === '=';
    if (names.includes(named ? tokens[value.start]! : 'value'))
      return { start: value.start + (named ? 2 : 0), end: value.end };
  }
  return undefined;
}

/** The strings that an annotation's value stands for, through constants; null where they cannot be worked out. */
export function constantStrings(program: Program, element: Element, range: Range): string[] | null {
  const isArray = element.tokens[range.start] === '{';
  const values = (isArray ? argumentsAt(element.tokens, range.start) : [range]).map((each) =>
    constantString(program, element, each, 0),
  );
  return values.every((value) => value !== null) ? values : null;
}

/** Constants that refer to each other in a circle do not compile, but can be committed. */
const DEEPEST_CONSTANT = 8;

function constantString(program: Program, element: Element, { start, end }: Range, depth: number): string | null {
  const { tokens } = element;
  let text = '';
  for (let at = start; at < end; at++) {
    const token = tokens[at]!;
    if (token === '+' || token === '.' || tokens[at + 1] === '.') continue;
    const binding = isName(token) && depth < DEEPEST_CONSTANT ? bind(program, element, at) : null;
    const field = binding?.kind === 'members' ? binding.members[0] : undefined;
    const value = field?.variable?.initialiser && constantString(program, field, field.variable.initialiser, depth + 1);
    const part = isString(token) ? token.slice(1, -1) : value;
    if (typeof part !== 'string') return null;
    text += part;
  }
  return text;
}

/** An annotation's string literals, with their quotes. */
export function stringsIn({ tokens }: Element, { start, end }: Annotation): string[] {
  return tokens.slice(start, end).filter(isString);
}
