import { LOOKUPS, POINTCUT_MARKERS } from '../../conventions/resources.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import type { Tree } from './mentions.ts';
import { stringsOf } from './occurrences.ts';

/** The text of every pointcut in the tree, and perhaps more. */
export function pointcutsIn({ sources, surroundings }: Tree): string[] {
  const strings = POINTCUT_MARKERS.java
    .flatMap((marker) => (sources.mentioning(marker) ?? []).filter(isForAspects))
    // Advice that has no pattern still counts as a pointcut.
    .flatMap((file) => [{ text: '' }, ...stringsOf(file)]);
  const resources = POINTCUT_MARKERS.resources
    .flatMap((marker) => surroundings.resources(marker))
    .filter(({ path }) => /\.(xml|aj|kt|groovy)$/.test(path) && !path.endsWith('pom.xml'));
  return [...new Set([...strings, ...resources])].map(({ text }) => text);
}

function isForAspects({ source }: SourceFile): boolean {
  return ['org.aspectj', 'org.springframework.aop', 'bindInterceptor'].some((word) => source.includes(word));
}

/** Whether some word of the pointcuts, such as `save*`, matches one of the names and not the other. */
export function tellsApart(pointcuts: readonly string[], one: string, other: string): boolean {
  const globs = new Set(pointcuts.flatMap((text) => asGlob(text).match(/[\w*]+/g) ?? []));
  return [...globs].some((glob) => /\w/.test(glob) && matches(glob, one) !== matches(glob, other));
}

function asGlob(pattern: string): string {
  return pattern.startsWith('".*') ? pattern.replaceAll('.*', '*') : pattern;
}

function matches(glob: string, name: string): boolean {
  const parts = glob.split('*');
  if (parts.length === 1) return glob === name;
  if (!name.startsWith(parts[0]!)) return false;
  let at = parts[0]!.length;
  for (const part of parts.slice(1, -1)) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.slice(at).endsWith(parts.at(-1)!);
}

/** Whether code that looks methods or classes up could put the name together, as in `getMethod("on" + event)`. */
export function mayBeComposed({ sources }: Tree, { kind, name, file: { packageName } }: Element): boolean {
  if (kind !== 'class' && kind !== 'method') return false;
  const files = LOOKUPS[kind].flatMap((call) => sources.mentioning(call) ?? []);
  return files.some((file) =>
    stringsOf(file).some(({ text }) => {
      const part = text.slice(1, -1);
      if (/^[\w.$]*%s[\w$]*$/.test(part) && /\w/.test(part.replace('%s', '')))
        return matches(part.replace('%s', '*'), part.includes('.') ? `${packageName}.${name}` : name);
      // Getters and setters are looked up on objects that are handed over, which is judged apart.
      if (part.length < 2 || /^(get|set|is)$/.test(part)) return false;
      if (kind === 'class' && part.endsWith('.')) return part === `${packageName}.`;
      const starts = name.startsWith(part) && /[A-Z_]/.test(name[part.length] ?? '');
      return starts || (/^[A-Z_]/.test(part) && name.endsWith(part));
    }),
  );
}
