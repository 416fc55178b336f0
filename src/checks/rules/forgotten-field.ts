import { declaredType, is, isBroken, parametersOf, startLine, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, initialiserOf, nodeAt, treeOf } from '../../java/tree.ts';
import { variableType } from '../../java/typing.ts';
import { accessorsOf } from '../../references/lombok.ts';
import { usesIn } from '../../references/users.ts';
import { list, quoted } from '../../words.ts';
import {
  type Code,
  clears,
  fieldsIn,
  methodsOf,
  reachedFrom,
  type Write,
  warningsFor,
  whole,
  writesIn,
} from '../slips/code.ts';
import { guardsAt, isLazy } from '../slips/guards.ts';
import { failureOf, isTested } from '../slips/null-uses.ts';
import { type CheckInput, defineRule, type WarningFinding } from '../types.ts';

/** A copy or reset must cover all the older fields of its kind, and this many, to be meant for every field. */
const FEWEST_COVERED = 2;
const MOST_FIELDS = 100;
const RESET = /^(reset|clear|recycle)$/;
const COPY = /^(copy|clone|deepCopy|duplicate|toBuilder|newBuilder|mutate)$/;

export const forgottenField = defineRule({
  id: 'forgotten-field',
  title: 'A new field is left out',
  help: 'A constructor, copy or reset that deals with the other fields of the class does not deal with the new one.',
  priority: 2,
  annotatesLowRisk: true,
  run: findWarnings,
});

interface Omission {
  method: Element;
  /** What the method does, after its name. */
  clause: string;
}

function findWarnings({ model, review }: CheckInput): Promise<WarningFinding[]> {
  const program = model.after;
  const fields = review.elements.flatMap(({ index }) => {
    const { before, after } = model.elements[index]!;
    return !before && after?.owner && isState(after) && model.context.other(after.owner) ? after : [];
  });
  return warningsFor(fields.slice(0, MOST_FIELDS), (field) => {
    const older = field.owner!.members.filter((each) => isState(each) && model.context.other(each));
    const writes = methodsOf(field.owner!).flatMap((method) => writesIn(program, method));
    const omissions = [staleCaches, constructors, copies, resets].flatMap((find) =>
      find(program, field, older, writes),
    );
    const first = omissions.find(({ method }) => !dealsWith(program, method, field));
    if (!first) return [];
    return [
      {
        type: 'warning',
        key: titleOf(field),
        message: `${quoted(titleOf(field))} is new, and ${nameOf(first.method)} ${first.clause}.`,
        nextStep: `Set ${quoted(field.name)} there too, unless it is meant to be left out.`,
        places: [
          { path: field.file.path, line: startLine(field) },
          { path: field.file.path, line: startLine(first.method) },
        ],
      },
    ];
  });
}

function isState(element: Element): boolean {
  return element.header.form === 'field' && !is(element, 'static') && !isBroken(element);
}

function isConstructor({ header }: Element): boolean {
  return header.form === 'constructor';
}

function nameOf(method: Element): string {
  return isConstructor(method) ? `the constructor ${quoted(method.signature)}` : quoted(method.name);
}

function mentions({ tokens }: Element, { name }: Element): boolean {
  return [name, ...accessorsOf(name)].some((spelling) => tokens.includes(spelling));
}

function dealsWith(program: Program, method: Element, field: Element): boolean {
  return [method, ...reachedFrom(program, whole(method))].some((each) => mentions(each, field));
}

/** The methods that change a field from which the new one is computed once. */
function staleCaches(program: Program, field: Element, _: Element[], writes: Write[]): Omission[] {
  const own = writes.filter((write) => write.field === field && !clears(write));
  if (own.length !== 1 || !isLazy(own[0]!)) return [];
  const value = { element: own[0]!.element, node: own[0]!.value! };
  const helpers = reachedFrom(program, value);
  const sources = [value, ...helpers.flatMap(returnedValues)].flatMap((code) => fieldsIn(program, code));
  const starting = methodsOf(field.owner!).filter(({ header }) => header.form !== 'method');
  const early = new Set([...helpers, ...starting, ...starting.flatMap((each) => reachedFrom(program, whole(each)))]);
  return writes
    .filter((write) => sources.includes(write.field) && !early.has(write.element) && !isLazy(write))
    .map((write) => ({
      method: write.element,
      clause: `changes ${quoted(write.field.name)}, from which it is computed once, without clearing it`,
    }));
}

