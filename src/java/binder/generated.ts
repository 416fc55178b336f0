import { declaredType, is, membersNamed, parametersOf } from '../elements.ts';
import { type Annotation, typeTokens, type Variable } from '../header.ts';
import { type Element, readSourceFile } from '../source-file.ts';
import { type Range, skipAnnotation } from '../tokens.ts';

/** A member that the compiler or Lombok adds to a class. */
export interface Generated {
  /** A record's accessor is a `getter`, its field a `component`, and an enum's `values` a `factory`. */
  role: 'getter' | 'setter' | 'with' | 'builder' | 'component' | 'constructor' | 'factory';
  /** The class whose source it comes from. */
  owner: Element;
  /** The field that it comes from, or the record's component, which is no element. */
  field: Element | null;
  component: Variable | null;
}

/** A generated member's source, and where it comes from. */
type Draft = [text: string, role: Generated['role'], source?: Property];

interface Property {
  name: string;
  type: string;
  field: Element | null;
  component: Variable | null;
}

const ORIGINS = new WeakMap<Element, Generated>();
const MEMBERS = new WeakMap<Element, Element[]>();

export function originOf(member: Element): Generated | undefined {
  return ORIGINS.get(member);
}

export function isGenerated(member: Element): boolean {
  return ORIGINS.has(member);
}

/** They are read from source written here, so that they resolve like any other. They never leave the binder. */
export function generatedMembers(owner: Element): readonly Element[] {
  let members = MEMBERS.get(owner);
  if (!members) {
    const built = owner.owner && builderName(owner.owner) === owner.name ? owner.owner : null;
    members = [...read(owner, owner, draftsOf(owner)), ...(built ? read(owner, built, builderDrafts(built)) : [])];
    MEMBERS.set(owner, members);
  }
  return members;
}

export function generatedBuilder(owner: Element): Element | null {
  return generatedMembers(owner).find(({ kind }) => kind === 'class') ?? null;
}

function read(holder: Element, owner: Element, drafts: Draft[]): Element[] {
  return drafts.flatMap(([text, role, source]) => {
    const member = readSourceFile('', Buffer.from(`class A { ${text} }`, 'latin1')).elements[1];
    if (!member || isWritten(holder, member)) return [];
    Object.assign(member, { owner: holder, file: holder.file });
    ORIGINS.set(member, { role, owner, field: source?.field ?? null, component: source?.component ?? null });
    return member;
  });
}

/** Lombok stands back for any method with that name and number of parameters; a constructor only for its twin. */
function isWritten(holder: Element, member: Element): boolean {
  const count = parametersOf(member).length;
  return membersNamed(holder, member.name).some((each) =>
    member.header.form === 'constructor'
      ? each.signature === member.signature
      : each.kind === member.kind && parametersOf(each).length === count,
  );
}

function draftsOf(owner: Element): Draft[] {
  const { name, header } = owner;
  const drafts: Draft[] = [];
  if (header.form === 'enum') {
    drafts.push(
      [`public static ${name}[] values();`, 'factory'],
      [`public static ${name} valueOf(String a);`, 'factory'],
    );
  }
  const hasLombok = usesLombok(owner);
  if (!hasLombok && header.form !== 'record') return drafts;
  const properties = propertiesOf(owner);
  for (const each of properties) {
    if (each.component) {
      drafts.push(
        [`private final ${each.type} ${each.name};`, 'component', each],
        [`public ${each.type} ${each.name}();`, 'getter', each],
      );
    }
    if (hasLombok) drafts.push(...accessorDrafts(owner, each));
  }
  drafts.push(
    ...constructorDrafts(
      owner,
      properties.filter(({ field }) => !field || !is(field, 'static')),
    ),
  );
  const builder = builderName(owner);
  if (builder) {
    const variables = variablesOf(owner);
    const parent = lombok(owner, 'SuperBuilder') && header.extended[0] && owner.tokens[header.extended[0].start];
    const type = `${name}.${builder}${variables}`;
    drafts.push(
      [
        `public static class ${builder}${variables}${parent ? ` extends ${parent}.${parent}Builder` : ''} { }`,
        'factory',
      ],
      [
        `public static ${variables} ${type} ${option(owner, builderAnnotation(owner), 'builderMethodName') ?? 'builder'}();`,
        'factory',
      ],
    );
    if (option(owner, builderAnnotation(owner), 'toBuilder') === 'true')
      drafts.push([`public ${type} toBuilder();`, 'factory']);
  }
  return drafts;
}

function propertiesOf(owner: Element): Property[] {
  const { tokens, header, members } = owner;
  const text = (type: string[]): string => type.join(' ').replace('...', '[]');
  return [
    ...header.variables.map((each) => ({
      name: each.name,
      type: text(typeTokens(tokens, each)),
      field: null,
      component: each,
    })),
    ...members
      .filter(({ variable }) => variable)
      .map((field) => ({ name: field.name, type: text(declaredType(field)), field, component: null })),
  ];
}

