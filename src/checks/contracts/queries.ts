// How queries and mappings name an entity and its attributes. Look-ups may throw `Pending`.
import type { ChangeModel } from '../../changes/model.ts';
import { reads } from '../../conventions/annotations.ts';
import { declaredType, hasBody } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type NodeOf, treeOf } from '../../java/tree.ts';
import { withSubclasses } from '../../references/hierarchy.ts';
import { firstIn, type Mention } from '../../references/mentions/occurrences.ts';
import { entityName, isPersistent, mappedProperties } from './database.ts';
import { propertiesOf } from './properties.ts';
import { isAnnotated } from './public-names.ts';
import { declarationsNear, mentionAt, textsWith } from './texts.ts';
import type { PublicName } from './types.ts';

/** What may follow an attribute in the name of a derived query. */
const KEYWORD =
  'And|Or|Is|Not|In|Like|Between|Less|Greater|Before|After|Start|End|Contain|Ignor|True|False|Null|Equals|Asc|Desc';
const RELATION = /^(OneToOne|OneToMany|ManyToMany|OrderBy|MapKey)$/;
/** As `receiver.method`. */
const TAKES_ATTRIBUTE = /^(Sort\.by|Order\.(by|asc|desc)|PageRequest\.of|root\.(get|join|fetch))$/;

/** A getter that keeps the old name does not keep the attribute, unless getters are what is mapped. */
export function attributesOf(program: Program, declared: Element): PublicName[] {
  if (isPersistent(declared)) return mappedProperties(program, declared);
  return reads(declared, 'fields') ? propertiesOf(declared).filter(({ stored }) => stored) : [];
}

/** The places that name the attribute of the class, or of an entity that inherits it. */
export function usesOfAttribute(model: ChangeModel, declared: Element, name: string): Mention[] {
  return (withSubclasses(model.after, declared) ?? [declared]).flatMap((entity) => {
    // Another module may have an entity of that name.
    const near = declarationsNear(model.after, entity.name).filter(
      (each) => each.tokens.includes(entity.name) && model.after.type(entity.name, each).element === entity,
    );
    const repositories = near.filter((each) => isRepositoryOf(each, entity));
    const methods = repositories.flatMap(({ members }) => members);
    const mappings = [
      ...near.flatMap((each) => (declaredType(each).includes(entity.name) ? inAnnotations(each, RELATION, name) : [])),
      ...methods.flatMap((each) => inAnnotations(each, /^EntityGraph$/, name)),
    ];
    return [
      ...derivedQueries(methods, name),
      ...inQueries(model, entity, name),
      ...mappings,
      ...inCriteria(model, entity, repositories, name),
    ];
  });
}

/** JPQL knows an entity by its class's name, whatever its table is called. */
export function usesOfEntityName(model: ChangeModel, before: Element, after: Element): Mention[] {
  const [was, is] = [entityName(model.before, before), entityName(model.after, after)];
  if (!was || !is || was === is) return [];
  const near = declarationsNear(model.after, was);
  if (near.some((each) => entityName(model.after, each) === was)) return [];
  // A table may have that name too, so SQL does not count.
  return near
    .filter(({ tokens }) => ['Query', 'NamedQuery', 'createQuery'].some((word) => tokens.includes(word)))
    .flatMap((element) => {
      const at = element.tokens.findIndex((token) => token[0] === '"' && clauseOn(was, '').test(token));
      return at < 0 || element.tokens.includes('nativeQuery') ? [] : mentionAt(element, at, was);
    });
}

function clauseOn(entity: string, alias: string): RegExp {
  const name = entity.replaceAll('$', '\\$');
  return new RegExp(`\\b(from|join|update|FROM|JOIN|UPDATE|From)\\s+${name}\\b${alias && `\\s+(as |AS )?${alias}\\b`}`);
}

function isRepositoryOf({ tokens, header }: Element, entity: Element): boolean {
  return (
    header.form === 'interface' &&
    tokens.some((token, at) => token.endsWith('Repository') && tokens[at + 1] === '<' && tokens[at + 2] === entity.name)
  );
}

/** Spring Data makes a query from a method's name, as in `findBySurnameAndCity`. */
function derivedQueries(methods: Element[], attribute: string): Mention[] {
  const word = (attribute.charAt(0).toUpperCase() + attribute.slice(1)).replaceAll('$', '\\$');
  const pattern = new RegExp(
    `^(find|read|get|query|search|stream|count|exists|delete|remove)\\w*?By(\\w*(And|Or|OrderBy))?${word}(${KEYWORD}|$)`,
  );
  return methods
    .filter((method) => pattern.test(method.name) && !hasBody(method) && !isAnnotated(method, 'Query', 'NativeQuery'))
    .map((method) => mentionAt(method, method.header.token, method.name));
}

/** As in `from Owner o where o.name`. */
function inQueries(model: ChangeModel, entity: Element, attribute: string): Mention[] {
  return textsWith(model, attribute)
    .filter(({ path }) => path.endsWith('.java'))
    .flatMap((text) => [
      ...firstIn(text, attribute, (content, start) => {
        const alias = /(\w+)\.$/.exec(content.slice(Math.max(0, start - 80), start))?.[1];
        return !!alias && clauseOn(entity.name, alias).test(content);
      }),
    ]);
}

/** As in `mappedBy = "owner"`, `@OrderBy("name desc")` or `attributePaths = "pets.visits"`. */
function inAnnotations(element: Element, names: RegExp, attribute: string): Mention[] {
  return element.header.annotations.flatMap(({ name, start, end }) => {
    const at = element.tokens.findIndex((token, at) => at >= start && at < end && startsWith(token, attribute));
    return names.test(name) && at >= 0 ? mentionAt(element, at, attribute) : [];
  });
}

/** A sort or a criterion does not say whose attribute it means, so no other class may still have it. */
function inCriteria({ after }: ChangeModel, entity: Element, repositories: Element[], attribute: string): Mention[] {
  const near = declarationsNear(after, attribute);
  const hasIt = (each: Element): boolean => attributesOf(after, each).some(({ name }) => name === attribute);
  const uses = near
    .filter(({ tokens, kind }) => kind !== 'class' && tokens.some((token) => startsWith(token, attribute)))
    .filter(({ file }) => [entity, ...repositories].some(({ name }) => file.source.includes(name)))
    .flatMap((element) =>
      descendants(treeOf(element), 'call')
        .flatMap((call) => (takesAttribute(call) ? call.arguments : []))
        .filter((node) => node.kind === 'literal' && startsWith(node.text, attribute))
        .map(({ start }) => mentionAt(element, start, attribute)),
    );
  return uses.length > 0 && near.some((each) => each.kind === 'class' && hasIt(each)) ? [] : uses;
}

function takesAttribute({ receiver, name }: NodeOf<'call'>): boolean {
  return !!receiver && 'name' in receiver && TAKES_ATTRIBUTE.test(`${receiver.name}.${name}`);
}

function startsWith(literal: string, attribute: string): boolean {
  return literal.startsWith(`"${attribute}`) && /["., ]/.test(literal.charAt(attribute.length + 1));
}
