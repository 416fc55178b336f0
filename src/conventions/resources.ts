import { words } from '../java/tokens.ts';

/** How a file that is not Java can refer to a declaration. */
export type ResourceKind =
  /** Not at all: only editors and linters read it. */
  | 'tooling'
  /** By a class's qualified name alone. */
  | 'style'
  /** As Java does: any word may be a use. */
  | 'code'
  /** By a member's name, on an object whose class it never names. */
  | 'template'
  /** Configuration, and anything unknown. */
  | 'data';

const KINDS: [ResourceKind, RegExp][] = [
  [
    'tooling',
    /(^|\/)([\w.-]*(checkstyle|spotbugs|findbugs|pmd|clirr|revapi|japicmp)[\w.-]*\.(xml|json|txt)|\.git\w+|CODEOWNERS)$|(^|\/)\.(idea|settings|vscode)\//i,
  ],
  ['template', /(^|\/)templates?\/.*\.(css|svg)$/i],
  ['style', /\.(css|s[ac]ss|less|svg|map|lock|min\.js)$|(^|\/)(package-lock\.json|pnpm-lock\.yaml)$/i],
  [
    'code',
    /\.(kt|groovy|gvy|scala|sc|clj[cs]?|aj|xtend|bsh|drl|mvel|c|cc|cpp|cxx|h|hpp|mm?|rs|pro)$|(?<!\.gradle)\.kts$|proguard[\w-]*\.(cfg|conf|txt)$/i,
  ],
  // Scripts that ship with the program, other than those that it serves to browsers.
  [
    'code',
    /(^|\/)src\/main\/(?!(.*\/)?(static|public|webapp|assets|META-INF|frontend)\/)(resources\/.*\.(js|kts|lua|py|rb)|.*\.(py|rb))$/,
  ],
  [
    'template',
    /\.(x?html?|jsp[xf]?|tagx?|gsp|ftl[hx]?|vm|vsl|mustache|hbs|handlebars|peb|pebble|j2|jinja2?|liquid|pug|jade|qute|twig|jte|kte|soy|rythm|xslt?|stg?|tml|zul|jelly|jrxml|fxml|bpmn|dmn|graphqls?|gqls?)$|(^|\/)(templates?|res\/layout[\w-]*)\//i,
  ],
];

/** A language off the JVM calls Java only through a bridge, which shows in its text. */
const BRIDGED = /\.(py|rb|lua|cs|dart|go|r)$/i;
const BRIDGE =
  /py4j|jpype|jnius|entry_point\.|\b_?jvm\b|\bjava(_import|\.\w+ import)|luajava|AndroidJava|\.Call(Static)?[<(]|\.jcall|\bjni/i;

export function resourceKind(path: string, text = ''): ResourceKind {
  if (BRIDGED.test(path) && BRIDGE.test(text)) return 'code';
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'data';
}

/** Words that stand beside a name in expression and query languages. */
const OPERATORS = words(`and or not eq ne gt lt ge le gte lte div mod between in as if unless each list new instanceof
  empty from by`);
const CONTEXT = 24;

/** Whether the word at `start` could be read as a name by a program, and is not just a word in a sentence. */
export function standsAsName(text: string, start: number, length: number): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT), start);
  const after = text.slice(start + length, start + length + CONTEXT);
  if (/[.#@{$:]$/.test(before) || after.startsWith('(')) return true;
  const neighbours = [/([A-Za-z]+) +$/.exec(before)?.[1], /^ +([A-Za-z]+)/.exec(after)?.[1]];
  return neighbours.every((word) => word === undefined || OPERATORS.has(word));
}

const LONGEST_EXPRESSION = 200;

/** Whether the word at `start` lies in `${…}`, `#{…}`, `{{…}}`, `{%…%}`, `<#…>` or their like. */
export function isInExpression(text: string, start: number): boolean {
  return /([$#*@%{]\{|\{[%#])[^{}]*$|<#[^<>]*$/.test(text.slice(Math.max(0, start - LONGEST_EXPRESSION), start));
}

/** Whether the word at `start` is a property that a rule compares, as in `order.total > 100`. */
export function isInCondition(text: string, start: number, length: number): boolean {
  return (
    text[start - 1] === '.' &&
    /^ +([<>]|[!=]=|&&|\|\||&[gl]t;)/.test(text.slice(start + length, start + length + CONTEXT))
  );
}

/** Whether the word at `start` is called on an object, as in the Java that a grammar or an unknown language embeds. */
export function isCalled(text: string, start: number, length: number): boolean {
  return text[start - 1] === '.' && text[start + length] === '(';
}

/** Programs in these languages have objects of their own. */
export const OTHER_PLATFORM = /\.(py|rb|lua|cs|dart|go|r|php|swift|svelte|ps1|sql|patch|diff)$/i;

/** Configuration or a table of tests that hands a class to something that chooses among its public methods. */
export const CALLING_CONFIGURATION =
  /<(taskdef|action|dubbo:\w+|jaxws:\w+|int:\w+|camelContext|flow)\b|service-activator|ServiceExporter|MBeanExporter|^ *(Library |!?\|)/m;

/** The root elements of files that map classes to tables. */
export const MAPPING_FILE_MARKERS = ['entity-mappings', 'hibernate-mapping'];

/** Annotations that scan the packages which they name by a pattern or by a class. */
export const SCANNERS = ['MapperScan', 'ComponentScan'];

/** In these files `${…}` holds a setting or a variable, and never an object's property. */
export const WITH_PLACEHOLDERS =
  /(^|\/)((application|bootstrap|log4j|logback|(docker-)?compose)[\w.-]*|pom\.xml|build[\w-]*\.xml|mvnw|gradlew|Dockerfile|Jenkinsfile)$|\.(sh|bat|cmd|gradle|kts|[cm]?[jt]sx?|vue|tf)$|(^|\/)\.git(hub|lab)/;

/** A command's arguments stand side by side, as the words of a sentence do. */
export const SHELL_SCRIPT = /\.(sh|bash|bat|cmd|ps1|service)$|(^|\/)(Dockerfile|Makefile|Procfile)$/;

/** A private member is beyond queries and templates. A string reaches it as a name, a list of names or a reference. */
export function standsAsPrivateName(literal: string, start: number, length: number): boolean {
  // In a message, words follow the brackets: "refresh() failed".
  const isCall = /^\((?!\):? +(?!and |or )[a-z])/.test(literal.slice(start + length));
  const refers = /[.#@{$:]/.test(literal[start - 1]!) || isCall;
  return refers || (/^"[\w\s.,;|[\]]*"$/.test(literal) && standsAsName(literal, start, length));
}

/** Words that show that a file may choose methods or classes by a pattern. */
export const POINTCUT_MARKERS = {
  java: [
    ...words(`Aspect Pointcut AspectJExpressionPointcut NameMatchMethodPointcut BeanNameAutoProxyCreator
    RegexpMethodPointcutAdvisor DefaultPointcutAdvisor StaticMethodMatcherPointcutAdvisor bindInterceptor`),
  ],
  resources: ['pointcut', 'aspectj', 'scoped-proxy', 'transactionAttributes', 'BeanNameAutoProxyCreator'],
};

/** Calls that find a declaration by a string, or list a class's methods so that a string can choose. */
export const LOOKUPS = {
  class: ['forName', 'loadClass'],
  method: [...words('getMethod getMethods getDeclaredMethod getDeclaredMethods findMethod findVirtual findStatic')],
  field: ['getField', 'getDeclaredField'],
};
