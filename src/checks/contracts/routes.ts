import type { ChangeModel } from '../../changes/model.ts';
import { groupBy } from '../../collections.ts';
import { conventionOf } from '../../conventions/annotations.ts';
import { annotationNamed, annotationValue } from '../../java/annotations.ts';
import { parametersOf } from '../../java/elements.ts';
import type { Annotation, Variable } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { placeName } from '../phrases.ts';

import {
  annotatedStrings,
  becomes,
  code,
  compareNames,
  isAnnotated,
  isHandler,
  named,
  sentence,
  shortList,
} from './public-names.ts';
import { callersOf, formsFollow, linksTo, servesPage } from './route-callers.ts';
import { missingVariables, rulesLeftBehind } from './route-uses.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

const VERB = /^(Get|Post|Put|Patch|Delete|Head)(Mapping)?$/i;
const MOST_SOUGHT = 20;
const PLAIN_VALUE = /^(String|UUID|Integer|int|[lL]ong|[dD]ouble|[bB]oolean)$/;
const REQUEST_PARAMETERS = ['RequestParam', 'QueryParam', 'FormParam', 'QueryValue'];

export function routes(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { before, after } = change;
  // An interface of this shape is as often a client of somebody else's service.
  if ((before ?? after)!.header.form === 'interface') return [];
  const missing = after
    ? after.members.flatMap((each) => (each.kind === 'method' ? missingVariables(model, each) : []))
    : [];
  if (!before) return missing;
  const { renamed, removed } = compareNames(model, change, routesOf);
  const stillServed = renamed.length + removed.length > 0 ? servedElsewhere(model) : new Set<string>();
  const isGone = (route: PublicName): boolean => !stillServed.has(route.name) && !stillServed.has(pathOf(route));
  // Giving a verb to a route that took them all leaves its real requests alone.
  const moved = renamed.filter(({ from, to }) => isGone(from) && pathOf(to) !== from.name);
  const dropped = after && mayInheritRoutes(model, after) ? [] : removed.filter(isGone);
  const found = [...missing, ...(after?.members.flatMap((method) => requestParameters(model, method)) ?? [])];
  if (moved.length + dropped.length === 0) return found;
  // Handlers look alike, so one of another name may as well succeed a second route that is gone.
  const certain = moved.filter(
    ({ from, to }) => from.element.name === to.element.name || !dropped.some((each) => verbOf(each) === verbOf(to)),
  );
  const gone = [...moved.flatMap((each) => (certain.includes(each) ? [] : each.from)), ...dropped];
  const parts = [
    ...(certain.length > 0 ? [becomes('route', certain)] : []),
    ...(gone.length > 0 ? [`${named('route', gone)} gone`] : []),
  ];
  const old = [...moved.map(({ from }) => from), ...dropped];
  const links = old.slice(0, MOST_SOUGHT).flatMap((each) => linksTo(model, pathOf(each), stillServed));
  const isFollowed =
    old.length <= MOST_SOUGHT &&
    links.length === 0 &&
    old.every(({ element }) => servesPage(element)) &&
    certain.every(({ to }) => callersOf(model, pathOf(to)).length > 0);
  const rules = moved[0] ? rulesLeftBehind(model, pathOf(moved[0].from), pathOf(moved[0].to)) : [];
  const message = [
    sentence(parts.join('; ')),
    ...(links.length > 0
      ? [`${shortList(links.map(placeName))} still ${links.length > 1 ? 'use' : 'uses'} the old path.`]
      : []),
    ...(rules.length > 0 ? [`The security rule at ${shortList(rules.map(placeName))} fits only the old path.`] : []),
  ].join(' ');
  const element = moved[0]?.to.element ?? after ?? before;
  return [
    {
      key: `route:${old[0]!.name}`,
      element,
      message,
      nextStep: 'Check its clients and links.',
      isFollowed: isFollowed && rules.length === 0,
      related: [...rules, ...links],
    },
    ...found,
  ];
}

function verbOf({ name }: PublicName): string {
  return name.slice(0, name.indexOf('/'));
}

function pathOf(route: Pick<PublicName, 'name'>): string {
  return route.name.replace(/^\w+ /, '');
}

/** A handler that becomes an override takes its route from the interface, which the build often generates. */
function mayInheritRoutes({ context }: ChangeModel, controller: Element): boolean {
  return controller.members.some((method) => {
    if (!isAnnotated(method, 'Override') || routeAnnotations(method).length > 0) return false;
    const old = context.other(method);
    return old ? routeAnnotations(old).length > 0 : controller.header.implemented.length > 0;
  });
}

/** Routes move between controllers, and up to superclasses. */
function servedElsewhere(model: ChangeModel): Set<string> {
  const classes = model.files.flatMap(({ after }) => after?.classes ?? []);
  const served = classes.flatMap((each) => routesOf(model.after, each, withInheritedHandlers(model.after, each)) ?? []);
  return new Set(served.map(({ name }) => name));
}

function handlersOf({ members }: Element): Element[] {
  return members.filter((each) => each.kind === 'method' && routeAnnotations(each).length > 0);
}

/** An override's route replaces the one that it inherits. */
function withInheritedHandlers(program: Program, declared: Element): Element[] {
  const handlers = program.hierarchy(declared).known.flatMap(handlersOf);
  return [...groupBy(handlers, ({ signature }) => signature).values()].map(([nearest]) => nearest!);
}

