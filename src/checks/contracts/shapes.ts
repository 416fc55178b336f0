// A column or JSON key that keeps its name, and changes what it may hold.

import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue } from '../../java/annotations.ts';
import { declaredType, titleOf } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { PRIMITIVES, spell } from '../../java/tokens.ts';
import { quoted } from '../../words.ts';
import { changesSchema, enumStorage, isPersistent, keepsSchemaOf } from './database.ts';
import { isRequestBody, mapperOf } from './mappers.ts';
import { annotationMentions, hasAnnotation, type Property, propertiesOf, typeOfProperty } from './properties.ts';
import { code, isAnnotated } from './public-names.ts';
import type { ClassChange, ContractChange } from './types.ts';

const JSON_FORMS: [RegExp, string][] = [
  [/^(int|long|short|double|float|Integer|Long|Short|Double|Float|Big(Decimal|Integer))$/, 'a number'],
  [/^[bB]oolean$/, 'a boolean'],
  [/^(String|UUID|URI)$/, 'a string'],
  [/^(List|Set|Collection)$/, 'an array'],
  [/^Map$/, 'an object'],
];
const REQUIRING = ['NotNull', 'NotBlank', 'NotEmpty'];

export function columnShapes(model: ChangeModel, { before, after }: ClassChange): ContractChange[] {
  if (!before || !after || !isPersistent(before) || !isPersistent(after)) return [];
  return after.members.flatMap((field): ContractChange | [] => {
    const old = field.variable && model.context.other(field);
    if (!old || changesSchema(model)) return [];
    const name = quoted(titleOf(field));
    const [was, is] = [old, field].map(enumStorage);
    if (
      was !== is &&
      declaredType(old).join() === declaredType(field).join() &&
      !isAnnotated(field, 'Convert') &&
      !isAnnotated(old, 'Convert')
    ) {
      const message = `${name} is now stored by ${is} instead of by ${was}, and no migration changes.`;
      return {
        key: `enumerated:${field.name}`,
        element: field,
        message,
        nextStep: 'Migrate the rows, or they will not load.',
      };
    }
    const change = constraintChange(old, field);
    if (!change || !keepsSchemaOf(model, after)) return [];
    const message = `The column of ${name} ${change}, and no migration changes.`;
    return { key: `column-shape:${field.name}`, element: field, message, nextStep: 'Check that the schema agrees.' };
  });
}

function constraintChange(old: Element, field: Element): string | null {
  const [was, is] = [old, field].map(
    (each) => (name: string) => attribute(each, 'Column', name) || attribute(each, 'JoinColumn', name),
  );
  if (is!('nullable') === 'false' && was!('nullable') !== 'false') return 'is now required';
  if (is!('unique') === 'true' && was!('unique') !== 'true') return 'is now unique';
  if (Number(is!('length')) > Number(was!('length') || 255)) return `now holds ${is!('length')} characters`;
  const [from, to] = [old, field].map((each) => formOf(declaredType(each)));
  return from && to && from !== to ? `now holds ${to} instead of ${from}` : null;
}

function attribute(field: Element, annotationName: string, name: string): string {
  const annotation = annotationNamed(field.header.annotations, annotationName);
  return spell(field.tokens, (annotation && annotationValue(field, annotation, name)) ?? null);
}

function formOf(type: string[]): string | undefined {
  return type.includes('[') ? undefined : JSON_FORMS.find(([pattern]) => pattern.test(erasure(type)))?.[1];
}

export function jsonShapes(model: ChangeModel, { before, after }: ClassChange): ContractChange[] {
  if (!before || !after) return [];
  const old = new Map(propertiesOf(before).map((property) => [property.name, property]));
  return propertiesOf(after).flatMap((property): ContractChange | [] => {
    const { name, element } = property;
    const earlier = old.get(name);
    if (hasAnnotation(property, 'JsonIgnore', 'JsonSerialize', 'JsonFormat')) return [];

    const isRenamed = !earlier && element !== after && !!model.context.other(element);
    if (
      isRequired(property) &&
      !(earlier && isRequired(earlier)) &&
      !isRenamed &&
      !element.variable?.initialiser &&
      isRequestBody(model.before, before)
    ) {
      const message = `A request with ${code(after.name)} as its body is now refused without ${code(name)}.`;
      return { key: `json-required:${name}`, element, message, nextStep: 'Check that its clients send it.' };
    }
    const [from, to] = [earlier?.readable && formOf(typeOfProperty(earlier)), formOf(typeOfProperty(property))];
    if (!from || !to || from === to || !property.readable || !mapperOf(model.after, after, ['jackson'])) return [];
    const message = `In ${code(after.name)}, the JSON for ${code(name)} is now ${to} instead of ${from}.`;
    return { key: `json-form:${name}`, element, message, nextStep: 'Check clients and stored documents.' };
  });
}

/** Whether Bean Validation's default group refuses an object without it. A primitive always has a value. */
function isRequired(property: Property): boolean {
  if (PRIMITIVES.has(typeOfProperty(property).join(''))) return false;
  const isConstraint = (annotation: string): boolean =>
    !property.element.file.imports.some(({ name, simple }) => simple === annotation && !name.includes('.validat'));
  return REQUIRING.some(
    (name) => hasAnnotation(property, name) && isConstraint(name) && !annotationMentions(property, name, 'groups'),
  );
}
