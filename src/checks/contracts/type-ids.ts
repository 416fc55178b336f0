// The names by which stored data tells subclasses apart.
import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue, constantStrings } from '../../java/annotations.ts';
import { binaryName, is } from '../../java/elements.ts';
import { readModifiers } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { argumentsAt } from '../../java/tokens.ts';
import { changesSchema, entityName, isPersistent } from './database.ts';
import { annotatedStrings, becomes, compareNames, isAnnotated, type NameChanges, sentence } from './public-names.ts';
import type { ClassChange, ContractChange } from './types.ts';

/** Under `@JsonTypeInfo`, Jackson writes the name of a subclass into the JSON, and finds the class by it. */
export function typeIds(model: ChangeModel, change: ClassChange): ContractChange[] {
  const renamed = renamedIds(model, change, typeIdOf);
  // Code can register a subtype under any name.
  if (!renamed[0] || model.after.sources.mentioning('NamedType')?.length !== 0) return [];
  const { from, to } = renamed[0];
  return [
    {
      key: `type-id:${from.name}`,
      element: to.element,
      message: sentence(becomes('JSON type id', renamed)),
      nextStep: 'Check clients and stored documents: JSON with the old id no longer loads.',
    },
  ];
}

/** Entities that share a table mark each row with their name. */
export function discriminators(model: ChangeModel, change: ClassChange): ContractChange[] {
  const renamed = renamedIds(model, change, discriminatorOf);
  if (!renamed[0] || changesSchema(model)) return [];
  const { from, to } = renamed[0];
  return [
    {
      key: `discriminator:${from.name}`,
      element: to.element,
      message: sentence(`${becomes('discriminator', renamed)}, and no migration changes`),
      nextStep: 'Migrate the rows, or keep the value with `@DiscriminatorValue`.',
    },
  ];
}

function renamedIds(
  model: ChangeModel,
  change: ClassChange,
  idOf: (program: Program, declared: Element) => string | null,
): NameChanges['renamed'] {
  return compareNames(model, change, (program, element) => {
    const name = idOf(program, element);
    return name ? [{ name, element }] : null;
  }).renamed;
}

function discriminatorOf(program: Program, declared: Element): string | null {
  if (!isPersistent(declared) || is(declared, 'abstract')) return null;
  const root = program.hierarchy(declared).known.findLast((each) => isAnnotated(each, 'Entity'));
  if (!root || root === declared || /\b(JOINED|TABLE_PER_CLASS)\b/.test(root.tokens.join(' '))) return null;
  const given = annotatedStrings(program, declared, declared.header.annotations, ['DiscriminatorValue'], ['value']);
  return given === undefined ? entityName(program, declared) : (given?.[0] ?? null);
}

function typeIdOf(program: Program, declared: Element): string | null {
  if (is(declared, 'abstract')) return null;
  const { known } = program.hierarchy(declared);
  const root = known.find((each) => isAnnotated(each, 'JsonTypeInfo'));
  if (!root || known.some((each) => isAnnotated(each, 'JsonTypeIdResolver'))) return null;
  const info = annotationNamed(root.header.annotations, 'JsonTypeInfo')!;
  const words = root.tokens.slice(info.start, info.end);
  // The value of an existing property is whatever the class puts there.
  if (words.includes('EXISTING_PROPERTY')) return null;
  if (words.includes('CLASS')) return [declared.file.packageName, binaryName(declared)].filter(Boolean).join('.');
  if (!words.includes('NAME') && !words.includes('SIMPLE_NAME')) return null;
  const given = [
    ...known.map((each) => listedName(program, each, declared)),
    annotatedStrings(program, declared, declared.header.annotations, ['JsonTypeName'], ['value']),
  ].find((each) => each !== undefined);
  if (given !== undefined) return given?.[0] ?? null;
  return words.includes('NAME') ? binaryName(declared) : declared.name;
}

/** What an entry of the holder's `@JsonSubTypes` calls the class. */
function listedName(program: Program, holder: Element, { name }: Element): string[] | null | undefined {
  const { tokens, header } = holder;
  const list = annotationNamed(header.annotations, 'JsonSubTypes');
  const value = list && annotationValue(holder, list, 'value');
  if (!value) return undefined;
  const entries = tokens[value.start] === '{' ? argumentsAt(tokens, value.start) : [value];
  const own = entries.find(({ start, end }) => tokens.slice(start, end).join(' ').includes(` ${name} . class`));
  const entry = own && readModifiers(tokens, own.start).annotations[0];
  const given = entry && annotationValue(holder, entry, 'name', 'names');
  return given && constantStrings(program, holder, given);
}
