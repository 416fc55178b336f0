import type { ChangeModel } from '../../changes/model.ts';
import type { Element } from '../../java/source-file.ts';
import { gsonKeys, keysWithInherited, readKeys, writtenKeys } from './mapper-keys.ts';
import { JSON_MAPPERS, mapperOf } from './mappers.ts';
import { annotationMentions, propertiesOf } from './properties.ts';
import { becomes, code, compareNames, isAnnotated, type NameChanges, named, sentence } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

export function jsonKeys(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before || !after || after.header.form === 'enum' || isAnnotated(after, 'JsonSerialize')) return [];
  const changes = [writtenKeys, readKeys, gsonKeys].map((keysOf) =>
    compareNames(model, change, (program, declared) =>
      keysWithInherited(program, declared, keysOf(program, declared, model)),
    ),
  );
  // A key that comes with a new member is plain to see, and breaks nobody.
  const isOwn = ({ element }: PublicName): boolean =>
    [before, after].some((each) => each === element || each === element.owner);
  const notable = changes.map(({ renamed, removed, added }) => ({
    renamed: renamed.filter(({ to }) => isOwn(to)),
    removed: removed.filter((key) => (isOwn(key) ? staysInItsClass(model, key) : wasInherited(model, after, key))),
    added: added.filter(
      (key) =>
        isOwn(key) &&
        key.element !== after &&
        (model.context.other(key.element)?.owner === before || isExtracted(model, key)),
    ),
  }));
  if (notable.every(({ renamed, removed, added }) => renamed.length + removed.length + added.length === 0)) return [];
  const mapper = mapperOf(model.after, after, JSON_MAPPERS);
  if (!mapper || mapperOf(model.before, before, JSON_MAPPERS) !== mapper) return [];
  const [written, read, byGson] = notable;
  const isWritten = mapper === 'jackson' && mapperOf(model.after, after, JSON_MAPPERS, true) !== null;
  const { renamed, removed, added } = mapper === 'gson' ? byGson! : isWritten ? written! : refusedKeys(after, read!);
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

/** What matters of a class that is only read. An alias keeps an old key working. */
function refusedKeys(declared: Element, { renamed, removed }: NameChanges): NameChanges {
  const isRefused = ({ name }: PublicName): boolean =>
    !propertiesOf(declared).some((property) => annotationMentions(property, 'JsonAlias', `"${name}"`));
  return { renamed: renamed.filter(({ from }) => isRefused(from)), removed: removed.filter(isRefused), added: [] };
}

/** A helper that happens to be named like a getter. */
function isExtracted({ matching }: ChangeModel, { element }: PublicName): boolean {
  return matching.extractions.some(({ helper }) => helper === element);
}

/** From a superclass that the class no longer has, where no library's class may stand in for it. */
function wasInherited({ after, context }: ChangeModel, declared: Element, { element }: PublicName): boolean {
  const { known } = after.hierarchy(declared);
  const ancestor = element.owner && context.other(element.owner);
  const isWhole = known.every((each) => each.header.extended.every((type) => after.typeAt(each, type).element));
  return !!ancestor && !known.includes(ancestor) && isWhole;
}

/** A member that was pushed down keeps its key in the subclass. */
function staysInItsClass({ context }: ChangeModel, { element }: PublicName): boolean {
  return !context.pairOf(element)?.moved;
}