function returnedValues(element: Element): Code[] {
  return descendants(treeOf(element), 'return').map((node) => ({ element, node }));
}

/** The constructors that leave null a field that only other constructors set, and that is used without a test. */
function constructors(program: Program, field: Element, _: Element[], writes: Write[]): Omission[] {
  const own = writes.filter((write) => write.field === field);
  if (own.length === 0 || !own.every(({ element }) => isConstructor(element))) return [];
  if (initialiserOf(field) || field.header.annotations.length > 0) return [];
  const uses = methodsOf(field.owner!).flatMap((element) =>
    usesIn(program, element, field).map(({ token }) => ({ element, node: nodeAt(element, token) })),
  );
  const user = uses.find(
    (use) => !isConstructor(use.element) && failureOf(use) === 'dereferences' && guardsAt(use).length === 0,
  );
  if (!user || uses.some(({ node }) => isTested(node))) return [];
  // One that sets nothing is there for a framework, which fills the fields itself.
  return methodsOf(field.owner!)
    .filter((method) => isConstructor(method) && writesIn(program, method).length > 0)
    .map((method) => ({ method, clause: `leaves it null, though ${quoted(user.element.name)} dereferences it` }));
}

/** The copies that leave out a field which callers can set. */
function copies(program: Program, field: Element, older: Element[], writes: Write[]): Omission[] {
  const owner = field.owner!;
  const isGiven = ({ element, value }: Write): boolean =>
    value?.kind === 'name' && parametersOf(element).some(({ name }) => name === value.name);
  const given = new Set(writes.filter(isGiven).map((write) => write.field));
  if (!given.has(field)) return [];
  const settable = older.filter((each) => given.has(each));
  return methodsOf(owner).flatMap((method) => {
    const [source, second] = parametersOf(method);
    const isCopy = isConstructor(method)
      ? source && !second && variableType(program, method, source)?.element === owner
      : !source && COPY.test(method.name) && !passesItself(method);
    const covered = isCopy ? older.filter((each) => mentions(method, each)) : [];
    return coversAll(covered, settable) ? { method, clause: `copies ${namesOf(covered)} without it` } : [];
  });
}

/** `super.clone()` and `new Builder(this)` copy fields that they do not name. */
function passesItself(method: Element): boolean {
  return descendants(treeOf(method), 'this', 'super').some(
    (node) =>
      node.kind === 'super' ||
      (node.parent?.kind !== 'access' && !(node.parent?.kind === 'call' && node.parent.receiver === node)),
  );
}

/** The resets that leave out a field which changes while the object works. */
function resets(program: Program, field: Element, older: Element[], writes: Write[]): Omission[] {
  const methods = methodsOf(field.owner!).filter(
    (method) => RESET.test(method.name) && parametersOf(method).length === 0,
  );
  const isWork = (write: Write): boolean =>
    write.element.header.form === 'method' &&
    !/^(set|with)[A-Z]/.test(write.element.name) &&
    write.element.name !== write.field.name &&
    !isLazy(write);
  const changing = new Set(writes.filter(isWork).map((write) => write.field));
  // An array is a buffer, which a reset keeps and marks as empty.
  if (!changing.has(field) || declaredType(field).includes('[')) return [];
  const state = older.filter((each) => changing.has(each));
  return methods.flatMap((method) => {
    const covered = state.filter((each) => dealsWith(program, method, each));
    return coversAll(covered, state) ? { method, clause: `resets ${namesOf(covered)} without it` } : [];
  });
}

function coversAll(covered: Element[], all: Element[]): boolean {
  return covered.length >= FEWEST_COVERED && all.every((field) => covered.includes(field));
}

function namesOf(fields: Element[]): string {
  return fields.length > FEWEST_COVERED + 1
    ? `${fields.length} other fields`
    : list(fields.map(({ name }) => quoted(name)));
}
