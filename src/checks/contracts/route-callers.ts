// The application's own templates and scripts that request a route.
import type { ChangeModel } from '../../changes/model.ts';
import { resourceKind } from '../../conventions/resources.ts';
import { declaredType } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { firstIn, offsetsOf, type Text } from '../../references/mentions/occurrences.ts';
import type { Location } from '../types.ts';
import { isAnnotated } from './public-names.ts';

/** A shorter path is found everywhere. */
const SHORTEST_PATH = 4;
/** How far from a path its form's `action` or its request's verb may stand. */
const NEARBY = 80;

/** Whether a handler renders one of Spring's views, and so has no clients but the application's pages. */
export function servesPage(handler: Element): boolean {
  const owner = handler.owner!;
  return (
    isAnnotated(owner, 'Controller') &&
    owner.file.imports.some(({ name }) => name.startsWith('org.springframework.')) &&
    ![owner, handler].some((each) => isAnnotated(each, 'ResponseBody')) &&
    /^(String|ModelAndView|RedirectView)$/.test(declaredType(handler).join(''))
  );
}

export function linksTo(model: ChangeModel, path: string, served: ReadonlySet<string>): Location[] {
  return [...served].some((route) => route.endsWith(path))
    ? []
    : callersOf(model, path).map(({ path, line }) => ({ path, line }));
}

/** `path` has `{}` for a variable, where a caller has a placeholder or joins strings. */
export function callersOf(model: ChangeModel, path: string, nearby = /(?:)/): (Text & { line: number })[] {
  const [prefix, ...rest] = path.split('{}') as [string, ...string[]];
  const word = prefix.replace(/\/$/, '');
  if (word.length < SHORTEST_PATH) return [];
  const escaped = [prefix.slice(word.length), ...rest].map((part) => part.replace(/[^\w/-]/g, '\\$&'));
  const tail = new RegExp(`^${escaped.join('(?:\\$?\\{[^{}/]*\\}|["\']\\s*\\+[^/\\n]*?|\\d+)')}["'\`}?(|)]`);
  const isWhole = (text: string, start: number, length: number): boolean =>
    /["'`{|]/.test(text[start - 1] ?? '') &&
    tail.test(text.slice(start + length, start + length + path.length + NEARBY)) &&
    nearby.test(text.slice(Math.max(0, start - NEARBY), start + length + NEARBY));
  return frontEnd(model, word).flatMap((file) =>
    [...firstIn(file, word, isWhole)].map(({ line }) => ({ ...file, line })),
  );
}

/** Whether a route that now needs these parameters is the pages' own, and the change makes them send each. */
export function formsFollow(model: ChangeModel, handler: Element, route: string, parameters: string[]): boolean {
  const [verb, path = verb!] = route.split(' ');
  const callers = callersOf(model, path, /^(POST|PUT|PATCH|DELETE)$/.test(verb!) ? new RegExp(verb!, 'i') : undefined);
  // Others may call an API that the pages use too.
  if (
    !servesPage(handler) &&
    (callers.length === 0 || /\/(api|rest|v\d+)(\/|$)/.test(path) || isAnnotated(handler.owner!, 'RestController'))
  )
    return false;
  const changed = new Set(model.diff.files.map(({ after }) => after?.path));
  return parameters.every(
    (name) =>
      frontEnd(model, name).some(({ path }) => changed.has(path)) &&
      callers.every(({ text }) => offsetsOf(text, name).length > 0),
  );
}

function frontEnd({ surroundings }: ChangeModel, word: string): Text[] {
  return surroundings
    .resources(word)
    .filter(({ path }) => resourceKind(path) === 'template' || /\.([jt]sx?|vue)$/.test(path));
}