function accessorDrafts(owner: Element, property: Property): Draft[] {
  const { name, type, field } = property;
  const isStatic = !!field && is(field, 'static');
  const setting = (key: string): string | null =>
    (field && option(field, lombok(field, 'Accessors'), key)) ?? option(owner, lombok(owner, 'Accessors'), key);
  // A prefix is taken off the name, by rules that are not worth following.
  if (setting('prefix')) return [];
  const wants = (...names: string[]): boolean => {
    const own = field && lombok(field, names[0]!);
    const annotation = own ?? (isStatic ? undefined : names.map((each) => lombok(owner, each)).find(Boolean));
    return !!annotation && !(own ? field : owner).tokens.slice(annotation.start, annotation.end).includes('NONE');
  };
  const fluent = setting('fluent') === 'true';
  const bare = type === 'boolean' && /^is[^a-z]/.test(name) ? name.slice(2) : name;
  const called = (prefix: string): string => prefix + bare[0]!.toUpperCase() + bare.slice(1);
  const self = owner.name + variablesOf(owner);
  const chains = !isStatic && (setting('chain') ?? String(fluent)) === 'true';
  const modifiers = isStatic ? 'public static' : 'public';
  const drafts: Draft[] = [];
  if (field && wants('Getter', 'Data', 'Value')) {
    drafts.push([
      `${modifiers} ${type} ${fluent ? name : called(type === 'boolean' ? 'is' : 'get')}();`,
      'getter',
      property,
    ]);
  }
  if (field && !is(field, 'final') && wants('Setter', 'Data')) {
    drafts.push([
      `${modifiers} ${chains ? self : 'void'} ${fluent ? name : called('set')}(${type} a);`,
      'setter',
      property,
    ]);
  }
  if (wants('With')) drafts.push([`public ${self} ${called('with')}(${type} a);`, 'with', property]);
  return drafts;
}

function constructorDrafts(owner: Element, properties: Property[]): Draft[] {
  const isOpen = ({ field }: Property): boolean => !field?.variable?.initialiser;
  const isFinal = ({ field }: Property): boolean => !field || is(field, 'final') || !!lombok(owner, 'Value');
  const all = properties.filter((each) => isOpen(each) || !isFinal(each));
  const required = properties.filter((each) => isOpen(each) && (isFinal(each) || lombok(each.field!, 'NonNull')));
  const draft = (taken: Property[], annotation?: Annotation): Draft[] => {
    const parameters = taken.map(({ type, name }) => `${type} ${name}`).join(', ');
    const factory = option(owner, annotation, 'staticName') ?? option(owner, annotation, 'staticConstructor');
    const variables = variablesOf(owner);
    const made: Draft = [`public ${owner.name}(${parameters}) { }`, 'constructor'];
    return factory
      ? [made, [`public static ${variables} ${owner.name}${variables} ${factory}(${parameters});`, 'factory']]
      : [made];
  };
  if (owner.header.form === 'record') return draft(all);
  const lists = { NoArgsConstructor: [], RequiredArgsConstructor: required, AllArgsConstructor: all };
  const asked = Object.entries(lists).flatMap(([name, taken]) =>
    lombok(owner, name) ? draft(taken, lombok(owner, name)) : [],
  );
  if (asked.length > 0 || membersNamed(owner, owner.name).length > 0) return asked;
  const value = lombok(owner, 'Value');
  if (value || lombok(owner, 'Builder')) return draft(all, value);
  return lombok(owner, 'Data') ? draft(required, lombok(owner, 'Data')) : [];
}

function builderDrafts(built: Element): Draft[] {
  const annotation = builderAnnotation(built);
  const prefix = option(built, annotation, 'setterPrefix');
  const self = `${built.name}.${builderName(built)}${variablesOf(built)}`;
  const drafts = propertiesOf(built)
    .filter(({ field }) => !field || !is(field, 'static'))
    .flatMap((property): Draft[] => {
      const { name, type, field } = property;
      const called = (word: string): string => (prefix ? prefix + word[0]!.toUpperCase() + word.slice(1) : word);
      const setter: Draft = [`public ${self} ${called(name)}(${type} a);`, 'builder', property];
      const singular = field && lombok(field, 'Singular');
      if (!singular) return [setter];
      const one = option(field, singular, '(') ?? name.replace(/ies$/, 'y').replace(/s$/, '');
      return [setter, [`public ${self} ${called(one)}(Object... a);`, 'builder', property]];
    });
  const build = option(built, annotation, 'buildMethodName') ?? 'build';
  return [...drafts, [`public ${built.name}${variablesOf(built)} ${build}();`, 'factory']];
}

function builderAnnotation(owner: Element): Annotation | undefined {
  return lombok(owner, 'Builder') ?? lombok(owner, 'SuperBuilder');
}

function builderName(owner: Element): string | null {
  const annotation = builderAnnotation(owner);
  return annotation ? (option(owner, annotation, 'builderClassName') ?? `${owner.name}Builder`) : null;
}

function variablesOf({ tokens, header: { typeParameters } }: Element): string {
  const names = typeParameters.map(({ start }) => tokens[skipAnnotation(tokens, start)]);
  return names.length > 0 ? `<${names.join(',')}>` : '';
}

function usesLombok({ file }: Element): boolean {
  return file.source.includes('lombok');
}

function lombok({ header, tokens, file }: Element, name: string): Annotation | undefined {
  const annotation = header.annotations.find((each) => each.name === name);
  if (!annotation || tokens[annotation.start + 1] === 'lombok') return annotation;
  const supplies = (wanted: string) => file.imports.filter(({ simple }) => simple === wanted);
  const imports = supplies(name).length > 0 ? supplies(name) : supplies('*');
  return imports.some((each) => each.name.startsWith('lombok')) ? annotation : undefined;
}

/** The first token of an annotation's element, without quotes. The key `(` gives its only, unnamed one. */
function option({ tokens }: Element, annotation: Range | undefined, key: string): string | null {
  const written = annotation ? tokens.slice(annotation.start, annotation.end) : [];
  const at = written.indexOf(key);
  return at < 0 ? null : (written[at + (key === '(' ? 1 : 2)]?.replaceAll('"', '') ?? null);
}
