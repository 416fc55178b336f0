import type { Refactoring } from '../../src/changes/types.ts';

export interface Label {
  type: string;
  description: string;
}

export type Named = Pick<Refactoring, 'type' | 'oldName' | 'newName'>;

const METHOD = '([\\w$]+)\\(';
const VARIABLE = '([\\w$]+) :';
const CLASS = '([\\w$]+)(?: |$)';

/** Where each kind of description has its element names: the old and the new, or just one. The first that fits counts. */
const PATTERNS: [type: RegExp, names: string, newFirst?: true][] = [
  [/^Extract (And Move )?Method/, `${METHOD}.* extracted from .*?${METHOD}`, true],
  [/Inline Method/, `${METHOD}.* inlined to .*?${METHOD}`],
  [/^(Rename|Move|Pull|Push).* Method$/, `${METHOD}.* to \\w+ .*?${METHOD}`],
  [/^Extract (Class|Superclass|Subclass|Interface)/, `${CLASS}from class \\S*?${CLASS}`, true],
  [/^(Rename|Move).* Class$/, `${CLASS}(?:moved|renamed).* to \\S*?${CLASS}`],
  [/Package$/, '(\\S+) to (\\S+)$'],
  [/^Merge/, `\\] to ${VARIABLE}`],
  [/^(Add|Remove) Parameter$|^Move Attribute|^(Extract|Inline|Encapsulate|Split) /, VARIABLE],
  [/Method|Return|Thrown|Reorder/, ` (?:in|from) method .*?${METHOD}`],
  [/Class|Declaration/, ` in (?:class|type) \\S*?${CLASS}`],
  [/Modifier|Annotation/, ' in (?:attribute|parameter|variable|enum constant) .*?([\\w$]+)(?: :|\\(| from)'],
  [/./, `${VARIABLE}.*? (?:to|with) .*?${VARIABLE}`],
];

/** The 2019 labels have one name for both. */
export function typeOf({ type }: { type: string }): string {
  return type === 'Rename Package' || type === 'Move Package' ? 'Change Package' : type;
}

export function namesIn({ type, description }: Label): string[] {
  const [, pattern, newFirst] = PATTERNS.find(([fitting]) => fitting.test(type))!;
  const names = new RegExp(pattern).exec(description)?.slice(1) ?? [];
  return newFirst ? names.reverse() : names;
}

/** Those of the refactorings that have the label's type and element names. */
export function named<R extends Named>(label: Label, refactorings: readonly R[]): R[] {
  const [first, second] = namesIn(label);
  return refactorings.filter(({ oldName, newName, type }) => {
    if (typeOf({ type }) !== typeOf(label)) return false;
    return second === undefined ? oldName === first || newName === first : oldName === first && newName === second;
  });
}
