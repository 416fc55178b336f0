import { qualifiedName } from '../../java/elements.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { isString } from '../../java/tokens.ts';
import { holdsWord } from '../../references/word-filter.ts';
import { memoised } from '../matching/memoised.ts';
import type { Context } from './context.ts';

/** Whether a string or a resource file may refer to an element by the name, or at the place, that it no longer has. */
export function isNamedInData(context: Context, before: Element, after: Element | null): boolean {
  const { name, owner, kind } = before;
  const renamed = name !== after?.name;
  const resources = context.surroundings.resources(name);
  if (!renamed && kind !== 'class') return resources.some(({ text }) => owner && namesIn(text, owner.name));
  // Frameworks name a getter or setter by its property.
  const property = /^(?:get|set|is)([A-Z])(.*)/.exec(kind === 'method' ? name : '');
  const asProperty = property && owner && context.surroundings.resources(property[1]!.toLowerCase() + property[2]);
  if (resources.length > 0 || asProperty?.some(({ text }) => namesIn(text, owner!.name))) return true;
  const outer = renamed ? null : qualifiedName(before).split('.').at(-2);
  const spellings = outer ? ['.', '/', '$'].map((separator) => `${outer}${separator}${name}`) : [name];
  const files = context.after.sources.mentioning(name);
  return !files || files.some((file) => stringsOf(file).some((text) => spellings.some((each) => namesIn(text, each))));
}

const stringsOf = memoised(({ chunks }: SourceFile): string[] => {
  const strings: string[] = [];
  for (const { declaration } of chunks)
    for (const token of declaration.tokens) if (isString(token)) strings.push(token);
  return strings;
});

function namesIn(text: string, name: string): boolean {
  return text.includes(name) && holdsWord(Buffer.from(text, 'latin1'), name);
}
