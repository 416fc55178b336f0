import { declaredType, is, membersNamed, parametersOf, visibilityOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { words } from '../java/tokens.ts';

/** Found by name in any class: by the JVM, serialisation, the module system, JAXB, Android, Lombok or a test runner. */
const ALWAYS_FOUND = words(`main premain agentmain finalize provider readObject readObjectNoData writeObject readResolve
  writeReplace serialVersionUID serialPersistentFields beforeMarshal afterMarshal beforeUnmarshal afterUnmarshal CREATOR
  canEqual suite setUp tearDown`);

/** Found by name in a class that a framework is given: callbacks of its life cycle, and factories that convert text. */
const FOUND_BY_FRAMEWORKS = words(`close shutdown initialize valueOf fromString of from parse builder build newBuilder
  getInstance toJSON handleMessage handleRequest`);

/** What a web framework passes to a handler by its type, whatever the parameter is called. */
export const HANDLER_CONTEXT = words(`Model ModelMap BindingResult Errors RedirectAttributes SessionStatus Principal
  Authentication Locale Pageable Sort HttpServletRequest HttpServletResponse HttpSession WebRequest ServerWebExchange
  ServerHttpRequest ServerHttpResponse HttpEntity HttpRequest UriComponentsBuilder`);

/** Words in a build file or an import that show that an API description is generated, with operations named after methods. */
export const API_DESCRIBERS = ['springdoc', 'springfox', 'swagger', 'openapi'];

/** Words in a build file that show that nullness annotations become checks or mappings. */
export const NULLNESS_COMPILERS = ['instrumenter', 'javac2', 'traute', 'ebean', 'j2objc'];

/** The annotations of a class that starts an application, whose module no other code depends on. */
export const APPLICATION_MARKERS = ['SpringBootApplication', 'QuarkusMain'];

/** Frameworks and coverage tools know these annotations by their simple names, whoever declares them. */
export const ANNOTATION_KNOWN_BY_NAME = /^(Nullable$|Valid)|Generated/;

/** A class with one of these endings is tied by its name to another: `Pool` to `PoolMBean`. */
export const COMPANION_SUFFIXES = ['MBean', 'MXBean', 'BeanInfo', 'Editor', 'Customizer'];

/** Kotlin, Groovy or Scala calls these through an operator, or other syntax that does not hold the name. */
export const OPERATOR_METHODS = words(`plus minus times multiply div rem mod power negative not and or xor inc dec next
  previous unaryPlus unaryMinus plusAssign minusAssign timesAssign divAssign remAssign rangeUntil rangeTo leftShift rightShift get set getAt putAt contains isCase
  invoke call apply unapply update iterator hasNext compareTo asBoolean asType getValue setValue methodMissing
  propertyMissing component1 component2 component3 component4 component5 provideDelegate foreach map flatMap withFilter`);

const OBJECT_METHODS = words('equals hashCode toString compareTo clone');

export function isFoundByName({ name, kind, owner }: Element): boolean {
  if (ALWAYS_FOUND.has(name) || name.startsWith('parametersFor')) return true;
  const components = kind === 'method' && owner?.header.form === 'record' ? owner.header.variables : [];
  return components.some((component) => component.name === name);
}

export function isFoundByFrameworks(member: Element): boolean {
  const { name, kind, owner } = member;
  // Each framework has its own name for the factory that makes an object from one value.
  const isFactory =
    is(member, 'static') && parametersOf(member).length === 1 && declaredType(member)[0] === owner?.name;
  // A template falls back on `get("title")` for a property that it does not find.
  const isFallback = name === 'get' && parametersOf(member).length === 1;
  return kind === 'method' && (isFactory || isFallback || FOUND_BY_FRAMEWORKS.has(name) || name.startsWith('onEvent'));
}

/** The property that an instance method reads or writes, as a getter, a setter, or fluently under a field's name. */
export function propertyOf(method: Element): string | null {
  if (method.header.form !== 'method' || is(method, 'static')) return null;
  const arity = parametersOf(method).length;
  const [, prefix, rest] = /^(get|is|set|(?:with|add|has)(?=[A-Z]))(.+)/.exec(method.name) ?? [];
  const type = declaredType(method).join('');
  const asks = prefix === 'is' || prefix === 'has';
  const gets = arity === 0 && (asks ? /^boolean$/i.test(type) : prefix === 'get' && type !== 'void');
  const sets = arity === 1 && prefix !== undefined && prefix !== 'get' && !asks;
  // MapStruct asks `hasName()` before it copies a name, so that counts only beside the getter.
  const stands = prefix !== 'has' || (method.owner !== null && membersNamed(method.owner, `get${rest}`).length > 0);
  if ((gets || sets) && stands) return decapitalised(rest!);
  // JavaFX finds `title` through `titleProperty()`.
  if (arity === 0 && /.Property$/.test(method.name) && /Property|Observable/.test(type))
    return method.name.replace(/Property$/, '');
  const fields = method.owner ? membersNamed(method.owner, method.name) : [];
  const fluent = arity === 0 ? type !== 'void' : arity === 1;
  if (fluent && fields.some((field) => field.kind === 'field' && !is(field, 'static'))) return method.name;
  return arity === 1 && type.endsWith('Builder') && type === method.owner?.name ? method.name : null;
}

/** Whether the class offers properties or fields, and nothing else but what every object has. */
export function isShapedLikeData({ header, members }: Element): boolean {
  const offered = members.filter(
    (each) =>
      (each.variable || each.header.form === 'method') &&
      !is(each, 'static') &&
      visibilityOf(each) !== 'private' &&
      !OBJECT_METHODS.has(each.name),
  );
  return (
    header.form === 'class' && offered.length > 0 && offered.every((each) => each.variable || propertyOf(each) !== null)
  );
}

/** As JavaBeans does it: `FullName` gives `fullName`, and `URL` stays. */
export function decapitalised(name: string): string {
  return /^[A-Z]{2}/.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

/** `maxRetries` gives `max` and `retries`. */
export function wordsOf(name: string): string[] {
  return name
    .split(/_|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

/** How templates, expressions, configuration and data spell the element. */
export function spellingsOf(element: Element): string[] {
  const { name, kind } = element;
  if (kind === 'class') return [...new Set([name, decapitalised(name)])];
  const property = kind === 'field' && !is(element, 'static') ? name : propertyOf(element);
  if (!property) return [name];
  const parts = wordsOf(property);
  return [...new Set([name, property, parts.join('-'), parts.join('_')])].filter(Boolean);
}

/** The further spellings that only the JVM's other languages have for a method. */
export function spellingsInCode(method: Element): string[] {
  if (method.header.form !== 'method') return [];
  const [, prefix, rest] = /^(get|set|is)([A-Z].*)/.exec(method.name) ?? [];
  const snakeCase = wordsOf(method.name).join('_');
  if (!rest) return [snakeCase];
  // Kotlin reads `getURLPath` as `urlPath`, and writes `isOpen` through `setOpen`. Groovy has static properties too.
  const lowered = rest.replace(/^[A-Z]+?(?=[A-Z][a-z]|[^A-Z]|$)/, (initials) => initials.toLowerCase());
  return [snakeCase, lowered, ...(prefix === 'set' ? [`is${rest}`] : [])];
}
