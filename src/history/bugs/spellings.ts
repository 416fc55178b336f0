// Names as templates, resources and strings spell them. `nrOfPets`, `NR_OF_PETS` and `nr-of-pets` are all `nr of pets`.
import { wordsIn } from '../../changes/matching/similarity.ts';
import { isJavaPath } from '../../java/paths.ts';

const NAME = /\w+(?:[-.]\w+)*/g;
const JAVA_STRING = /"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"/g;
const ANNOTATION_VALUE = /@[\w.]+\(\s*(?:(?:value|name)\s*=\s*)?"([\w-]+)"/g;

/** How often a file holds each name. Of Java only the strings count, since the compiler checks the rest. */
export function namesIn(path: string, content: Buffer | null): Map<string, number> {
  const counts = new Map<string, number>();
  if (!content) return counts;
  const text = content.toString();
  const unchecked = isJavaPath(path) ? (text.match(JAVA_STRING) ?? []).join(' ') : text;
  for (const name of unchecked.match(NAME) ?? []) {
    for (const part of new Set([name, ...name.split('.'), ...name.split(/[-.]/)].map(spelling)))
      counts.set(part, (counts.get(part) ?? 0) + 1);
  }
  return counts;
}

/** The names that a Java file's annotations give, as `@JsonProperty("nr_of_pets")` does. */
export function pinnedNamesIn(path: string, content: Buffer | null): Set<string> {
  const values = content && isJavaPath(path) ? [...content.toString().matchAll(ANNOTATION_VALUE)] : [];
  return new Set(values.map(([, name]) => spelling(name!)));
}

/** A declaration's name, and for an accessor also that of its property. */
export function spellingsOf(name: string): string[] {
  const whole = spelling(name);
  return [...new Set([whole, whole.replace(/^(get|is|set) /, '')])];
}

/** The qualified names that a class at this path, and its package, may have: its source folder is not known. */
export function pathSpellings(path: string): string[] {
  const parts = path.replace(/\.java$/, '').split('/');
  return [parts, parts.slice(0, -1)].flatMap((names) =>
    names.slice(0, -1).map((_, from) => spelling(names.slice(from).join('.'))),
  );
}

/** A regular expression, to be matched in any letter case, for the Java names that have this spelling. */
export function javaPattern(name: string): string {
  return `(get|is|set)?${name.replaceAll(' ', '[_.]?')}`;
}

/** A single word, such as `name`, turns up in any file by chance. */
export function isCompound(name: string): boolean {
  return name.includes(' ');
}

function spelling(name: string): string {
  return wordsIn(name).join(' ');
}
