import { fileKind } from '../../builds/file-kinds.ts';
import { declaredType, parametersOf } from '../../java/elements.ts';
import { typeTokens } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Expression, treeOf } from '../../java/tree.ts';
import { typeOf } from '../../java/typing.ts';
import { calleeOf } from '../../references/escapes/callees.ts';
import { withSubclasses } from '../../references/hierarchy.ts';
import { usersOf } from '../../references/users.ts';
import { hasAnnotation, propertiesOf, typeOfProperty } from './properties.ts';
import { isAnnotated } from './public-names.ts';

export type Mapper = 'jackson' | 'gson' | 'serialisation';

export const JSON_MAPPERS: Mapper[] = ['jackson', 'gson'];

const LIBRARIES: [Mapper, RegExp][] = [
  ['jackson', /^(com\.fasterxml\.jackson|tools\.jackson|org\.springframework\.web\.(client|reactive\.function))\b/],
  ['gson', /^com\.google\.gson\b/],
  ['serialisation', /^java\.io\.Object(In|Out)put/],
];
/** How many classes are asked, going from a class to those that hold it. */
const MOST_CLASSES = 40;

/**
 * The mapper that declared types show to write or read the class. A proof must allow for any way that an object could
 * get there; a message may only state what is shown. With `mustWrite`, the body of a request does not count.
 */
export function mapperOf(program: Program, root: Element, sought: readonly Mapper[], mustWrite = false): Mapper | null {
  const classes = new Set(withSubclasses(program, root) ?? [root]);
  for (const declared of classes) {
    const users = [...new Set(usersOf(program, declared)?.map(({ user }) => user))].filter(
      ({ file }) => fileKind(file.path) !== 'test',
    );
    const isBody = mustWrite && users.some((user) => takesAsBody(user, declared.name));
    const mappers = [
      isBody ? null : byAnnotations(declared),
      ...users.flatMap((user) => byUser(program, user, declared, mustWrite)),
    ];
    const found = mappers.find((mapper) => mapper && sought.includes(mapper));
    if (found) return found;
    for (const holder of new Set(users.map((user) => (user.kind === 'class' ? user : user.owner))))
      if (holder && classes.size < MOST_CLASSES && holds(holder, declared)) classes.add(holder);
  }
  return null;
}

/** Whether a handler takes the class as a body that is validated. */
export function isRequestBody(program: Program, declared: Element): boolean {
  return isTakenWith(program, declared, [/^RequestBody$/, /^Valid(ated)?$/]);
}

export function isRequestParameter(program: Program, declared: Element): boolean {
  return isTakenWith(program, declared, [/^(RequestParam|PathVariable|QueryParam|PathParam)$/]);
}

function isTakenWith(program: Program, declared: Element, marks: RegExp[]): boolean {
  return (usersOf(program, declared) ?? []).some(({ user }) => hasParameter(user, declared.name, marks));
}

/** One whose type names the class, and that has an annotation for each mark. */
function hasParameter(method: Element, className: string, marks: RegExp[]): boolean {
  return parametersOf(method).some(
    (parameter) =>
      marks.every((mark) => parameter.annotations.some(({ name }) => mark.test(name))) &&
      typeTokens(method.tokens, parameter).includes(className),
  );
}

function byAnnotations(declared: Element): Mapper | null {
  const holders = [
    declared.header,
    ...declared.header.variables,
    ...declared.members.filter(({ kind }) => kind !== 'class').map(({ header }) => header),
  ];
  const annotations = holders.flatMap((each) => each.annotations.map(({ name }) => name));
  if (annotations.includes('SerializedName')) return 'gson';
  return annotations.some((name) => /^(Json[A-Z]|Serdeable$)/.test(name)) ? 'jackson' : null;
}

function holds(holder: Element, { name }: Element): boolean {
  return propertiesOf(holder).some(
    (property) =>
      typeOfProperty(property).includes(name) &&
      !hasAnnotation(property, 'JsonIgnore', 'Autowired') &&
      (property.readable || !isAnnotated(holder, 'Service', 'Component', 'RestController')),
  );
}

function byUser(program: Program, user: Element, declared: Element, mustWrite: boolean): Mapper[] {
  if (user.kind === 'class') return [];
  if (returnsAsJson(user, declared.name) || (!mustWrite && takesAsBody(user, declared.name))) return ['jackson'];
  const libraries = LIBRARIES.filter(
    ([mapper, pattern]) => mapper === 'serialisation' || user.file.imports.some(({ name }) => pattern.test(name)),
  );
  if (libraries.length === 1 && !user.tokens.includes('writeObject')) return [];
  const isOfClass = (value: Expression): boolean =>
    value.kind === 'classLiteral' || (value.kind === 'new' && value.body)
      ? user.tokens.slice(value.type.start, value.type.end).includes(declared.name)
      : typeOf(program, user, value)?.element === declared;
  return descendants(treeOf(user), 'call').flatMap((call) => {
    const callee = call.arguments.some(isOfClass) ? calleeOf(program, user, call) : null;
    return libraries
      .filter(([, pattern]) => callee?.kind === 'library' && pattern.test(callee.library))
      .map(([mapper]) => mapper);
  });
}

function takesAsBody(method: Element, name: string): boolean {
  return hasParameter(method, name, [/^(Request)?Body$/]);
}

function returnsAsJson(method: Element, name: string): boolean {
  if (!declaredType(method).includes(name) || !method.owner) return false;
  // A plain controller's results are views.
  const isMapped = isAnnotated(
    method,
    'RequestMapping',
    'GetMapping',
    'PostMapping',
    'PutMapping',
    'PatchMapping',
    'DeleteMapping',
  );
  return (
    isAnnotated(method, 'ResponseBody', 'GET', 'POST', 'PUT', 'PATCH', 'DELETE') ||
    (isMapped && isAnnotated(method.owner, 'RestController'))
  );
}
