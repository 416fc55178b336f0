// The keys that Jackson and Gson give a class's properties. Look-ups may throw `Pending`.
import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue, stringsIn } from '../../java/annotations.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { namingOf } from './json-naming.ts';
import { annotationMentions, explicitKey, hasAnnotation, type Property, propertiesOf } from './properties.ts';
import { isAnnotated } from './public-names.ts';
import type { PublicName } from './types.ts';

/** Undefined for a property that is left out, and null for one whose key is not known. */
type KeyOf = (property: Property) => string | null | undefined;

export function keysWithInherited(program: Program, declared: Element, keyOf: KeyOf): PublicName[] | null {
  const keys: PublicName[] = [];
  for (const ancestor of program.hierarchy(declared).known) {
    if (ancestor.members.some((member) => isAnnotated(member, 'JsonValue'))) return null;
    for (const property of propertiesOf(ancestor)) {
      const name = keyOf(property);
      if (name === null) return null;
      if (name && !keys.some((key) => key.name === name)) keys.push({ name, element: property.element });
    }
  }
  return keys;
}

export function writtenKeys(program: Program, declared: Element, model: ChangeModel): KeyOf {
  const keyOf = jacksonKeys(program, declared, model, 'JsonGetter');
  return (property) =>
    annotationMentions(property, 'JsonProperty', 'WRITE_ONLY') ? undefined : keyOf(property, property.readable);
}

/** Jackson also sets a field that has only a getter. */
export function readKeys(program: Program, declared: Element, model: ChangeModel): KeyOf {
  const keyOf = jacksonKeys(program, declared, model, 'JsonSetter');
  return (property) => keyOf(property, property.writable || (property.stored && property.readable));
}

function jacksonKeys(program: Program, declared: Element, { surroundings }: ChangeModel, accessor: string) {
  const naming = namingOf(program, surroundings, declared);
  return (property: Property, isVisible: boolean): ReturnType<KeyOf> => {
    if (
      isIgnoredBy(declared, property) ||
      hasAnnotation(property, 'JsonIgnore', 'JsonBackReference', 'JsonAnyGetter', 'JsonUnwrapped')
    )
      return undefined;
    const given = explicitKey(program, property, 'JsonProperty', accessor);
    if (given !== undefined && given !== '') return given;
    const seesFields = isAnnotated(declared, 'JsonAutoDetect') && property.stored;
    if (!isVisible && !seesFields && !hasAnnotation(property, 'JsonProperty')) return undefined;
    return naming ? naming(property) : null;
  };
}

function isIgnoredBy(declared: Element, { name }: Property): boolean {
  const ignoring = annotationNamed(declared.header.annotations, 'JsonIgnoreProperties');
  if (!ignoring || !stringsIn(declared, ignoring).includes(`"${name}"`)) return false;
  return spell(declared.tokens, annotationValue(declared, ignoring, 'allowGetters') ?? null) !== 'true';
}

export function gsonKeys(program: Program): KeyOf {
  return (property) => {
    if (!property.stored) return undefined;
    const given = explicitKey(program, property, 'SerializedName');
    return given === undefined ? (property.element.variable?.name ?? property.name) : given;
  };
}
