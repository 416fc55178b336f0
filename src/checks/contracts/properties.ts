import { accessOfGenerated } from '../../api/generated.ts';
import { groupBy, memoised } from '../../collections.ts';
import { decapitalised, propertyOf } from '../../conventions/names.ts';
import { generatedMembers, originOf } from '../../java/binder/generated.ts';
import { declaredType, is, parametersOf, visibilityOf } from '../../java/elements.ts';
import { type Annotation, typeTokens } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { annotatedStrings } from './public-names.ts';

/** A class's field, accessors and record component of one name, as a mapper sees them together. */
export interface Property {
  name: string;
  /** The field if there is one, or else an accessor. For a record's component, the record. */
  element: Element;
  /** Each with the declaration whose tokens it is in. */
  annotations: { holder: Element; annotations: readonly Annotation[] }[];
  /** What follows `get`, `is` or `set` in its accessors' names. */
  stem: string | null;
  /** Backed by a field that is not transient. */
  stored: boolean;
  /** Through a public field or getter, written or generated. */
  readable: boolean;
  writable: boolean;
}

export const propertiesOf = memoised((declared: Element): readonly Property[] => {
  const properties = new Map<string, Property>();

  function add(name: string, element: Element, annotations: readonly Annotation[], more: Partial<Property>): void {
    const property = properties.get(name) ?? {
      name,
      element,
      annotations: [],
      stem: null,
      stored: false,
      readable: false,
      writable: false,
    };
    property.annotations.push({ holder: element, annotations });
    for (const flag of ['stored', 'readable', 'writable'] as const) property[flag] ||= more[flag] ?? false;
    property.stem ??= more.stem ?? null;
    properties.set(name, property);
  }

  for (const { name, annotations } of declared.header.form === 'record' ? declared.header.variables : [])
    add(name, declared, annotations, { stored: true, readable: true, writable: true });
  const members = declared.members.filter((member) => member.kind !== 'class' && !is(member, 'static'));
  const generated = groupBy(generatedMembers(declared), (member) => originOf(member)?.field);
  for (const field of members.filter(({ variable }) => variable)) {
    const [getter, setter] = (['getter', 'setter'] as const).map((role) =>
      generated.get(field)?.find((each) => isAccessor(each, role)),
    );
    const stem = stemOf(getter ?? setter);
    // Lombok's getter for `boolean isOpen` is `isOpen()`, which reads as `open`.
    const isFlag = stem !== null && field.name === `is${stem}`;
    add(isFlag ? decapitalised(stem) : field.name, field, field.header.annotations, {
      stem,
      stored: !field.header.modifiers.includes('transient'),
      readable: visibilityOf(field) === 'public' || !!getter,
      writable: !!setter,
    });
  }
  for (const method of members) {
    const name = stemOf(method) ? propertyOf(method) : null;
    if (!name) continue;
    const isGetter = parametersOf(method).length === 0;
    const isPublic = visibilityOf(method) === 'public';
    add(name, method, method.header.annotations, {
      stem: stemOf(method),
      readable: isGetter && isPublic,
      writable: !isGetter && isPublic,
    });
  }
  return [...properties.values()];
});

function stemOf(accessor: Element | undefined): string | null {
  return /^(?:get|is|set)((?:[a-z][A-Z]|[^a-z]).*)/.exec(accessor?.name ?? '')?.[1] ?? null;
}

/** A fluent one has the field's name, and makes no property. */
function isAccessor(generated: Element, role: 'getter' | 'setter'): boolean {
  return originOf(generated)?.role === role && !!stemOf(generated) && accessOfGenerated(generated) === 'public';
}

export function hasAnnotation({ annotations }: Property, ...names: string[]): boolean {
  return annotations.some((each) => each.annotations.some(({ name }) => names.includes(name)));
}

/** Whether one of its annotations of this name has the word among its arguments. */
export function annotationMentions({ annotations }: Property, name: string, word: string): boolean {
  return annotations.some(({ holder, annotations }) =>
    annotations.some((each) => each.name === name && holder.tokens.slice(each.start, each.end).includes(word)),
  );
}

export function typeOfProperty({ name, element }: Property): string[] {
  const component = element.kind === 'class' && element.header.variables.find((each) => each.name === name);
  return component ? typeTokens(element.tokens, component) : declaredType(element);
}

/** The key that one of these annotations gives: undefined if none does, and null if it is not known. */
export function explicitKey(program: Program, property: Property, ...names: string[]): string | null | undefined {
  for (const { holder, annotations } of property.annotations) {
    const strings = annotatedStrings(program, holder, annotations, names, ['value', 'name']);
    if (strings !== undefined) return strings?.[0] ?? null;
  }
  return undefined;
}
