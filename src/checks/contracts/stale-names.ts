import { fileKind } from '../../builds/file-kinds.ts';
import type { ChangeModel } from '../../changes/model.ts';
import { reads } from '../../conventions/annotations.ts';
import { decapitalised, propertyOf, wordsOf } from '../../conventions/names.ts';
import { resourceKind } from '../../conventions/resources.ts';
import { annotationValue, stringsIn } from '../../java/annotations.ts';
import { hasBody, lineOf, qualifiedName, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { firstIn, type Mention, offsetsOf, stringsOf, type Text } from '../../references/mentions/occurrences.ts';
import { placeName } from '../phrases.ts';
import { propertiesOf } from './properties.ts';
import { code, compareNames, isAnnotated, shortList } from './public-names.ts';
import type { ClassChange, ContractChange } from './types.ts';

/** What may follow a property in the name of a derived query. */
const KEYWORD =
  'And|Or|Is|Not|In|Like|Between|Less|Greater|Before|After|Start|End|Contain|Ignor|True|False|Null|Equals|Asc|Desc';

const DEFINES_BEAN = /^(Service|Component|Repository|Controller|Named|Bean)$/;

/** Templates, queries and configuration that still use a name that the change took away. */
export function staleNames(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before) return [];
  const found = [stale(model, before, usesOfClass(model, before, after))];
  const { renamed, removed } = compareNames(model, change, (program, declared) =>
    after ? program.hierarchy(declared).known.flatMap(namesOfMembers) : null,
  );
  for (const { name, element } of [...renamed.map(({ from }) => from), ...removed]) {
    if (element === before || element.owner === before)
      found.push(
        stale(model, element, [...derivedQueries(model, before, name), ...usesOfMember(model, before, name)], name),
      );
  }
  for (const element of [before, ...before.members]) {
    const [name, now] = [element, model.context.other(element)].map((each) => each && beanName(each));
    if (name && name !== now && now && !isStillDefined(model, name))
      found.push(stale(model, element, usesOfBean(model, name), name, `The bean ${code(name)} becomes ${code(now)}`));
  }
  return found.filter((each) => each !== null);
}

function stale(
  model: ChangeModel,
  old: Element,
  uses: Mention[],
  name = old.name,
  fact?: string,
): ContractChange | null {
  if (uses.length === 0) return null;
  const now = model.context.other(old);
  const title = old.kind === 'class' && name !== old.name ? `${old.name}.${name}` : titleOf(old);
  const isRenamed = now && (now.name !== old.name || old.name !== name);
  const narrowed = now && now.name === old.name && visibilityOf(now) !== visibilityOf(old);
  const what = !now ? 'is removed' : narrowed ? 'is no longer public' : isRenamed ? 'is renamed' : 'has moved';
  const places = [...new Set(uses.map(placeName))];
  const subject = fact ?? `${code(title)} ${what}`;
  return {
    key: `stale:${name}`,
    element: now ?? (old.owner && model.context.other(old.owner)) ?? old,
    message: `${subject}, but ${shortList(places)} still ${places.length > 1 ? 'use' : 'uses'} ${code(uses[0]!.spelling)}.`,
    nextStep: 'Change it there too: the compiler does not check it.',
    related: uses.map(({ path, line }) => ({ path, line })),
  };
}

/** What an expression can read or call. An entity's fields can be queried. */
function namesOfMembers(declared: Element): { name: string; element: Element }[] {
  const queried = reads(declared, 'fields');
  const properties = propertiesOf(declared).filter(({ readable, stored }) => readable || (queried && stored));
  const methods = declared.members.filter(
    (each) => each.header.form === 'method' && visibilityOf(each) === 'public' && propertyOf(each) === null,
  );
  return [...properties, ...methods.map((element) => ({ name: element.name, element }))];
}

function textsWith({ surroundings, after }: ChangeModel, word: string): Text[] {
  const resources = surroundings
    .resources(word)
    .filter(({ path }) => !['style', 'tooling'].includes(resourceKind(path)));
  return [...resources, ...(after.sources.mentioning(word) ?? []).flatMap(stringsOf)];
}

