import { is } from '../../../java/elements.ts';
import { hasArguments, isReferredTo } from '../../../java/invocations.ts';
import { qualifierWord } from '../../../java/names.ts';
import type { Program } from '../../../java/program.ts';
import type { Element, SourceFile } from '../../../java/source-file.ts';
import { isName } from '../../../java/tokens.ts';
import { variableType } from '../../../java/typing.ts';
import type { ElementPair, Extraction } from '../../matching/types.ts';
import { type Context, parameterLocals, type Version } from '../context.ts';
import { isReassigned } from '../evaluation/stability.ts';
import { type Frame, slotOf, slotTerm } from './normal-form.ts';

const NO_NAMES: ReadonlySet<string> = new Set();

export function plainFrame(context: Context, version: Version, element: Element): Frame {
  const program = context[version];
  return {
    context,
    program,
    element,
    names: NO_NAMES,
    resolve: 'changed',
    self: null,
    sameSuppliers: false,
    strange: false,
    receiver: null,
    slots: new Map(),
  };
}

/** Decides how much of a pair must be resolved: most names are spelled alike in the same place, and so mean the same. */
export function framesFor(
  context: Context,
  pair: ElementPair,
  extractions: readonly Extraction[],
): Record<Version, Frame> {
  const { before, after } = pair;
  const frames = { before: plainFrame(context, 'before', before), after: plainFrame(context, 'after', after) };
  const helpers = (direction: Extraction['direction']): Element[] =>
    extractions.filter((each) => each.direction === direction).map(({ helper }) => helper);
  const elsewhere = [
    ...helpers('inline').filter((helper) => runsElsewhere(helper, before)),
    ...helpers('extract').filter((helper) => runsElsewhere(helper, after)),
  ];
  const imports = context.importedDifferently(before.file, after.file);
  const stays = context.inSamePlace(pair) && elsewhere.length === 0 && imports !== 'all';
  if (stays) {
    frames.before.names = qualifiedDifferently([before, ...helpers('inline')], [after, ...helpers('extract')], imports);
    frames.after.names = frames.before.names;
  } else {
    const sameSuppliers = [after, ...elsewhere].every(
      ({ file }) => nestedSuppliers(before.file, file) && nestedSuppliers(after.file, file),
    );
    for (const frame of [frames.before, frames.after]) {
      frame.resolve = elsewhere.length > 0 ? 'deep' : 'free';
      frame.sameSuppliers = sameSuppliers;
    }
  }
  if (pair.moved && before.kind !== 'class') relate(context, frames, before.owner, after.owner);
  else if (elsewhere.length > 0) [frames.before.self, frames.after.self] = [before.owner, after.owner];
  return frames;
}

/** Whether the helper belongs to another class than its host, or is called on another object. */
export function runsElsewhere({ name, owner }: Element, host: Element): boolean {
  const { tokens } = host;
  const hasReceiver = (at: number): boolean =>
    (qualifierWord(tokens, at) ?? 'this') !== 'this' && hasArguments(tokens, at);
  return owner !== host.owner || tokens.some((token, at) => token === name && hasReceiver(at));
}

function relate(context: Context, frames: Record<Version, Frame>, from: Element | null, to: Element | null): void {
  const [oldTo, newFrom] = [to && context.other(to), from && context.other(from)];
  if (inherits(context.after, newFrom, to)) [frames.before.self, frames.after.self] = [from, newFrom];
  else if (inherits(context.after, to, newFrom)) [frames.before.self, frames.after.self] = [oldTo, to];
  else {
    [frames.before.strange, frames.after.strange] = [true, true];
    passSelf(frames.before, frames.after);
    passSelf(frames.after, frames.before);
  }
}

/** The classic move: what is `this` in one version is a parameter in the other. */
function passSelf(method: Frame, other: Frame): void {
  const { context, element } = method;
  const order = context.orders.get(other.element);
  if (!order || !element.owner || is(element, 'static') || element.tokens.includes('super')) return;
  const candidates = parameterLocals(other.element).filter((local, i) => {
    const type = order[i] === -1 ? variableType(other.program, other.element, local)?.element : null;
    return type && context.identity(type) === context.identity(element.owner!);
  });
  if (candidates.length !== 1) return;
  const slot = slotOf(other, candidates[0]!);
  if (isReassigned(slot)) return;
  slot.place = method.program === context.before ? OLD_SELF : NEW_SELF;
  method.receiver = slotTerm({ ...slot, frame: other });
  [method.resolve, other.resolve] = ['deep', 'deep'];
}

const [OLD_SELF, NEW_SELF] = [-2, -3];

/** Whether all the on-demand imports of one of the files are also the other's. */
export function nestedSuppliers(one: SourceFile, other: SourceFile): boolean {
  const [a, b] = [one, other].map(({ imports }) =>
    imports.filter(({ simple, isStatic }) => simple === '*' && !isStatic).map(({ name }) => name),
  );
  return a!.every((name) => b!.includes(name)) || b!.every((name) => a!.includes(name));
}

function inherits(program: Program, heir: Element | null, ancestor: Element | null): boolean {
  return heir !== null && ancestor !== null && program.hierarchy(heir).known.includes(ancestor);
}

/** Of the names that both sides use: those imported differently, and those that gained or lost a qualifier. */
function qualifiedDifferently(before: Element[], after: Element[], imported: ReadonlySet<string>): ReadonlySet<string> {
  const suspects = new Set(imported);
  for (const { tokens } of [...before, ...after]) {
    for (let at = 1; at < tokens.length; at++)
      if (formAt(tokens, at) === BY_CLASS && isName(tokens[at])) suspects.add(tokens[at]!);
  }
  if (suspects.size === 0) return NO_NAMES;
  const current = formsOf(after, suspects);
  const names = new Set<string>();
  formsOf(before, suspects).forEach((forms, name) => {
    const others = current.get(name);
    if (others && (imported.has(name) || forms !== others)) names.add(name);
  });
  return names;
}

const [BY_VARIABLE, BARE, BY_CLASS] = [0, 1, 2];

function formAt(tokens: readonly string[], at: number): number {
  const qualifier = qualifierWord(tokens, at);
  if (qualifier === null || isReferredTo(tokens, at)) return BARE;
  // A capital on either side of the dot marks a class; after a variable the name follows its receiver anyway.
  return tokens[at]!.charCodeAt(0) > 90 && qualifier.charCodeAt(0) > 90 ? BY_VARIABLE : BY_CLASS;
}

function formsOf(elements: Element[], names: ReadonlySet<string>): Map<string, number> {
  const forms = new Map<string, number>();
  for (const { tokens } of elements) {
    for (let at = 0; at < tokens.length; at++) {
      const form = names.has(tokens[at]!) ? formAt(tokens, at) : BY_VARIABLE;
      if (form !== BY_VARIABLE) forms.set(tokens[at]!, (forms.get(tokens[at]!) ?? 0) | form);
    }
  }
  return forms;
}
