import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue, stringsIn } from '../../java/annotations.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { namingOf } from './json-naming.ts';
import { JSON_MAPPERS, mapperOf } from './mappers.ts';
import { annotationMentions, hasAnnotation, type Property, propertiesOf } from './properties.ts';
import { annotatedStrings, becomes, code, compareNames, isAnnotated, named, sentence } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

export function jsonKeys(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before || !after || after.header.form === 'enum' || isAnnotated(after, 'JsonSerialize')) return [];
  const [byJackson, byGson] = [jacksonKeys, gsonKeys].map((keysOf) =>
    compareNames(model, change, (program, declared) => inherited(program, declared, keysOf(program, declared, model))),
  );
  // A key that comes with a new member is plain to see, and breaks nobody.
  const isOwn = ({ element }: PublicName): boolean =>
    [before, after].some((each) => each === element || each === element.owner);
  const notable = [byJackson!, byGson!].map(({ renamed, removed, added }) => ({
    renamed: renamed.filter(({ to }) => isOwn(to)),
    removed: removed.filter((key) => isOwn(key) && staysInItsClass(model, key)),
    added: added.filter(
      (key) =>
        isOwn(key) &&
        key.element !== after &&
        model.context.other(key.element)?.owner === before &&
        !isWriteOnly(key, after),
    ),
  }));
  if (notable.every(({ renamed, removed, added }) => renamed.length + removed.length + added.length === 0)) return [];
  const mapper = mapperOf(model.after, after, JSON_MAPPERS);
  if (!mapper || mapperOf(model.before, before, JSON_MAPPERS) !== mapper) return [];
  const { renamed, removed, added } = notable[mapper === 'jackson' ? 0 : 1]!;
  const where = `in ${code(after.name)}, `;
  const found: ContractChange[] = [];
  if (renamed.length + removed.length > 0) {
    const parts = [
      ...(renamed.length > 0 ? [becomes('JSON key', renamed)] : []),
      ...(removed.length > 0 ? [`${named('JSON key', removed)} gone`] : []),
    ];
    const keeps = mapper === 'jackson' ? '`@JsonProperty`' : '`@SerializedName`';
    found.push({
      key: `json:${[...renamed.map(({ from }) => from), ...removed].map(({ name }) => name).join()}`,
      element: renamed[0]?.to.element ?? model.context.other(removed[0]!.element) ?? after,
      message: sentence(where + parts.join('; ')),
      nextStep: `Check clients and stored documents${renamed.length > 0 ? `, or keep the key with ${keeps}` : ''}.`,
    });
  }
  if (added.length > 0) {
    found.push({
      key: `json-added:${added.map(({ name }) => name).join()}`,
      element: added[0]!.element,
      message: sentence(`${where}${named('JSON key', added)} now written too`),
      nextStep: `Check that clients may see ${added.length > 1 ? 'them' : 'it'}.`,
    });
  }
  return found;
}

/** Jackson takes such a key from JSON, and never puts it there. */
function isWriteOnly({ element }: PublicName, declared: Element): boolean {
  return propertiesOf(declared).some(
    (each) => each.element === element && annotationMentions(each, 'JsonProperty', 'WRITE_ONLY'),
  );
}

/** A member that was pushed down keeps its key in the subclass. */
function staysInItsClass({ context }: ChangeModel, { element }: PublicName): boolean {
  return !context.pairOf(element)?.moved;
}

/** Undefined for a property that is left out, and null for one whose key is not known. */
type KeyOf = (property: Property) => string | null | undefined;

function inherited(program: Program, declared: Element, keyOf: KeyOf): PublicName[] | null {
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

function jacksonKeys(program: Program, declared: Element, { surroundings }: ChangeModel): KeyOf {
  const naming = namingOf(program, surroundings, declared);
  return (property) => {
    if (
      isIgnoredBy(declared, property) ||
      hasAnnotation(property, 'JsonIgnore', 'JsonBackReference', 'JsonAnyGetter', 'JsonUnwrapped')
    )
      return undefined;
    const given = explicitKey(program, property, 'JsonProperty', 'JsonGetter');
    if (given !== undefined && given !== '') return given;
    const seesFields = isAnnotated(declared, 'JsonAutoDetect') && property.stored;
    if (!property.readable && !seesFields && !hasAnnotation(property, 'JsonProperty')) return undefined;
    return naming ? naming(property.name) : null;
  };
}

function isIgnoredBy(declared: Element, { name }: Property): boolean {
  const ignoring = annotationNamed(declared.header.annotations, 'JsonIgnoreProperties');
  if (!ignoring || !stringsIn(declared, ignoring).includes(`"${name}"`)) return false;
  return spell(declared.tokens, annotationValue(declared, ignoring, 'allowGetters') ?? null) !== 'true';
}

function gsonKeys(program: Program): KeyOf {
  return (property) => {
    if (!property.stored) return undefined;
    const given = explicitKey(program, property, 'SerializedName');
    return given === undefined ? (property.element.variable?.name ?? property.name) : given;
  };
}

function explicitKey(program: Program, property: Property, ...names: string[]): string | null | undefined {
  for (const { holder, annotations } of property.annotations) {
    const strings = annotatedStrings(program, holder, annotations, names, ['value']);
    if (strings !== undefined) return strings?.[0] ?? null;
  }
  return undefined;
}
