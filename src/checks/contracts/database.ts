import type { ChangeModel } from '../../changes/model.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { annotationMentions, hasAnnotation, type Property, propertiesOf } from './properties.ts';
import { annotatedStrings, becomes, code, compareNames, isAnnotated, named, sentence } from './public-names.ts';
import { declarationsNear } from './texts.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

const SCHEMA_FILE =
  /\.(sql|ddl)$|(^|\/)(db|liquibase|migrations?|changelogs?)\/|changelog[^/]*\.(xml|ya?ml|json)$|(^|\/)V\d\w*__\w+\.java$/i;
const MOST_ASKED = 3;
const NOT_COLUMNS = ['Transient', 'OneToMany', 'ManyToMany', 'ElementCollection', 'Embedded', 'EmbeddedId', 'Formula'];

export function isPersistent(declared: Element): boolean {
  const { imports } = declared.file;
  return (
    isAnnotated(declared, 'Entity', 'MappedSuperclass', 'Embeddable') &&
    imports.some(({ name }) => /^(javax|jakarta)\.persistence/.test(name))
  );
}

export function tablesAndColumns(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!after || !isPersistent(after)) return [];
  if (!before) return newTable(model, after);
  if (!isPersistent(before)) return [];
  const spell = namingOf(model);
  const tables = compareNames(model, change, (program, declared) => tableOf(program, declared, spell));
  const columns = compareNames(model, change, (program, declared) => columnsOf(program, declared, spell));
  const differs = ({ from, to }: (typeof tables.renamed)[0]): boolean =>
    from.name.toLowerCase() !== to.name.toLowerCase();
  const found = [
    { noun: 'table', renamed: tables.renamed.filter(differs) },
    { noun: 'column', renamed: columns.renamed.filter(differs) },
  ].flatMap(({ noun, renamed }) => {
    if (renamed.length === 0) return [];
    const names = renamed.map(({ to }) => to);
    return withMigration(
      model,
      names,
      `${noun}:${renamed[0]!.from.name}`,
      `in ${code(after.name)}, ${becomes(noun, renamed)}`,
    );
  });
  // Hibernate may add a new column by itself, unless the repository keeps the table's schema.
  const unknown = columns.added.filter(
    ({ name, element }) =>
      element.owner === after && !model.context.other(element) && schemaFilesWith(model, name).length === 0,
  );
  if (unknown.length > 0 && keepsSchemaOf(model, after))
    found.push(
      withMigration(
        model,
        unknown,
        `column-added:${unknown[0]!.name}`,
        `in ${code(after.name)}, ${named('column', unknown)} new`,
      ),
    );
  return found;
}

/** A new entity whose table no script makes, where scripts make that of another. */
function newTable(model: ChangeModel, entity: Element): ContractChange[] {
  const [table] = tableOf(model.after, entity, namingOf(model)) ?? [];
  if (!table || changesSchema(model) || schemaFilesWith(model, table.name).length > 0) return [];
  const others = entitiesOf(model).filter(
    (each) => model.context.other(each) || !model.files.some(({ after }) => after === each.file),
  );
  if (!others.slice(0, MOST_ASKED).some((each) => keepsSchemaOf(model, each))) return [];
  return [withMigration(model, [table], `table-added:${table.name}`, `${named('table', [table])} new`)];
}

/** Whether the repository has a script that makes the entity's table. */
export function keepsSchemaOf(model: ChangeModel, entity: Element): boolean {
  const [table] = tableOf(model.after, entity, namingOf(model)) ?? [];
  return !!table && schemaFilesWith(model, table.name).some((path) => !/(^|\/)(test|data|import)\b/.test(path));
}

export function changesSchema({ diff }: ChangeModel): boolean {
  return diff.files.some(({ after }) => after && SCHEMA_FILE.test(after.path));
}

function entitiesOf({ after }: ChangeModel): Element[] {
  return declarationsNear(after, 'Entity').filter((each) => each.kind === 'class' && isPersistent(each));
}

/** The entity that maps a table or, given a column, its property. May throw `Pending`. */
export function mappingOf(model: ChangeModel, table: string, column?: string): Element | undefined {
  const entities = entitiesOf(model);
  if (entities.length === 0) return undefined;
  const spell = namingOf(model);
  const find = (names: PublicName[] | null, wanted: string): Element | undefined =>
    names?.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())?.element;
  const entity = entities.find((each) => find(tableOf(model.after, each, spell), table));
  return entity && column ? find(columnsOf(model.after, entity, spell), column) : entity;
}

