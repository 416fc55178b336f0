import { reads } from '../../conventions/annotations.ts';
import { isSerialisable, NATIVE_CODE, OWN_CLASS_METHODS, treatmentBy } from '../../conventions/libraries.ts';
import { propertyOf } from '../../conventions/names.ts';
import { bodyOf } from '../../java/body.ts';
import { is, parametersOf, visibilityOf } from '../../java/elements.ts';
import type { Local } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, nodeAt, treeOf } from '../../java/tree.ts';
import { overriddenBy, overridersOf, withSubclasses } from '../hierarchy.ts';
import type { Destinations } from './destinations.ts';
import { followValue } from './flow.ts';
import { followAnnotations, followOverride, isFunctional, mappingsOn } from './frameworks.ts';
import { followSelf, followType } from './sources.ts';
import { followContainer } from './stores.ts';
import type { Escape, Reader } from './types.ts';
import { followUses, usersOf } from './uses.ts';

/** A class that takes more steps to trace is used so widely that it counts as read. */
const MOST_STEPS = 400;

/** Traces a class's objects through variables, calls, containers and the fields of other objects. May throw `Pending`. */
export function escapeOf(program: Program, declared: Element): Escape {
  return traceOf(program, declared).toFirstReader();
}

/** Whether a reader that is sought is given the object itself, within the steps that a trace may take. */
export function hasDirectReader(program: Program, declared: Element, isSought: (reader: Reader) => boolean): boolean {
  return traceOf(program, declared).toDirectReader(isSought);
}

function traceOf(program: Program, declared: Element): Trace {
  return program.remember(declared, 'trace', () => new Trace(program, declared));
}

/** Keeps its place, so that a pending step is the only one that runs again, and each question goes on from the last. */
class Trace implements Destinations {
  readonly program: Program;
  readonly classes: Element[] = [];
  readonly #root: Element;
  readonly #directReaders: Reader[] = [];
  readonly #escape: Escape = {
    reader: null,
    managed: false,
    named: false,
    located: false,
    made: false,
    shared: false,
    givers: new Set(),
  };
  readonly #steps: (() => void)[] = [];
  /** The classes whose objects hold one of the root's. They come last, since only a reader of theirs matters. */
  readonly #holders: Element[] = [];
  readonly #seen = new Map<Element, Set<unknown>>();
  #next = 0;
  #indirect = false;

  constructor(program: Program, root: Element) {
    this.program = program;
    this.#root = root;
    this.#once(root, 'class', () => this.#followClass(root));
  }

  toFirstReader(): Escape {
    while (!this.#escape.reader) {
      if (this.#step()) continue;
      const holder = this.#holders.pop();
      if (!holder) break;
      this.#indirect = true;
      this.#once(holder, 'class', () => this.#followClass(holder));
    }
    return this.#escape;
  }

  toDirectReader(isSought: (reader: Reader) => boolean): boolean {
    for (let seen = 0; ; ) {
      while (seen < this.#directReaders.length) if (isSought(this.#directReaders[seen++]!)) return true;
      if (this.#indirect || !this.#step()) return false;
    }
  }

  /** False when no step is left, or none may be taken. */
  #step(): boolean {
    if (this.#next === this.#steps.length) return false;
    if (this.#next === MOST_STEPS) {
      this.#escape.reader ??= { library: '', element: this.#root };
      return false;
    }
    this.#steps[this.#next]!();
    this.#next++;
    return true;
  }

  expression(element: Element, node: Node): void {
    const { parent } = node;
    const stays = parent?.kind === 'variable' || (parent && 'receiver' in parent && parent.receiver === node);
    this.#escape.made ||= node.kind === 'new';
    this.#escape.shared ||= !stays;
    this.#once(element, node, () => followValue(this, element, node));
  }

  local(element: Element, local: Local): void {
    this.#once(element, local, () => {
      for (const use of local.uses) this.expression(element, nodeAt(element, use));
    });
  }

  member(member: Element): void {
    this.#escape.shared = true;
    this.#once(member, 'member', () => {
      const related = [member, ...overriddenBy(this.program, member)];
      for (const each of related) followAnnotations(this, each, each.header.annotations);
      followOverride(this, member);
      if (is(member, 'native')) this.#read(member, NATIVE_CODE);
      // A generator or a proxy makes the results of what no class implements.
      if (member.kind === 'method' && is(member, 'abstract') && !overridersOf(this.program, member)?.length)
        this.#read(member, '');
      if (member.kind === 'method' && visibilityOf(member) === 'public') this.#escape.givers.add(member);
      const isState = member.kind === 'field' || (propertyOf(member) !== null && visibilityOf(member) !== 'private');
      if (isState && member.owner && !is(member, 'static')) this.holder(member.owner);
      for (const user of this.#usersOf(member)) this.#once(user, member, () => followUses(this, user, related));
    });
  }

  parameter(method: Element, index: number | null): void {
    this.#once(method, index ?? 'parameters', () => {
      const last = parametersOf(method).length - 1;
      const chosen = parametersOf(method).filter((_, at) => index === null || at === Math.min(index, last));
      const overriders = overridersOf(this.program, method);
      for (const each of [method, ...overriddenBy(this.program, method)]) {
        const own = parametersOf(each).flatMap((parameter, at) => (at === index ? parameter.annotations : []));
        followAnnotations(this, each, [...each.header.annotations, ...own]);
      }
      followOverride(this, method);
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
          if (given) this.container(user, given);
        }
      }
    });
  }

  container(element: Element, node: Node): void {
    this.#once(element, `container ${node.kind} ${node.start} ${node.end}`, () => followContainer(this, element, node));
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
        const usesSelf =
          member.tokens.includes('this') || OWN_CLASS_METHODS.some((name) => member.tokens.includes(name));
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

  #usersOf(target: Element): Element[] {
    const users = usersOf(this.program, target, this.#root);
    if (!users) this.#read(target, '');
    return users ?? [];
  }

  #read(element: Element, library: string): void {
    this.#escape.reader ??= { library, element };
    if (!this.#indirect) this.#directReaders.push({ library, element });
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
