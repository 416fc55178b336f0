// How Jackson spells the key of a property that has no name of its own. Look-ups may throw `Pending`.
import { aboveMain } from '../../builds/file-kinds.ts';
import { wordsOf } from '../../conventions/names.ts';
import { annotationNamed } from '../../java/annotations.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import type { Surroundings } from '../../references/surroundings.ts';
import { APPLICATION_FILE } from './configuration-keys.ts';
import type { Property } from './properties.ts';

type Naming = (name: string) => string;

/** Capitals in a row stay one word with what follows them. */
const snakeCase: Naming = (name) => name.replace(/(?<=[^A-Z_])(?=[A-Z])/g, '_').toLowerCase();
const unchanged: Naming = (name) => name;

/** By the name of a strategy's class or constant. The first that fits counts. */
const STRATEGIES: [RegExp, Naming][] = [
  [/upper_?snake/i, (name) => snakeCase(name).toUpperCase()],
  [/snake/i, snakeCase],
  [/kebab/i, (name) => wordsOf(name).join('-')],
  [/lower_?dot/i, (name) => wordsOf(name).join('.')],
  [/upper_?camel/i, (name) => name[0]!.toUpperCase() + name.slice(1)],
  [/lower_?camel/i, unchanged],
  [/lower_?case(strategy)?\b/i, (name) => name.toLowerCase()],
];
/** Its package, and the starter of Spring Boot 4, which brings it. */
const JACKSON_3 = ['tools.jackson', 'spring-boot-starter-webmvc'];
const SETTING = /^[^#\n]*property-?naming-?strategy[ \t]*[:=](.+)/im;

/** By `@JsonNaming` on the class or a supertype, or else by its module's Spring settings. Null for an unknown strategy. */
export function namingOf(
  program: Program,
  surroundings: Surroundings,
  declared: Element,
): ((property: Property) => string) | null {
  const strategy = annotatedStrategy(program, declared) ?? configuredStrategy(surroundings, declared);
  const naming = strategy === undefined ? unchanged : STRATEGIES.find(([pattern]) => pattern.test(strategy))?.[1];
  return naming ? (property) => naming(implicitName(program, surroundings, property)) : null;
}

/** Jackson 2 reads `getETag` as `etag`. Jackson 3 keeps the capitals, or goes by the field. */
function implicitName({ sources }: Program, surroundings: Surroundings, { name, stem, element }: Property): string {
  if (!stem || !/^[A-Z]{2}/.test(stem)) return name;
  const isJackson3 = JACKSON_3.some(
    (word) => surroundings.resources(word).length > 0 || !!sources.mentioning(word)?.length,
  );
  if (!isJackson3) return stem.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
  return (
    element.owner?.members.find((each) => each.variable && each.name.toLowerCase() === name.toLowerCase())?.name ?? name
  );
}

function annotatedStrategy(program: Program, declared: Element): string | undefined {
  for (const { header, tokens } of program.hierarchy(declared).known) {
    const annotation = annotationNamed(header.annotations, 'JsonNaming');
    if (annotation) return spell(tokens, annotation);
  }
  return undefined;
}

function configuredStrategy(surroundings: Surroundings, { file }: Element): string | undefined {
  return surroundings
    .resources('jackson')
    .filter(({ path }) => APPLICATION_FILE.test(path) && aboveMain(path) === aboveMain(file.path))
    .map(({ text }) => SETTING.exec(text)?.[1])
    .find(Boolean);
}
