import type { ChangeModel } from '../../changes/model.ts';
import { decapitalised, propertyOf, wordsOf } from '../../conventions/names.ts';
import { resourceKind } from '../../conventions/resources.ts';
import { annotationNamed, annotationValue } from '../../java/annotations.ts';
import { parametersOf, qualifiedName, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { firstIn, type Mention } from '../../references/mentions/occurrences.ts';
import { placeName } from '../phrases.ts';
import { beanName, usesOfBean } from './beans.ts';
import { propertiesOf } from './properties.ts';
import { code, compareNames, isAnnotated, isHandler, shortList } from './public-names.ts';
import { attributesOf, usesOfAttribute, usesOfEntityName } from './queries.ts';
import { declarationsNear, textsWith } from './texts.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

/** Templates, queries and configuration that still use a name that the change took away. */
export function staleNames(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  if (!before) return [];
  const ofClass = [
    ...usesOfClass(model, before, after),
    ...(after ? [...usesOfEntityName(model, before, after), ...usesOfForm(model, before, after)] : []),
  ];
  const found = [stale(model, before, ofClass), ...staleMembers(model, change), ...staleBeans(model, before)];
  return found.filter((each) => each !== null);
}

function staleMembers(model: ChangeModel, { before, after }: ClassChange): (ContractChange | null)[] {
  if (!before || !after) return [];
  const [members, attributes] = [visibleMembers, attributesOf].map((namesOf) => {
    const { renamed, removed } = compareNames(model, { before, after }, namesOf);
    const gone = [...renamed.map(({ from }) => from), ...removed];
    const own = gone.filter(({ element }) => element === before || element.owner === before);
    return new Map(own.map(({ name, element }) => [name, element]));
  });
  return [...new Map([...members!, ...attributes!])].map(([name, element]) => {
    const uses = [
      ...(attributes!.has(name) ? usesOfAttribute(model, after, name) : []),
      ...usesOfMember(model, before, name, members!.has(name)),
    ];
    return stale(model, element, uses, name);
  });
}

function staleBeans(model: ChangeModel, before: Element): (ContractChange | null)[] {
  return [before, ...before.members].map((old) => {
    const current = model.context.other(old);
    const [name, now] = [old, current].map((each) => each && beanName(each));
    if (!name || !now || name === now) return null;
    return stale(model, old, usesOfBean(model, name, current!), name, `The bean ${code(name)} becomes ${code(now)}`);
  });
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

function visibleMembers(program: Program, declared: Element): PublicName[] {
  return program.hierarchy(declared).known.flatMap(namesOfMembers);
}

/** What an expression can read or call. */
function namesOfMembers(declared: Element): PublicName[] {
  const properties = propertiesOf(declared).filter(({ readable }) => readable);
  const methods = declared.members.filter(
    (each) => each.header.form === 'method' && visibilityOf(each) === 'public' && propertyOf(each) === null,
  );
  return [...properties, ...methods.map((element) => ({ name: element.name, element }))];
}

/** A mapping in XML also reaches a field. Expressions count only if they cannot read the member any more. */
function usesOfMember(model: ChangeModel, owner: Element, name: string, isHidden: boolean): Mention[] {
  const variable = decapitalised(owner.name);
  const isKeyOfMap = (): boolean =>
    declarationsNear(model.after, name).some(({ tokens }) => tokens.join('').includes(`.put("${name}"`));
  let unique: boolean | undefined;
  const isUnique = (): boolean =>
    (unique ??= wordsOf(name).length > 1 && !isDeclaredElsewhere(model, name) && !isKeyOfMap());
  return textsWith(model, name).flatMap((text) => {
    const isJava = text.path.endsWith('.java');
    const isMapping = text.path.endsWith('.xml') && text.text.includes(qualifiedName(owner));
    if (!isMapping && !(isHidden && (isJava || resourceKind(text.path) === 'template'))) return [];
    return [
      ...firstIn(text, name, (content, start) => {
        const before = content.slice(Math.max(0, start - 80), start);
        if (isMapping) return /(name|property|field|method)="$|#\{$/.test(before) && !isDeclaredElsewhere(model, name);
        const receiver = /(\w+)\??\.$/.exec(before)?.[1];
        if (!isJava && !receiver) return /(\*\{|(?<!@)\{\{[#^ ]?)$/.test(before) && isUnique();
        // In Java, as in an annotation's `#owner.name`.
        return (isJava ? /#\w+\.$/ : /[$#*{]\{[^}]*$/).test(before) && (receiver === variable || isUnique());
      }),
    ];
  });
}

/** Whether any class of the new version still has a member or a property of this name. */
function isDeclaredElsewhere({ after }: ChangeModel, name: string): boolean {
  const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
  return [name, `get${capitalised}`, `is${capitalised}`].some((spelling) => {
    const files = after.sources.mentioning(spelling);
    return (
      files?.some(({ classes }) =>
        classes.some((each) =>
          [...namesOfMembers(each), ...attributesOf(after, each)].some((member) => member.name === name),
        ),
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

/** Spring hands a controller's form to the view under the name of its class. */
function usesOfForm(model: ChangeModel, before: Element, after: Element): Mention[] {
  if (before.name === after.name) return [];
  const name = decapitalised(before.name);
  const takesForm = (method: Element): boolean =>
    isHandler(method) &&
    isAnnotated(method.owner ?? method, 'Controller') &&
    parametersOf(method).some(({ type, annotations }) => {
      const attribute = annotationNamed(annotations, 'ModelAttribute');
      const isNamed = attribute && annotationValue(method, attribute, 'value', 'name');
      return spell(method.tokens, type) === after.name && !isNamed && !annotationNamed(annotations, 'RequestBody');
    });
  if (!declarationsNear(model.after, after.name).some(takesForm)) return [];
  const texts = textsWith(model, name);
  if (texts.some(({ text }) => text === `"${name}"`)) return [];
  const isForm = (text: string, start: number): boolean =>
    /(th:object="\$\{|modelAttribute=")$/.test(text.slice(Math.max(0, start - 16), start));
  return texts.flatMap((text) => [...firstIn(text, name, isForm)]);
}
