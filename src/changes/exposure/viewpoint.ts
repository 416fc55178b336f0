import { fileKind } from '../../builds/file-kinds.ts';
import { type Facet, UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf, reads } from '../../conventions/annotations.ts';
import { MAPPER_MARKERS, mayCallAnyMethod, PROXY_FACTORIES, treatmentBy } from '../../conventions/libraries.ts';
import { isShapedLikeData, propertyOf } from '../../conventions/names.ts';
import { CALLING_CONFIGURATION, resourceKind } from '../../conventions/resources.ts';
import { declaredType, qualifiedName } from '../../java/elements.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { escapeOf, hasDirectReader } from '../../references/escapes/escapes.ts';
import type { Escape, Reader } from '../../references/escapes/types.ts';
import { overriddenBy, overridersOf } from '../../references/hierarchy.ts';
import { mentionsOfClass, mentionsOfPackage, type Tree } from '../../references/mentions/mentions.ts';
import { pointcutsIn } from '../../references/mentions/patterns.ts';
import { holdsWord } from '../../references/word-filter.ts';
import type { Context } from '../purity/context.ts';
import { type Family, familyOf } from './family.ts';

/** How a change's classes look from outside Java. Every answer may throw `Pending`. */
export class Viewpoint {
  readonly context: Context;
  readonly tree: Tree;
  readonly #packages = new Map<string, boolean>();
  #pointcuts: string[] | undefined;

  constructor(context: Context) {
    this.context = context;
    this.tree = { surroundings: context.surroundings, sources: context.after.sources };
  }

  get pointcuts(): string[] {
    this.#pointcuts ??= pointcutsIn(this.tree);
    return this.#pointcuts;
  }

  isPackageMentioned(name: string): boolean {
    if (!this.#packages.has(name)) this.#packages.set(name, !mentionsOfPackage(this.tree, name).next().done);
    return this.#packages.get(name)!;
  }

  familyOf(declared: Element): Family {
    const program = this.context.programOf(declared);
    return program.remember(declared, 'family', () => familyOf(program, declared));
  }

  /** Whether annotations on the member's class, or on that class's relatives, read the facet. */
  classReads({ owner }: Element, facet: Facet): boolean {
    return owner !== null && this.familyOf(owner).facets.has(facet);
  }

  /** The methods that override the method, or that it overrides. */
  overriding(method: Element): Element[] {
    const program = this.context.programOf(method);
    return [...overriddenBy(program, method), ...(overridersOf(program, method) ?? [])];
  }

  escapeOf(declared: Element): Escape {
    return escapeOf(this.context.programOf(declared), declared);
  }

  /** Whether a library that reads classes by reflection may be given the class or one of its objects. */
  isRead(declared: Element | null): boolean {
    if (!declared) return false;
    return this.context.programOf(declared).remember(declared, 'read', () => {
      const isConfigured = (heir: Element): boolean => !mentionsOfClass(this.tree, heir, true).next().done;
      return (
        this.familyOf(declared).heirs.some(isConfigured) ||
        this.escapeOf(declared).reader !== null ||
        this.#isGivenOut(declared) ||
        this.#isLikelyData(declared)
      );
    });
  }

  /** The trace sees only Java, so it ends at a method that something else may call. */
  #isGivenOut(declared: Element): boolean {
    const givers = [...this.escapeOf(declared).givers];
    const isCalledElsewhere = ({ name, owner }: Element): boolean =>
      this.tree.surroundings.resources(name).some(({ path, text }) => {
        const kind = resourceKind(path, text);
        return kind === 'code' ? text.includes(owner!.name) : kind === 'template' && text.includes(`.${name}(`);
      });
    return givers.some(
      (giver) =>
        giver.owner &&
        (isCalledElsewhere(giver) ||
          (!propertyOf(giver) &&
            giver.owner !== declared &&
            (this.classReads(giver, 'members') || this.isCalledByName(giver.owner)))),
    );
  }

