// The names that Spring gives beans, and what asks for them by name. Look-ups may throw `Pending`.
import type { ChangeModel } from '../../changes/model.ts';
import { decapitalised } from '../../conventions/names.ts';
import { annotationNamed, annotationValue, stringsIn } from '../../java/annotations.ts';
import { declaredType, parametersOf } from '../../java/elements.ts';
import { typeTokens } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { firstIn, type Mention, offsetsOf, type Text } from '../../references/mentions/occurrences.ts';
import { isAnnotated } from './public-names.ts';
import { declarationsNear, mentionAt, textsWith } from './texts.ts';

const DEFINES_BEAN = /^(Service|Component|Repository|Controller|Named|Bean)$/;

export function isBean(declared: Element | null): boolean {
  return (
    !!declared &&
    isAnnotated(declared, 'Service', 'Component', 'Repository', 'Controller', 'RestController', 'Configuration')
  );
}

/** Null for what is no bean, or is given a name. */
export function beanName(element: Element): string | null {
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
      declarationsNear(after, word).some(definesIt),
    ) ||
    surroundings
      .resources(name)
      .some(
        ({ path, text }) =>
          path.endsWith('.xml') && [`id="${name}"`, `alias="${name}"`].some((each) => offsetsOf(text, each).length > 0),
      )
  );
}

/** What still asks for a bean by its former name. */
export function usesOfBean(model: ChangeModel, name: string, bean: Element): Mention[] {
  if (isStillDefined(model, name)) return [];
  return [...usesInTexts(model, name), ...injectionsByName(model, name, bean)];
}

/** Among several beans of one type, and none of them primary, Spring picks the one that is called like the variable. */
function injectionsByName({ after }: ChangeModel, name: string, bean: Element): Mention[] {
  const type = declaredType(bean).join('');
  const rivals =
    bean.owner?.members.filter((each) => isAnnotated(each, 'Bean') && declaredType(each).join('') === type) ?? [];
  const isChosenOtherwise = ({ header }: Element): boolean =>
    header.annotations.some((each) => /^(Primary|Profile|Conditional)/.test(each.name));
  if (rivals.length < 2 || rivals.some(isChosenOtherwise)) return [];
  return declarationsNear(after, name).flatMap((element) => {
    const isInjected =
      isAnnotated(element, 'Autowired', 'Resource', 'Inject', 'Bean') ||
      (element.header.form === 'constructor' && isBean(element.owner));
    const asking = (element.variable ? [element.variable] : parametersOf(element)).find(
      (each) =>
        each.name === name &&
        typeTokens(element.tokens, each).join('') === type &&
        !annotationNamed(each.annotations, 'Qualifier', 'Named'),
    );
    return isInjected && asking ? mentionAt(element, asking.token, name) : [];
  });
}

function usesInTexts(model: ChangeModel, name: string): Mention[] {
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