/** Such as `GET /owners/{}`: the name of a path's variable means nothing to a client. */
function routesOf(program: Program, declared: Element, handlers = handlersOf(declared)): PublicName[] | null {
  // A controller that implements an interface may have its routes there.
  if (declared.header.implemented.length > 0 && handlers.length === 0) return null;
  const prefixes = handlers.length > 0 ? prefixesOf(program, declared) : [];
  const found: PublicName[] = [];
  for (const element of handlers) {
    const annotations = routeAnnotations(element);
    const paths = pathsOf(
      program,
      element,
      annotations.map(({ name }) => name).filter((name) => !/^[A-Z]+$|^(Produces|Consumes)$/.test(name)),
    );
    if (!prefixes || !paths) return null;
    for (const verb of verbsOf(element, annotations)) {
      for (const path of prefixes.flatMap((prefix) => paths.map((each) => `/${prefix}/${each}`))) {
        const plain = path
          .replace(/(?<!\$)\{(?:[^{}]|\{[^{}]*\})*\}|(?<=\/)\*(?=\/)/g, '{}')
          .replace(/\/+/g, '/')
          .replace(/(?<=.)\/$/, '');
        found.push({ name: `${verb} ${plain}`.trim(), element });
      }
    }
  }
  return found;
}

function routeAnnotations(method: Element): Annotation[] {
  return method.header.annotations.filter((annotation) => conventionOf(method, annotation).route);
}

/** Spring takes the prefix from the nearest class or interface that has one. */
function prefixesOf(program: Program, declared: Element): string[] | null {
  const holder = program.hierarchy(declared).known.find((each) => isAnnotated(each, 'RequestMapping'));
  return pathsOf(program, holder ?? declared, ['RequestMapping', 'Path']);
}

function pathsOf(program: Program, element: Element, names: string[]): string[] | null {
  const isMicronaut =
    element.kind === 'class' && element.file.imports.some(({ name }) => name.startsWith('io.micronaut.http'));
  const paths = annotatedStrings(program, element, element.header.annotations, isMicronaut ? ['Controller'] : names, [
    'value',
    'path',
    'uri',
  ]);
  return paths === null ? null : paths?.length ? paths : [''];
}

/** One empty verb for a handler that takes them all. */
function verbsOf(method: Element, annotations: readonly Annotation[]): string[] {
  const verbs = annotations.flatMap((annotation) => {
    const listed = annotationValue(method, annotation, 'method');
    return listed ? method.tokens.slice(listed.start, listed.end) : [annotation.name];
  });
  const found = verbs.flatMap((word) => VERB.exec(word)?.[1]?.toUpperCase() ?? []);
  return found.length > 0 ? found : [''];
}

function requestParameters(model: ChangeModel, method: Element): ContractChange[] {
  const old = method.kind === 'method' && routeAnnotations(method).length > 0 ? model.context.other(method) : null;
  if (!old || isAnnotated(method, 'Override')) return [];
  const [had, has] = [parametersIn(model.before, old), parametersIn(model.after, method)];
  if (!had || !has) return [];
  const gone = [...had.keys()].filter((name) => !has.has(name));
  const come = [...has.keys()].filter((name) => !had.has(name));
  const required = [...has].filter(([name, isRequired]) => isRequired && had.get(name) !== true).map(([name]) => name);
  const isRenamed =
    gone.length === 1 && come.length === 1 && old.signature.endsWith(method.signature.slice(method.name.length));
  if (!isRenamed && required.length === 0) return [];
  const route = routesOf(model.after, method.owner!)?.find(({ element }) => element === method)?.name ?? method.name;
  const fact = isRenamed
    ? `the request parameter ${code(gone[0]!)} of ${code(route)} becomes ${code(come[0]!)}`
    : `${code(route)} now refuses requests without ${shortList(required.map(code))}`;
  return [
    {
      key: `parameter:${method.name}:${gone[0] ?? required[0]}`,
      element: method,
      message: sentence(fact),
      isFollowed: formsFollow(model, method, route, isRenamed ? come : required),
      nextStep: 'Check its clients and links.',
    },
  ];
}

/** Whether each is required, by name. */
function parametersIn(program: Program, method: Element): Map<string, boolean> | null {
  const found = new Map<string, boolean>();
  for (const parameter of parametersOf(method)) {
    const annotation = annotationNamed(parameter.annotations, ...REQUEST_PARAMETERS);
    const given = annotatedStrings(program, method, parameter.annotations, REQUEST_PARAMETERS, ['value', 'name']);
    if (given === null) return null;
    if (annotation) found.set(given?.[0] ?? parameter.name, isRequired(method, parameter, annotation));
    else if (isBoundByName(method, parameter)) found.set(parameter.name, false);
  }
  return found;
}

/** Spring takes a plain value without an annotation for an optional parameter. */
function isBoundByName(method: Element, { annotations, type }: Variable): boolean {
  return isHandler(method) && annotations.length === 0 && PLAIN_VALUE.test(spell(method.tokens, type));
}

function isRequired(method: Element, parameter: Variable, annotation: Annotation): boolean {
  const { tokens } = method;
  if (annotation.name !== 'RequestParam' || annotationValue(method, annotation, 'defaultValue')) return false;
  if (annotationNamed(parameter.annotations, 'Nullable') || /^(Optional|\w*Map)\b/.test(spell(tokens, parameter.type)))
    return false;
  return spell(tokens, annotationValue(method, annotation, 'required') ?? null) !== 'false';
}
