import { type Facet, UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf, reads } from '../../conventions/annotations.ts';
import { mayCallAnyMethod, PROXY_FACTORIES, treatmentBy } from '../../conventions/libraries.ts';
import { propertyOf } from '../../conventions/names.ts';
import { CALLING_CONFIGURATION } from '../../conventions/resources.ts';
import { declaredType, qualifiedName } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { type Escape, escapeOf, findReader, type Reader } from '../../references/escapes/escapes.ts';
import { overriddenBy, overridersOf, withSubclasses } from '../../references/hierarchy.ts';
import { mentionsOfClass, mentionsOfPackage, type Tree } from '../../references/mentions/mentions.ts';
import { pointcutsIn } from '../../references/mentions/patterns.ts';
import { holdsWord } from '../../references/word-filter.ts';
import type { Context } from '../purity/context.ts';

/** A class with all that shares its members or hands annotations down to it. */
export interface Family {
  /** The class itself first. */
  ancestors: Element[];
  /** The class and its subclasses. */
  heirs: Element[];
  /** The supertypes of any of those from outside the repository. */
  foreign: string[];
  /** What annotations on any of them, or on their members, read from the members. */
  facets: ReadonlySet<Facet>;
}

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
      return this.familyOf(declared).heirs.some(isConfigured) || this.escapeOf(declared).reader !== null;
    });
  }

  /** Whether the class or one of its objects is itself given to a library that is `sought`. `kind` names the question. */
  isGivenTo(declared: Element | null, kind: string, isSought: (library: string) => boolean): boolean {
    if (!declared || !this.escapeOf(declared).reader) return false;
    // A library that only supplies a supertype calls what that declares.
    const counts = ({ library, element, direct }: Reader): boolean =>
      direct && element.kind !== 'class' && isSought(library);
    return findReader(this.context.programOf(declared), declared, kind, counts) !== null;
  }

  /** Whether a library may choose among the class's public methods by their names. */
  isCalledByName(declared: Element | null): boolean {
    if (!declared) return false;
    return this.context
      .programOf(declared)
      .remember(
        declared,
        'called',
        () => isLentOut(this.tree, declared) || this.isGivenTo(declared, 'caller', mayCallAnyMethod),
      );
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

function familyOf(program: Program, declared: Element): Family {
  const found = withSubclasses(program, declared);
  const heirs = found ?? [declared];
  const hierarchies = heirs.map((each) => program.hierarchy(each));
  const all = [...new Set(hierarchies.flatMap(({ known }) => known))];
  return {
    ancestors: program.hierarchy(declared).known,
    heirs,
    foreign: [...new Set(hierarchies.flatMap(({ foreign }) => foreign))],
    facets: found ? new Set(all.flatMap(facetsOf)) : UNKNOWN.reads,
  };
}

const OF_DATA: Facet[] = ['fields', 'properties', 'constructors'];

/** One mapped member shows that the whole class is mapped, and one advised method that its objects are proxied. */
function facetsOf(declared: Element): Facet[] {
  const facets = declared.header.annotations.flatMap((each) => [...conventionOf(declared, each).reads]);
  for (const member of declared.members) {
    for (const annotation of member.kind === 'class' ? [] : member.header.annotations) {
      const convention = conventionOf(member, annotation);
      const holdsData = member.kind === 'field' || propertyOf(member) !== null;
      if (convention.reads.has('fields') && (holdsData || convention !== UNKNOWN))
        facets.push(...(convention.maps ? OF_DATA : (['properties'] as const)));
      if (convention.reads.has('proxy') && (member.kind === 'method' || convention !== UNKNOWN)) facets.push('proxy');
    }
  }
  return facets;
}
