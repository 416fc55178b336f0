import { isManaged } from '../../../conventions/annotations.ts';
import { overrides } from '../../../java/binding.ts';
import { is, membersNamed, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { mayDeclare, OBJECT_SIGNATURES } from '../../../java/jdk.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { variableType } from '../../../java/typing.ts';
import { isVirtual, withSubclasses } from '../../../references/hierarchy.ts';
import type { Context } from '../context.ts';
import { isFixture, isTest } from '../declarations/annotations.ts';

/**
 * Whether every class still runs the same code for a method that was renamed, moved or given other modifiers or
 * parameters. For an extracted or inlined method, one side is null.
 */
export function keepsDispatch(context: Context, before: Element | null, after: Element | null): boolean {
  if (![before, after].some((method) => method && isVirtual(method))) return true;
  const owners = [before?.owner && context.other(before.owner), after?.owner].filter((owner) => !!owner);
  const families = owners.map((owner) => withSubclasses(context.after, owner));
  if (families.includes(null)) return false;
  const classes = new Set(families.flat() as Element[]);
  // A framework calls it in every class that has it, so within one hierarchy none may gain or lose it.
  const called = !!after && classes.size < families.flat().length && isCalledByFramework(after);
  return [...classes].every((current) => runsTheSame(context, current, before, after, called));
}

function runsTheSame(
  context: Context,
  current: Element,
  before: Element | null,
  after: Element | null,
  called: boolean,
): boolean {
  const old = context.other(current);
  if (!old) return true;
  const was = namesakes(context.before, old, (before ?? after)!);
  const now = namesakes(context.after, current, (after ?? before)!);
  const [a, b] = [was, now].map((methods) => methods.map((method) => context.identity(method)).sort());
  const exposed =
    (!!before && belongsTo(context.before, old, before) && mayOverrideForeign(context, current, before)) ||
    (!!after && belongsTo(context.after, current, after) && mayOverrideForeign(context, current, after));
  const own = context.identity((before ?? after)!);
  // A helper may come or go together with its declaration in a supertype.
  const onlyDeclares = (method: Element): boolean =>
    (!before || !after) && is(method, 'abstract') && !context.other(method);
  const alone = [...was, ...now].every((each) => context.identity(each) === own || onlyDeclares(each)) && !exposed;
  if (!before || !after || context.orders.has(after) || isVirtual(before) !== isVirtual(after)) {
    return alone && !(before && is(before, 'abstract'));
  }
  if (before.name !== after.name) return context.pairOf(after)?.moved ? alone : !exposed && a!.join() === b!.join();
  const [ran, runs] = [was, now].map((methods) => methods.find((method) => !is(method, 'abstract')));
  if (ran && runs)
    return context.identity(ran) === context.identity(runs) && staysInPackage(before, after, [...was, ...now]);
  return (!ran && !runs) || is(current, 'abstract') || !(exposed || called);
}

function belongsTo(program: Program, declared: Element, method: Element): boolean {
  return program.hierarchy(declared).known.includes(method.owner!);
}

function isCalledByFramework(method: Element): boolean {
  return isTest(method) || isFixture(method) || isManaged(method);
}

/** The methods of a class and its supertypes that override, or are overridden by, one with this signature. */
function namesakes(program: Program, owner: Element, method: Element): Element[] {
  return program
    .hierarchy(owner)
    .known.flatMap((each) => membersNamed(each, method.name))
    .filter((each) => isVirtual(each) && overrides(each, method));
}

/** Only a public or protected method can override one from another package, as every library's is. */
function mayOverrideForeign(context: Context, owner: Element, method: Element): boolean {
  if (!isVirtual(method) || visibilityOf(method) === 'package' || isTest(method)) return false;
  const { known, foreign } = context.after.hierarchy(owner);
  if (OBJECT_SIGNATURES.has(method.signature)) return true;
  if (!foreign.some((type) => mayDeclare(type, method.name))) return false;
  // What implements an interface's method is public.
  if (visibilityOf(method) === 'protected' && !known.some((each) => extendsForeign(context.after, each))) return false;
  // A library cannot name a class of this repository, except through a type argument.
  const program = context.programOf(method);
  const takesOurs = parametersOf(method).some((parameter) => variableType(program, method, parameter)?.element);
  return !takesOurs || known.some(({ tokens, header }) => tokens.slice(header.token, header.end).includes('<'));
}

function extendsForeign(program: Program, declared: Element): boolean {
  const { form, extended } = declared.header;
  return form !== 'interface' && (form !== 'class' || extended.some((type) => !program.typeAt(declared, type).element));
}

/** A method without an access modifier is overridden only within its package. */
function staysInPackage(before: Element, after: Element, related: readonly Element[]): boolean {
  if (visibilityOf(before) !== 'package' && visibilityOf(after) !== 'package') return true;
  const others = related.filter((method) => method !== before && method !== after);
  return others.every(
    ({ file }) => file.packageName === before.file.packageName && file.packageName === after.file.packageName,
  );
}
