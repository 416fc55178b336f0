import type { ChangeModel } from '../../changes/model.ts';
import { isSerialisable } from '../../conventions/libraries.ts';
import { declaredType, is, membersNamed } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { enumStorage, isPersistent } from './database.ts';
import { isRequestParameter, JSON_MAPPERS, mapperOf } from './mappers.ts';
import { becomes, code, compareNames, isAnnotated, named, sentence, shortList } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

function constantsOf(declared: Element): PublicName[] {
  return declared.members
    .filter(({ header }) => header.form === 'constant')
    .map((element) => ({ name: element.name, element }));
}

/** Enum constants that a database or JSON holds by name or by position. */
export function enumConstants(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (before?.header.form !== 'enum' || after?.header.form !== 'enum') return [];
  const { renamed, removed } = compareNames(model, change, (_, declared) => constantsOf(declared));
  const positions = constantsOf(after).map(({ element }) => element);
  const shifted = constantsOf(before).filter(({ element }, at) => {
    const now = positions.indexOf(model.context.other(element)!);
    return now >= 0 && now !== at;
  });
  if (renamed.length + removed.length + shifted.length === 0) return [];
  const columns = columnsOfType(model, after);
  const ordinal = columns.find((field) => enumStorage(field) === 'position');
  if (ordinal && shifted.length > 0) {
    const fact = `${code(`${ordinal.owner!.name}.${ordinal.name}`)} stores ${code(after.name)} by position, and ${shortList(shifted.map(({ name }) => code(name)))} now ${shifted.length > 1 ? 'have' : 'has'} another`;
    const element = model.context.other(shifted[0]!.element)!;
    return [{ key: 'ordinal', element, message: sentence(fact), nextStep: 'Keep the order, or migrate the rows.' }];
  }
  if (renamed.length + removed.length === 0) return [];
  const column = columns.find((field) => enumStorage(field) === 'name');
  const holder = column ? `${code(`${column.owner!.name}.${column.name}`)} stores` : outsideHolder(model, after);
  if (!holder) return [];
  const parts = [
    ...(renamed.length > 0 ? [becomes('constant', renamed)] : []),
    ...(removed.length > 0 ? [`${named('constant', removed)} gone`] : []),
  ];
  return [
    {
      key: `constant:${(renamed[0]?.from ?? removed[0]!).name}`,
      element: renamed[0]?.to.element ?? after,
      message: sentence(`${holder} ${code(after.name)} by name, and ${parts.join('; ')}`),
      nextStep: column ? 'Migrate the rows that hold the old name.' : 'Check clients and stored documents.',
    },
  ];
}

function outsideHolder({ after }: ChangeModel, declared: Element): string | null {
  const namesItself = declared.members.some((each) =>
    isAnnotated(each, 'JsonValue', 'JsonCreator', 'JsonProperty', 'SerializedName'),
  );
  if (namesItself) return null;
  if (mapperOf(after, declared, JSON_MAPPERS)) return 'JSON holds';
  const isRequested =
    isRequestParameter(after, declared) && !hasConverter(after.sources.mentioning('Converter'), declared);
  return isRequested ? 'requests give' : null;
}

function columnsOfType({ after }: ChangeModel, declared: Element): Element[] {
  return (after.sources.mentioning(declared.name) ?? [])
    .flatMap(({ classes }) => classes.filter(isPersistent))
    .flatMap(({ members }) => members)
    .filter((field) => field.variable && !is(field, 'static') && !isAnnotated(field, 'Transient', 'Convert', 'Type'))
    .filter(
      (field) =>
        erasure(declaredType(field)) === declared.name && after.typeAt(field, field.header.type!).element === declared,
    )
    .filter(
      (field) =>
        isAnnotated(field, 'Enumerated') || !hasConverter(after.sources.mentioning('AttributeConverter'), declared),
    );
}

function hasConverter(files: ReturnType<ChangeModel['after']['sources']['mentioning']>, { name }: Element): boolean {
  return files?.some(({ classes }) => classes.some(({ tokens }) => tokens.includes(name))) ?? true;
}

/** Fields of a class whose objects outlive a deployment: it fixes its version, or is shown to be written to a stream. */
export function serialisedForm(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before || !after || after.header.form !== 'class' || membersNamed(after, 'readObject').length > 0) return [];
  const { renamed } = compareNames(model, change, (_, declared) => storedFields(declared));
  const retyped = storedFields(after).flatMap(({ name, element }) => {
    const old = membersNamed(before, name).find(({ variable }) => variable);
    const [was, now] = [old, element].map((field) => field && erasure(declaredType(field)));
    // A reference may change to a related type, but a primitive is stored as itself.
    return was && was !== now && [was, now!].some((type) => /^[a-z]/.test(type))
      ? { element, text: `${code(name)} changes from ${code(was)} to ${code(now!)}` }
      : [];
  });
  if (renamed.length + retyped.length === 0 || isPersistent(after)) return [];
  const { foreign } = model.after.hierarchy(after);
  if (!foreign.some(isSerialisable) || foreign.some((type) => /(Exception|Error|Throwable)$/.test(type))) return [];
  const [old, current] = [before, after].map(versionOf);
  if (old !== current || (current === '' && !mapperOf(model.after, after, ['serialisation']))) return [];
  const facts = [...(renamed.length > 0 ? [becomes('field', renamed)] : []), ...retyped.map(({ text }) => text)];
  const outcome = current === '' || retyped.length > 0 ? 'no longer load' : 'load without that value';
  return [
    {
      key: `serialised:${renamed[0]?.from.name ?? retyped[0]!.element.name}`,
      element: renamed[0]?.to.element ?? retyped[0]!.element,
      message: sentence(
        `in the serialised form of ${code(after.name)}, ${shortList(facts)}, so objects stored earlier ${outcome}`,
      ),
      nextStep: 'Check for stored objects, such as sessions and caches.',
    },
  ];
}

function storedFields({ members }: Element): PublicName[] {
  return members
    .filter((each) => each.variable && !is(each, 'static') && !each.header.modifiers.includes('transient'))
    .map((element) => ({ name: element.name, element }));
}

function versionOf(declared: Element): string {
  const [field] = membersNamed(declared, 'serialVersionUID');
  return field?.variable ? spell(field.tokens, field.variable.initialiser) : '';
}
