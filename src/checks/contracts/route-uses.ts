// What names a route from elsewhere: security rules, and a handler's own parameters.

import type { ChangeModel } from '../../changes/model.ts';
import { annotationNamed, annotationValue } from '../../java/annotations.ts';
import { lineOf, parametersOf, supertypeNames, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { isString, spell } from '../../java/tokens.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { quoted } from '../../words.ts';
import type { Location } from '../types.ts';
import { annotatedStrings, code, isHandler } from './public-names.ts';
import { declarationsNear } from './texts.ts';
import type { ContractChange } from './types.ts';

const MATCHERS = ['requestMatchers', 'antMatchers', 'mvcMatchers', 'pathMatchers'];

/** Spring Security's rules whose pattern fits the old path, and none of whose patterns fits the new one. */
export function rulesLeftBehind({ after }: ChangeModel, from: string, to: string): Location[] {
  return MATCHERS.flatMap((name) => declarationsNear(after, name))
    .filter(({ tokens }) => MATCHERS.some((name) => tokens.includes(name)))
    .flatMap((element) => {
      const patterns = descendants(treeOf(element), 'call')
        .flatMap((call) => (MATCHERS.includes(call.name) ? call.arguments : []))
        .flatMap((node) => (node.kind === 'literal' && isString(node.text) && node.text !== '"/**"' ? node : []));
      const old = patterns.find(({ text }) => fits(text.slice(1, -1), from));
      const isCovered = patterns.some(({ text }) => fits(text.slice(1, -1), to));
      return old && !isCovered ? { path: element.file.path, line: lineOf(element, old.start) } : [];
    });
}

function fits(pattern: string, path: string): boolean {
  const [wanted, given] = [pattern.split('/'), path.split('/')];
  const open = wanted.indexOf('**');
  const fixed = open < 0 ? wanted : wanted.slice(0, open);
  const isLongEnough = open < 0 ? given.length === fixed.length : given.length >= fixed.length;
  return isLongEnough && fixed.every((part, at) => part === given[at] || /^(\*|\{.*\})$/.test(part));
}

/** A `@PathVariable` that the handler's path does not have, which fails every request. */
export function missingVariables(model: ChangeModel, handler: Element): ContractChange[] {
  const old = model.context.other(handler);
  const known = old ? unbound(model.before, old) : [];
  return unbound(model.after, handler)
    .filter((name) => !known.includes(name))
    .map((name) => ({
      key: `path-variable:${handler.name}:${name}`,
      element: handler,
      message: `${quoted(titleOf(handler))} takes the path variable ${code(name)}, and its path has no ${code(`{${name}}`)}.`,
      nextStep: 'Give both one name, or every request fails.',
    }));
}

function unbound(program: Program, handler: Element): string[] {
  const owner = handler.owner!;
  const variables = parametersOf(handler).filter(({ annotations }) => annotationNamed(annotations, 'PathVariable'));
  // A supertype may give a part of the path.
  if (variables.length === 0 || supertypeNames(owner).length > 0) return [];
  const paths = [owner, handler].map((each) => {
    const names = each.header.annotations.map(({ name }) => name).filter((name) => name.endsWith('Mapping'));
    return annotatedStrings(program, each, each.header.annotations, names, ['value', 'path']);
  });
  const text = paths.flat().join();
  if (paths.includes(null) || text.includes('${') || !isHandler(handler)) return [];
  return variables.flatMap(({ name: own, annotations, type }) => {
    const given = annotatedStrings(program, handler, annotations, ['PathVariable'], ['value', 'name']);
    const isOptional = annotationValue(handler, annotationNamed(annotations, 'PathVariable')!, 'required');
    if (given === null || isOptional || /^(Optional|Map)\b/.test(spell(handler.tokens, type))) return [];
    const name = given?.[0] ?? own;
    return [`{${name}}`, `{${name}:`, `{*${name}}`].some((each) => text.includes(each)) ? [] : name;
  });
}
