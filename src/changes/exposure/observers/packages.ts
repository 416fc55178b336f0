import { SCANNERS } from '../../../conventions/resources.ts';
import type { Element } from '../../../java/source-file.ts';
import { mentionsOfClass, mentionsOfPackagePart } from '../../../references/mentions/mentions.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';

/** Builds, scanners, loggers and module descriptors, which choose code by where it is. */
export function placeIsNoticed(view: Viewpoint, change: Altered): boolean {
  const { before, after } = change;
  if (has(change, 'sourceSet')) return true;
  if (!before || !after || !has(change, 'place')) return false;
  if (before.kind === 'class') return packagesDiffer(view, before, after);
  return movesItsLogging(view, before, after);
}

const LOGGER = /^_?log(ger)?$/i;

/** Whether code that logs goes to a class whose logger is configured differently. */
export function movesItsLogging(view: Viewpoint, from: Element, to: Element): boolean {
  if (!from.owner || !to.owner || ![from, to].every(({ tokens }) => tokens.some((token) => LOGGER.test(token))))
    return false;
  const isConfigured = (owner: Element): boolean => !mentionsOfClass(view.tree, owner, true).next().done;
  return isConfigured(from.owner) || isConfigured(to.owner) || packagesDiffer(view, from, to);
}

function packagesDiffer(view: Viewpoint, before: Element, after: Element): boolean {
  const [old, current] = [before.file.packageName, after.file.packageName];
  if (old === current) return false;
  if (annotationsOfPackage(view, before) !== annotationsOfPackage(view, after)) return true;
  const [olds, news] = [old, current].map(withParents) as [string[], string[]];
  const differing = [...olds, ...news].filter((each) => olds.includes(each) !== news.includes(each));
  if ([old, current, ...differing].some((name) => name !== '' && view.isPackageMentioned(name))) return true;
  return differing.some((name) => name !== '' && isScanned(view, name));
}

/** By a pattern that holds its last part, or by one of its classes. */
function isScanned({ tree }: Viewpoint, name: string): boolean {
  if (!mentionsOfPackagePart(tree, name.split('.').at(-1)!).next().done) return true;
  const holdsClass = new RegExp(`\\b${name.replace(/[.$]/g, '\\$&')}\\.[A-Z*]`);
  return SCANNERS.flatMap((word) => tree.sources.mentioning(word) ?? []).some(
    ({ source, packageName }) =>
      source.includes('basePackageClasses') && (packageName === name || holdsClass.test(source.toString('latin1'))),
  );
}

/** What a `package-info.java` says, such as `@NonNullApi` or `@XmlSchema`, holds for the classes beside it. */
function annotationsOfPackage({ context }: Viewpoint, element: Element): string {
  const path = element.file.path.replace(/[^/]*$/, 'package-info.java');
  const files = context.programOf(element).sources.mentioning(element.file.packageName) ?? [];
  const line = files
    .find((file) => file.path === path)
    ?.chunks.find(({ declaration }) => declaration.role === 'package');
  const tokens = line?.declaration.tokens ?? [];
  return tokens.slice(0, tokens.lastIndexOf('package')).join(' ');
}

function withParents(name: string): string[] {
  return name.split('.').map((_, end, parts) => parts.slice(0, end + 1).join('.'));
}
