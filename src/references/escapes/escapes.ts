import { fileKind } from '../../builds/file-kinds.ts';
import { type Convention, UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf, reads } from '../../conventions/annotations.ts';
import { isSerialisable, MAPPERS, MESSAGE_FUNCTIONS, NATIVE_CODE, treatmentBy } from '../../conventions/libraries.ts';
import { propertyOf } from '../../conventions/names.ts';
import { bind } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { declaredType, is, parametersOf, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { descendants, isExpression, type Node, nodeAt, treeOf } from '../../java/tree.ts';
import { typeOf } from '../../java/typing.ts';
import { overriddenBy, overridersOf, withSubclasses } from '../hierarchy.ts';
import { type Destinations, followValue, into } from './flow.ts';
import { followSelf, followType } from './sources.ts';

/** Where something that reads objects by reflection is given one. */
export interface Reader {
  /** A library's class, or an annotation with its `@`. Empty where the trace lost the object. */
  library: string;
  /** Where that happens. */
  element: Element;
  /** It is given the object itself, and not another that holds it. */
  direct: boolean;
}

/** How far a class's objects get beyond the repository's own code. */
export interface Escape {
  reader: Reader | null;
  /** A container creates or runs them. Like `named`, it is not looked for once there is a reader. */
  managed: boolean;
  /** Code reads the class's name, as with `getSimpleName()`. */
  named: boolean;
  /** Code looks something up by the class's package, as with `getResource("logo.png")`. */
  located: boolean;
}

/** A class that takes more steps to trace is used so widely that it counts as read. */
const MOST_STEPS = 1500;

/** Traces a class's objects through variables, calls, containers and the fields of other objects. May throw `Pending`. */
export function escapeOf(program: Program, declared: Element): Escape {
  return program.remember(declared, 'escape', () => new Trace(program, declared)).run();
}

/** The first reader that is of the kind sought, going past all others. `kind` names the question. */
export function findReader(
  program: Program,
  declared: Element,
  kind: string,
  isSought: (reader: Reader) => boolean,
): Reader | null {
  return program.remember(declared, `reader ${kind}`, () => new Trace(program, declared, isSought)).run().reader;
}

/** Keeps its place, so that a step that is pending is the only one that runs again. */
class Trace implements Destinations {
  readonly program: Program;
  readonly classes: Element[] = [];
  readonly #root: Element;
  readonly #isSought: (reader: Reader) => boolean;
  readonly #escape: Escape = { reader: null, managed: false, named: false, located: false };
  readonly #steps: (() => void)[] = [];
  /** The classes whose objects hold one of the root's. They come last, since only a reader of theirs matters. */
  readonly #holders: Element[] = [];
  readonly #seen = new Map<Element, Set<unknown>>();
  #next = 0;
  #indirect = false;

  constructor(program: Program, root: Element, isSought: (reader: Reader) => boolean = () => true) {
    this.#isSought = isSought;
    this.program = program;
    this.#root = root;
    this.#once(root, 'class', () => this.#followClass(root));
  }

  run(): Escape {
    while (!this.#escape.reader) {
      if (this.#steps.length > MOST_STEPS) {
        this.#read(this.#root, '');
        break;
      }
      if (this.#next < this.#steps.length) {
        this.#steps[this.#next]!();
        this.#next++;
      } else {
        const holder = this.#holders.pop();
        if (!holder) break;
        this.#indirect = true;
        this.#once(holder, 'class', () => this.#followClass(holder));
      }
    }
    return this.#escape;
  }

  expression(element: Element, node: Node): void {
    this.#once(element, node, () => followValue(this, element, node));
  }

  local(element: Element, local: Local): void {
    this.#once(element, local, () => {
      for (const use of local.uses) this.expression(element, nodeAt(element, use));
    });
  }

  member(member: Element): void {
    this.#once(member, 'member', () => {
      const related = [member, ...overriddenBy(this.program, member)];
      for (const each of related) this.#annotated(each, each.header.annotations);
      this.#calledByLibrary(member);
      if (is(member, 'native')) this.#read(member, NATIVE_CODE);
      const isState = member.kind === 'field' || (propertyOf(member) !== null && visibilityOf(member) !== 'private');
      if (isState && member.owner && !is(member, 'static')) this.holder(member.owner);
      for (const user of this.#usersOf(member)) this.#once(user, member, () => this.#followUses(user, related));
    });
  }

  parameter(method: Element, index: number | null): void {
    this.#once(method, index ?? 'parameters', () => {
      const last = parametersOf(method).length - 1;
      const chosen = parametersOf(method).filter((_, at) => index === null || at === Math.min(index, last));
      const overriders = overridersOf(this.program, method);
      for (const each of [method, ...overriddenBy(this.program, method)]) {
        const own = parametersOf(each).flatMap((parameter, at) => (at === index ? parameter.annotations : []));
        this.#annotated(each, [...each.header.annotations, ...own]);
      }
      this.#calledByLibrary(method);
      if (is(method, 'native')) this.#read(method, NATIVE_CODE);
      // A proxy implements what no class does, and a lambda may implement an interface's only method.
      if (!overriders || (is(method, 'abstract') && (overriders.length === 0 || isFunctional(method))))
        this.#read(method, '');
      for (const overrider of overriders ?? []) this.parameter(overrider, index);
      for (const { token } of chosen) {
        const local = bodyOf(method).localAt[token];
        if (local) this.local(method, local);
      }
    });
  }

  filled(method: Element, index: number): void {
    this.#once(method, `filled ${index}`, () => {
      for (const user of this.#usersOf(method)) {
        for (const call of user.kind === 'class' ? [] : descendants(treeOf(user), 'call', 'new')) {
          const given = call.name === method.name && call.arguments[index];
          if (given) into(this, user, given);
        }
      }
    });
  }

  holder(owner: Element): void {
    if (this.#isNew(owner, 'holder')) this.#holders.push(owner);
  }

  library(element: Element, library: string, treatment: 'manages' | 'reads'): void {
    if (treatment === 'reads') this.#read(element, library);
    else this.#escape.managed ||= !this.#indirect;
  }

  named(): void {
    this.#escape.named ||= !this.#indirect;
  }

  located(): void {
    this.#escape.located ||= !this.#indirect;
  }

  #followClass(declared: Element): void {
    const heirs = withSubclasses(this.program, declared);
    const hierarchies = (heirs ?? []).map((heir) => this.program.hierarchy(heir));
    const relatives = [...new Set(hierarchies.flatMap(({ known }) => known))];
    // No `new` shows where a bean comes from: it is injected under any of its types.
    const types = heirs?.some((heir) => reads(heir, 'bean')) ? relatives : (heirs ?? []);
    const users = types.map((type) => this.#usersOf(type));
    if (!heirs) this.#read(declared, '');
    for (const type of hierarchies.flatMap(({ foreign }) => foreign)) {
      const treatment = this.#indirect && isSerialisable(type) ? 'reads' : treatmentBy(type);
      if (treatment === 'reads') this.#read(declared, type);
      else if (treatment === 'manages') this.#escape.managed ||= !this.#indirect;
    }
    for (const relative of relatives) {
      for (const { name } of mappingsOn(relative)) this.#read(relative, `@${name}`);
      if (!this.classes.includes(relative)) this.classes.push(relative);
      for (const member of relative.members) {
        const usesSelf = member.tokens.includes('this') || member.tokens.includes('getClass');
        if (member.kind !== 'class' && usesSelf) this.#once(member, 'self', () => followSelf(this, member));
      }
    }
    types.forEach((type, at) => {
      for (const user of users[at]!) this.#once(user, type, () => this.#followType(user, type));
    });
  }

  #followType(user: Element, declared: Element): void {
    const meant = this.program.type(declared.name, user);
    const isAnother = meant.element
      ? meant.element !== declared
      : user.file.imports.some(({ simple }) => simple === declared.name);
    if (!isAnother || declared.owner) followType(this, user, declared.name);
  }

  #followUses(user: Element, members: readonly Element[]): void {
    const { name, kind } = members[0]!;
    const { tokens } = user;
    for (let at = tokens.indexOf(name); at >= 0 && user.kind !== 'class'; at = tokens.indexOf(name, at + 1)) {
      const node = nodeAt(user, at);
      const isCall = node.kind === 'call' || node.kind === 'methodReference';
      if (!isExpression(node) || isCall !== (kind === 'method')) continue;
      const binding = bind(this.program, user, at);
      const meant = binding.kind === 'members' && binding.members.some((each) => members.includes(each));
      if (meant || (binding.kind === 'unknown' && !hasForeignReceiver(this.program, user, node)))
        this.expression(user, node);
    }
  }

  /** The elements that hold the declaration's name. A test counts only if it is the class's own, or maps objects. */
  #usersOf(target: Element): Element[] {
    const files = visibilityOf(target) === 'private' ? [target.file] : this.program.sources.mentioning(target.name);
    if (!files) this.#read(target, '');
    const counts = (file: SourceFile): boolean =>
      !isTest(file) || isTest(this.#root.file) || file.imports.some(({ name }) => MAPPERS.test(name));
    return (files ?? [])
      .filter(counts)
      .flatMap(({ elements }) => elements.filter(({ tokens }) => tokens.includes(target.name)));
  }

  #annotated(member: Element, annotations: readonly Annotation[]): void {
    const inherited = member.kind === 'method' && visibilityOf(member) === 'public' ? member.owner : null;
    const all = [
      ...annotations.map((annotation) => ({ annotation, convention: conventionOf(member, annotation) })),
      ...(inherited?.header.annotations ?? [])
        .map((annotation) => ({ annotation, convention: conventionOf(inherited!, annotation) }))
        .filter(({ convention }) => convention === UNKNOWN),
    ];
    for (const { annotation, convention } of all) {
      const takesMessages = annotation.name === 'Bean' && MESSAGE_FUNCTIONS.has(declaredType(member)[0]!);
      if (convention.maps || takesMessages) this.#read(member, `@${annotation.name}`);
      else if (annotation.name === 'Bean') this.#escape.managed ||= !this.#indirect;
    }
  }

  /** A library calls the methods that override its own, and does what it likes with their values. */
  #calledByLibrary(method: Element): void {
    if (method.header.form !== 'method' || !method.owner || is(method, 'static')) return;
    if (visibilityOf(method) === 'private' || visibilityOf(method) === 'package') return;
    const reader = this.program.hierarchy(method.owner).foreign.find((type) => treatmentBy(type) === 'reads');
    if (reader) this.#read(method, reader);
  }

  #read(element: Element, library: string): void {
    const reader = { library, element, direct: !this.#indirect };
    if (!this.#escape.reader && this.#isSought(reader)) this.#escape.reader = reader;
  }

  #once(element: Element, key: unknown, step: () => void): void {
    if (this.#isNew(element, key)) this.#steps.push(step);
  }

  #isNew(element: Element, key: unknown): boolean {
    const seen = this.#seen.get(element) ?? new Set();
    this.#seen.set(element, seen);
    return !seen.has(key) && seen.add(key).size > 0;
  }
}

function isFunctional({ owner }: Element): boolean {
  const methods = owner?.members.filter((each) => each.kind === 'method' && is(each, 'abstract'));
  return owner?.header.form === 'interface' && methods?.length === 1;
}

function isTest({ path }: SourceFile): boolean {
  return fileKind(path) === 'test';
}

/** The annotations on the class and its fields that have a framework read its objects. */
function mappingsOn(declared: Element): Annotation[] {
  return [declared, ...declared.members.filter(({ kind }) => kind === 'field')].flatMap((each) =>
    each.header.annotations.filter((annotation) => isMapping(conventionOf(each, annotation))),
  );
}

function isMapping({ maps, reads }: Convention): boolean {
  return maps === true && reads.has('fields');
}

function hasForeignReceiver(program: Program, user: Element, node: Node): boolean {
  const type = 'receiver' in node && node.receiver ? typeOf(program, user, node.receiver) : null;
  return type !== null && !type.element;
}