/** Spring Boot turns names into snake case, though `homeURL` only into `homeurl`. Plain JPA leaves them. */
function namingOf({ surroundings }: ChangeModel): (name: string) => string {
  const isBoot = ['spring-boot', 'springframework.boot'].some((word) => surroundings.resources(word).length > 0);
  return (name) =>
    isBoot
      ? unquoted(name)
          .replace(/(?<=[a-z\d])(?=[A-Z][a-z\d])/g, '_')
          .toLowerCase()
      : unquoted(name);
}

function unquoted(name: string): string {
  return name.replace(/[`"\\[\]]/g, '');
}

function withMigration(model: ChangeModel, names: readonly PublicName[], key: string, fact: string): ContractChange {
  const changed = model.diff.files.flatMap(({ after }) => (after && SCHEMA_FILE.test(after.path) ? after.path : []));
  const following = names.map(({ name }) => schemaFilesWith(model, name).find((path) => changed.includes(path)));
  const { element } = names[0]!;
  if (following.every((path) => path !== undefined)) {
    const related = [{ path: following[0]!, line: null }];
    return { key, element, message: sentence(`${fact}, with a migration`), nextStep: null, related };
  }
  const lack = changed.length > 0 ? 'no changed migration has the new name' : 'no migration changes';
  return {
    key,
    element,
    message: sentence(`${fact}, and ${lack}`),
    nextStep: 'Add one, or existing databases will not fit.',
  };
}

function schemaFilesWith({ surroundings, after }: ChangeModel, name: string): string[] {
  const spellings = [...new Set([name, name.toLowerCase(), name.toUpperCase()])];
  const files = spellings.flatMap((each) => [
    ...surroundings.resources(each),
    ...(after.sources.mentioning(each) ?? []),
  ]);
  return files.map(({ path }) => path).filter((path) => SCHEMA_FILE.test(path));
}

export function entityName(program: Program, declared: Element): string | null {
  if (!isAnnotated(declared, 'Entity')) return null;
  const given = annotatedStrings(program, declared, declared.header.annotations, ['Entity'], ['name']);
  return given === null ? null : (given?.[0] ?? declared.name);
}

function tableOf(program: Program, declared: Element, spell: (name: string) => string): PublicName[] | null {
  const { known } = program.hierarchy(declared);
  // A subclass shares its superclass's table by default.
  if (!isAnnotated(declared, 'Entity') || known.some((each) => each !== declared && isAnnotated(each, 'Entity')))
    return null;
  const given = annotatedStrings(program, declared, declared.header.annotations, ['Table'], ['name']);
  const entity = entityName(program, declared);
  if (given === null || entity === null) return null;
  return [{ name: spell(given?.[0] ?? entity), element: declared }];
}

export function mappedProperties(program: Program, declared: Element): Property[] {
  const properties = program.hierarchy(declared).known.filter(isPersistent).flatMap(propertiesOf);
  // The place of `@Id` decides whether fields or getters are mapped.
  const byGetters = properties.some(({ annotations }) =>
    annotations.some(({ holder }) => holder.kind === 'method' && isAnnotated(holder, 'Id')),
  );
  return properties.filter(({ readable, stored }) => (byGetters ? readable : stored));
}

function columnsOf(program: Program, declared: Element, spell: (name: string) => string): PublicName[] | null {
  const columns: PublicName[] = [];
  for (const property of mappedProperties(program, declared)) {
    if (hasAnnotation(property, ...NOT_COLUMNS)) continue;
    const name = columnOf(program, property);
    if (name === null) return null;
    if (name) columns.push({ name: spell(name), element: property.element });
  }
  return columns;
}

/** Empty for the side of a relation that has no column. */
function columnOf(program: Program, property: Property): string | null {
  for (const { holder, annotations } of property.annotations) {
    const given = annotatedStrings(program, holder, annotations, ['Column', 'JoinColumn'], ['name']);
    if (given !== undefined) return given?.[0] ?? null;
    if (annotatedStrings(program, holder, annotations, ['OneToOne'], ['mappedBy']) !== undefined) return '';
  }
  const name = property.element.variable?.name ?? property.name;
  return hasAnnotation(property, 'ManyToOne', 'OneToOne') ? `${name}_id` : name;
}

/** With property access, the annotation stands on the getter. */
export function enumStorage(field: Element): 'name' | 'position' {
  const property = propertiesOf(field.owner!).find(({ element }) => element === field);
  return property && annotationMentions(property, 'Enumerated', 'STRING') ? 'name' : 'position';
}
