import { bodyOf, headOf } from '../../java/body.ts';
import { is, parameterNames, parametersOf, qualifiedName } from '../../java/elements.ts';
import type { Local } from '../../java/locals.ts';
import { Program } from '../../java/program.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import type { Surroundings } from '../../references/surroundings.ts';
import type { ElementPair, Matching } from '../matching/types.ts';
import { compareImports, type Differing } from './bindings/import-lists.ts';
import { findAccessors } from './declarations/encapsulation.ts';
import { type Boilerplate, findBoilerplate } from './declarations/lombok.ts';

export type Version = 'before' | 'after';
export const VERSIONS = ['before', 'after'] as const;

/** For each parameter of a method whose list changed, its place in both versions; -1 if the other version lacks it. */
export type ParameterOrder = readonly number[];

/** What every proof about one change shares: both versions of the program, and which element is which. */
export class Context {
  readonly matching: Matching;
  readonly surroundings: Surroundings;
  readonly before: Program;
  readonly after: Program;
  /** The old and new names of everything renamed, moved or given other parameters. Only these need resolving. */
  readonly changedNames = new Set<string>();
  /** The names of static fields that only one version has, which may stand for a literal of the other. */
  readonly constants: ReadonlySet<string>;
  /** For each getter or setter that stands in for a field, that field. */
  readonly accessors: ReadonlyMap<Element, Element>;
  readonly boilerplate: Boilerplate;
  readonly orders = new Map<Element, ParameterOrder>();
  readonly #files = new Map<SourceFile, SourceFile | null>();
  readonly #pairs = new Map<Element, ElementPair>();
  readonly #newFiles = new Set<SourceFile>();
  /** Joins the elements that were pulled up into one, or pushed down from one. */
  readonly #merged = new Map<Element, Element>();
  /** The last answer, since the members of a file are proven one after another. */
  #imports: { before: SourceFile; after: SourceFile; differing: Differing } | undefined;

  constructor(matching: Matching, surroundings: Surroundings) {
    this.matching = matching;
    this.surroundings = surroundings;
    const [old, current] = VERSIONS.map((version) => matching.files.flatMap((pair) => pair[version] ?? []));
    const all = [...old!, ...current!];
    this.before = new Program(surroundings.sources(old!, all, false));
    this.after = new Program(surroundings.sources(current!, all, true));
    for (const { before, after } of matching.files) {
      if (before) this.#files.set(before, after);
      if (after) this.#files.set(after, before);
      if (after) this.#newFiles.add(after);
    }
    for (const pair of matching.pairs) this.#note(pair);
    const fields = [...matching.removed, ...matching.added].filter(
      (each) => each.variable && is(each, 'static') && is(each, 'final'),
    );
    this.accessors = findAccessors(matching);
    this.boilerplate = findBoilerplate(matching, surroundings);
    this.constants = new Set(fields.map(({ name }) => name));
  }

  /** The same element in the other version: itself if its file did not change, null if it has none. */
  other(element: Element): Element | null {
    return this.#files.has(element.file) ? (this.matching.partners.get(element) ?? null) : element;
  }

  /** The version that an element of a changed file belongs to; the new one for any other. */
  programOf({ file }: Element): Program {
    return this.#files.has(file) && !this.#newFiles.has(file) ? this.before : this.after;
  }

  /** The file that git paired with this changed one. */
  otherFile(file: SourceFile): SourceFile | null {
    return this.#files.get(file) ?? null;
  }

  importedDifferently(before: SourceFile, after: SourceFile): Differing {
    if (this.#imports?.before !== before || this.#imports.after !== after)
      this.#imports = { before, after, differing: compareImports(before, after) };
    return this.#imports.differing;
  }

  /** The first listed pair that holds the element, on either side. */
  pairOf(element: Element): ElementPair | undefined {
    return this.#pairs.get(element);
  }

  /** A name for the element that is the same in both versions. */
  identity(element: Element): string {
    const first = this.#first(element);
    const name =
      first.kind === 'class' ? qualifiedName(first) : `${first.owner && qualifiedName(first.owner)}#${first.signature}`;
    return this.#newFiles.has(first.file) ? `new ${name}` : name;
  }

  /** Whether a name is looked up in the same classes and the same file in both versions. */
  inSamePlace({ before, after }: ElementPair): boolean {
    let old = before.owner;
    let current = after.owner;
    for (; old && current; old = old.owner, current = current.owner) if (this.other(old) !== current) return false;
    return !old && !current && this.#files.get(before.file) === after.file;
  }

  #first(element: Element): Element {
    const earlier =
      this.#merged.get(element) ?? (this.#newFiles.has(element.file) && this.matching.partners.get(element));
    return earlier ? this.#first(earlier) : element;
  }

  #note(pair: ElementPair): void {
    const { before, after } = pair;
    if (!this.#pairs.has(before)) this.#pairs.set(before, pair);
    if (!this.#pairs.has(after)) this.#pairs.set(after, pair);
    const one = this.#first(before);
    const other = this.#first(after);
    if (one !== other) this.#merged.set(other, one);
    const reordered = !pair.identical && before.header.form === 'method' && this.#noteOrder(pair);
    if (before.header.form !== 'constructor' && (reordered || pair.moved || before.name !== after.name)) {
      this.changedNames.add(before.name).add(after.name);
    }
    if (before.header.typeParameters.length + after.header.typeParameters.length === 0) return;
    const [old, current] = [before, after].map(typeVariables);
    if (old!.join() !== current!.join()) for (const name of [...old!, ...current!]) this.changedNames.add(name);
  }

  #noteOrder({ before, after, variables }: ElementPair): boolean {
    if (parameterNames(before) === parameterNames(after)) return false;
    const [old, current] = [before, after].map(parametersOf);
    const oldLocals = parameterLocals(before);
    const places = parameterLocals(after).map((local, i) => {
      const namesake = old!.findIndex(({ name }) => name === local.name);
      if (namesake >= 0) return namesake;
      const place = old!.length === current!.length ? i : oldLocals.findIndex((each) => variables.get(each) === local);
      return current!.some(({ name }) => name === old![place]?.name) ? -1 : place;
    });
    if (old!.length === current!.length && places.every((place, i) => place === i)) return false;
    this.orders.set(after, places);
    this.orders.set(
      before,
      old!.map((_, i) => (places.includes(i) ? i : -1)),
    );
    return true;
  }
}

export function parameterLocals(element: Element): Local[] {
  const head = headOf(element);
  return bodyOf(element).locals.filter(({ role, statement }) => role === 'parameter' && statement === head);
}

export function typeVariables({ tokens, header }: Element): string[] {
  return header.typeParameters.map(({ start }) => tokens[start]!);
}