  /** No trace sees every path, and where a program has a mapper, a class of properties is most likely for it. */
  #isLikelyData(declared: Element): boolean {
    const { made, shared } = this.escapeOf(declared);
    if ((made && !shared) || !isShapedLikeData(declared) || this.familyOf(declared).facets.has('bean')) return false;
    const isProduction = ({ path }: SourceFile): boolean => fileKind(path) === 'production';
    return MAPPER_MARKERS.some((word) => this.tree.sources.mentioning(word)?.some(isProduction) ?? true);
  }

  /** Whether the class or one of its objects is itself given to a library that is sought. */
  isGivenTo(declared: Element | null, isSought: (library: string) => boolean): boolean {
    // A library that only supplies a supertype calls what that declares.
    const counts = ({ library, element }: Reader): boolean => element.kind !== 'class' && isSought(library);
    return declared !== null && hasDirectReader(this.context.programOf(declared), declared, counts);
  }

  /** Whether a library may choose among the class's public methods by their names. */
  isCalledByName(declared: Element | null): boolean {
    if (!declared) return false;
    return this.context
      .programOf(declared)
      .remember(declared, 'called', () => isLentOut(this.tree, declared) || this.isGivenTo(declared, mayCallAnyMethod));
  }

  /** Whether any framework may create the class's objects or call them. */
  isHandedOver(declared: Element | null): boolean {
    if (!declared) return false;
    return this.familyOf(declared).facets.has('bean') || this.isRead(declared) || this.escapeOf(declared).managed;
  }

  isProxied(declared: Element | null): boolean {
    if (!declared) return false;
    const { facets, heirs } = this.familyOf(declared);
    if (facets.has('proxy') || (this.pointcuts.length > 0 && this.isHandedOver(declared))) return true;
    const { sources } = this.tree;
    const isWrapped = ({ name }: Element): boolean =>
      PROXYING_ANNOTATIONS.flatMap((word) => sources.mentioning(word) ?? []).some(({ elements }) =>
        elements.some((each) => asksForProxy(each, name)),
      );
    if (heirs.some(isWrapped)) return true;
    return PROXY_FACTORIES.some((word) => sources.mentioning(word)?.length !== 0) && this.isCalledByName(declared);
  }

  /** Whether an interface, or one that extends it, extends a framework's, as Spring Data's repositories do. */
  extendsFramework(declared: Element): boolean {
    const program = this.context.programOf(declared);
    return this.familyOf(declared).heirs.some(
      (heir) =>
        heir.header.form === 'interface' &&
        (reads(heir, 'members') || program.hierarchy(heir).foreign.some((type) => treatmentBy(type) === 'reads')),
    );
  }

  /** Whether a framework may make up an interface's objects from its declarations. */
  isImplementedOutside(declared: Element): boolean {
    if (this.extendsFramework(declared)) return true;
    const implemented = this.familyOf(declared).heirs.some(({ header }) => header.form !== 'interface');
    return implemented ? this.isProxiedByHand(declared) || this.isCalledByName(declared) : this.isRead(declared);
  }

  /** Whether code that names the interface makes a `java.lang.reflect.Proxy`. */
  isProxiedByHand({ name }: Element): boolean {
    const files = this.tree.sources.mentioning('newProxyInstance') ?? [];
    return files.some(({ source }) => holdsWord(source, name));
  }
}

/** Configuration, or an unknown annotation such as MapStruct's `@Mapper(uses = …)`, offers the class's methods to a framework. */
function isLentOut({ surroundings, sources }: Tree, declared: Element): boolean {
  const { name } = declared;
  const configures = ({ text }: { text: string }): boolean =>
    text.includes(qualifiedName(declared)) && CALLING_CONFIGURATION.test(text);
  if (surroundings.resources(name).some(configures)) return true;
  const offers = (user: Element): boolean =>
    user.header.annotations.some(
      (each) =>
        user.tokens.slice(each.start, each.end).some((token, at, all) => token === name && all[at + 2] === 'class') &&
        conventionOf(user, each) === UNKNOWN,
    );
  return (sources.mentioning(name) ?? []).some(({ classes }) => classes.some(offers));
}

const PROXYING_ANNOTATIONS = ['Bean', 'Produces', 'Lazy'];

/** A lazy injection point, or a factory method with a scope, puts a proxy around a class that has no annotation. */
function asksForProxy(user: Element, type: string): boolean {
  if (user.kind === 'class' || !user.tokens.includes(type)) return false;
  if (user.tokens.includes('Lazy')) return true;
  const produces = user.header.annotations.some(({ name }) => PROXYING_ANNOTATIONS.includes(name));
  return produces && reads(user, 'proxy') && declaredType(user).includes(type);
}