function usesOfMember(model: ChangeModel, owner: Element, name: string): Mention[] {
  const variable = decapitalised(owner.name);
  const isUnique = (): boolean => wordsOf(name).length > 1 && !isDeclaredElsewhere(model, name);
  return textsWith(model, name).flatMap((text) => {
    const isJava = text.path.endsWith('.java');
    const isMapping = text.path.endsWith('.xml') && text.text.includes(qualifiedName(owner));
    if (!isJava && !isMapping && resourceKind(text.path) !== 'template') return [];
    return [
      ...firstIn(text, name, (content, start) => {
        const before = content.slice(Math.max(0, start - 80), start);
        if (isMapping) return /(name|property|field|method)="$|#\{$/.test(before) && !isDeclaredElsewhere(model, name);
        const receiver = /(\w+)\??\.$/.exec(before)?.[1];
        if (!isJava && !receiver) return /(\*\{|(?<!@)\{\{[#^ ]?)$/.test(before) && isUnique();
        if (!isJava) return /[$#*{]\{[^}]*$/.test(before) && (receiver === variable || isUnique());
        // `from Owner o where o.name`, or `#owner.name` in an annotation.
        const isAlias =
          receiver !== undefined &&
          new RegExp(`\\b(from|join|update) ${owner.name.replaceAll('$', '\\$')} (as )?${receiver}\\b`, 'i').test(
            content,
          );
        return isAlias || (/#\w+\.$/.test(before) && (receiver === variable || isUnique()));
      }),
    ];
  });
}

/** Spring Data makes a query from a method's name, as in `findBySurnameAndCity`. */
function derivedQueries({ after, context }: ChangeModel, entity: Element, property: string): Mention[] {
  const current = context.other(entity);
  if (!current || !reads(entity, 'fields')) return [];
  const word = (property.charAt(0).toUpperCase() + property.slice(1)).replaceAll('$', '\\$');
  const pattern = new RegExp(
    `^(find|read|get|query|search|stream|count|exists|delete|remove)\\w*?By(\\w*(And|Or|OrderBy))?${word}(${KEYWORD}|$)`,
  );
  return (after.sources.mentioning(current.name) ?? [])
    .flatMap(({ classes }) => classes)
    .filter(
      ({ tokens, header }) =>
        header.form === 'interface' &&
        tokens.some(
          (token, at) => token.endsWith('Repository') && tokens[at + 1] === '<' && tokens[at + 2] === current.name,
        ),
    )
    .flatMap(({ members }) => members)
    .filter((method) => pattern.test(method.name) && !hasBody(method) && !isAnnotated(method, 'Query', 'NativeQuery'))
    .map((method) => ({ path: method.file.path, line: lineOf(method, method.header.token), spelling: method.name }));
}

/** Whether any class of the new version still has a member or a property of this name. */
function isDeclaredElsewhere({ after }: ChangeModel, name: string): boolean {
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
  return [name, `get${capitalised}`, `is${capitalised}`].some((spelling) => {
    const files = after.sources.mentioning(spelling);
    return (
      files?.some(({ classes }) =>
        classes.some((each) => namesOfMembers(each).some((member) => member.name === name)),
      ) ?? true
    );
  });
}

function usesOfClass(model: ChangeModel, before: Element, after: Element | null): Mention[] {
  const name = qualifiedName(before);
  if (before.owner || !name.includes('.') || (after && qualifiedName(after) === name)) return [];
  if (model.after.qualified(name, before.file).element) return [];
  const isWhole = (text: string, start: number): boolean => text[start - 1] !== '.';
  const inTexts = textsWith(model, name)
    .filter(({ path }) => !/(^|\/)(src\/test|docs?)\/|change(s|log)/i.test(path))
    .flatMap((text) => [...firstIn(text, name, isWhole)]);
  const services = model.surroundings.resourcePaths(`META-INF/services/${name}`).filter((path) => path.endsWith(name));
  return [...services.map((path) => ({ path, line: 1, spelling: name })), ...inTexts];
}

function beanName(element: Element): string | null {
  const annotation = element.header.annotations.find(({ name }) => DEFINES_BEAN.test(name));
  if (!annotation || annotationValue(element, annotation, 'value', 'name')) return null;
  return element.kind === 'class' ? decapitalised(element.name) : element.name;
}

/** Whether another bean has taken the name: as its own, as a qualifier, or in XML. */
function isStillDefined({ after, surroundings }: ChangeModel, name: string): boolean {
  const definesIt = (element: Element): boolean => {
    const { annotations } = element.header;
    // On a field, `@Named` asks for a bean.
    if (element.variable || !annotations.some((each) => DEFINES_BEAN.test(each.name))) return false;
    const naming = annotations.filter((each) => DEFINES_BEAN.test(each.name) || each.name === 'Qualifier');
    return beanName(element) === name || naming.some((each) => stringsIn(element, each).includes(`"${name}"`));
  };
  return (
    [name, name.charAt(0).toUpperCase() + name.slice(1)].some((word) =>
      after.sources
        .mentioning(word)
        ?.some(({ path, elements }) => fileKind(path) !== 'test' && elements.some(definesIt)),
    ) ||
    surroundings
      .resources(name)
      .some(
        ({ path, text }) =>
          path.endsWith('.xml') && [`id="${name}"`, `alias="${name}"`].some((each) => offsetsOf(text, each).length > 0),
      )
  );
}

function usesOfBean(model: ChangeModel, name: string): Mention[] {
  return textsWith(model, name).flatMap((text) => {
    const isJava = text.path.endsWith('.java');
    if (isJava && text.text === `"${name}"`)
      return asksForBean(model, text) ? { ...text, line: text.line!, spelling: name } : [];
    return [
      ...firstIn(text, name, (content, start) =>
        /(@|[$#]\{|(ref|bean|depends-on)=")$/.test(content.slice(Math.max(0, start - 12), start)),
      ),
    ];
  });
}

function asksForBean({ after }: ChangeModel, { path, line, text }: Text): boolean {
  const file = after.sources.mentioning(text.slice(1, -1))?.find((each) => each.path === path);
  return /@(Qualifier|Resource|DependsOn|Async|Transactional)\b|getBean\(/.test(
    file?.source.toString('latin1').split('\n')[line! - 1] ?? '',
  );
}
