/** What kind of code a line holds. Each trait is one bit of a number, in this order. */
export const TRAITS = [
  'condition',
  'loop',
  'bound',
  'nullCheck',
  'null',
  'lock',
  'resource',
  'throw',
  'catch',
  'return',
  'jump',
  'call',
  'new',
  'assignment',
  'arithmetic',
  'bitwise',
  'logic',
  'index',
  'cast',
  'string',
  'number',
  'lambda',
  'logging',
  'annotation',
  'signature',
  'field',
  'import',
  'punctuation',
] as const;

export type Trait = (typeof TRAITS)[number];

export function hasTrait(traits: number, trait: Trait): boolean {
  return (traits & (1 << TRAITS.indexOf(trait))) !== 0;
}
