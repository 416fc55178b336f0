import { propertyOf } from '../../conventions/names.ts';
import { overrides } from '../../java/binding.ts';
import { hasBody, is, membersNamed, parametersOf, visibilityOf } from '../../java/elements.ts';
import { isCreated } from '../../java/names.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { withSubclasses } from '../../references/hierarchy.ts';
import type { Altered } from './alterations.ts';
import type { Viewpoint } from './viewpoint.ts';

/** JAXB pairs accessors class by class, and Jackson can be told to go by an object's declared type. */
const GO_BY_CLASS = [
  'XmlRootElement',
  'XmlType',
  'JAXB',
  'JAXBContext',
  'WebService',
  'USE_STATIC_TYPING',
  'writerFor',
  'forType',
  'Typing',
];

/**
 * Whether a method moved up or down its hierarchy, and every object that had it still has it and no other does. A
 * library that asks an object for its methods then gets the same answer.
 */
export function staysWithItsObjects(view: Viewpoint, { before, after }: Altered): boolean {
  const { context, tree } = view;
  if (!before?.owner || !after?.owner || ![before, after].every(isOnObjects)) return false;
  const home = context.other(before.owner);
  const [upper, lower] = home && inherits(context.after, home, after.owner) ? [after.owner, home] : [home, after.owner];
  if (!upper || !lower || !inherits(context.after, lower, upper)) return false;
  // Reflection cannot call a public method through a class that is not public, nor inherit across packages without access.
  if (visibilityOf(before.owner) !== visibilityOf(after.owner)) return false;
  if (visibilityOf(after) === 'package' && before.file.packageName !== after.file.packageName) return false;
  if (propertyOf(after) && GO_BY_CLASS.some((word) => tree.sources.mentioning(word)?.length !== 0)) return false;

  const heirs = withSubclasses(context.after, upper);
  const keepsIt = (current: Element): boolean => {
    const old = context.other(current);
    if (!old || offers(context.before, old, before) === offers(context.after, current, after)) return true;
    return [old, current].every((each) => hasNoObjects(each, after)) && !isUsedAsItself(view, current);
  };
  if (!heirs?.every(keepsIt)) return false;
  // A getter without a field is written among those of its class, so any other on its way must move with it.
  const passed = heirs.filter((each) => inherits(context.after, lower, each));
  const getters = passed
    .flatMap((each) => context.other(each)?.members ?? [])
    .filter((each) => isComputed(context.before, each));
  return (
    !getters.includes(before) ||
    getters.every((each) => each.owner === before.owner && context.other(each)?.owner === after.owner)
  );
}

function isOnObjects(member: Element): boolean {
  return member.header.form === 'method' && !is(member, 'static');
}

function inherits(program: Program, heir: Element, ancestor: Element): boolean {
  return program.hierarchy(heir).known.includes(ancestor);
}

function offers(program: Program, declared: Element, method: Element): boolean {
  return program
    .hierarchy(declared)
    .known.some((each) => membersNamed(each, method.name).some((own) => isOnObjects(own) && overrides(own, method)));
}

/** A lambda is an object of its interface, and has the default methods. */
function hasNoObjects(declared: Element, method: Element): boolean {
  return declared.header.form === 'interface' ? !hasBody(method) : is(declared, 'abstract');
}

/** Whether code extends the class inside a method, or hands the class itself to something. */
function isUsedAsItself({ tree }: Viewpoint, { name }: Element): boolean {
  const uses = (element: Element): boolean =>
    element.tokens.some(
      (token, at, tokens) =>
        token === name &&
        (tokens[at + 2] === 'class' || isCreated(tokens, at) || (element.kind !== 'class' && tokens.includes('class'))),
    );
  return tree.sources.mentioning(name)?.some(({ elements }) => elements.some(uses)) ?? true;
}

function isComputed(program: Program, method: Element): boolean {
  const property = visibilityOf(method) === 'public' && parametersOf(method).length === 0 && propertyOf(method);
  if (!property) return false;
  const holds = (declared: Element): boolean =>
    membersNamed(declared, property).some((each) => each.kind === 'field' && !is(each, 'static'));
  return !program.hierarchy(method.owner!).known.some(holds);
}
