import { folderOf, inFolder } from '../paths.ts';
import { expand } from '../placeholders.ts';
import type { XmlElement } from '../xml.ts';
import { children, text } from './elements.ts';

const PLACEHOLDER = /\$\{([^{}]+)\}/g;

/** One POM with what it inherits from the repository's other POMs. */
export class Pom {
  readonly path: string;
  readonly folder: string;
  readonly project: XmlElement;
  /** The project and the profiles that switch themselves on. */
  readonly active: XmlElement[];
  /** The profiles that someone must ask for. */
  readonly optIn: XmlElement[];
  /** Itself, then its parents. */
  lineage: Pom[] = [this];
  #managed: Pom['managed'] | undefined;
  readonly #properties = new Map<string, string | undefined>();

  constructor(path: string, project: XmlElement) {
    this.path = path;
    this.folder = folderOf(path);
    this.project = project;
    const profiles = children(project, 'profiles', 'profile');
    this.active = [project, ...profiles.filter(isAutomatic)];
    this.optIn = profiles.filter((profile) => !isAutomatic(profile));
  }

  get artifact(): string {
    return text(this.project, 'artifactId') ?? '';
  }

  get group(): string {
    return text(this.project, 'groupId') ?? text(this.project, 'parent', 'groupId') ?? '';
  }

  /** The folders of the modules that it lists, in any profile. */
  get modules(): string[] {
    return [...this.active, ...this.optIn]
      .flatMap((part) => [...children(part, 'modules', 'module'), ...children(part, 'subprojects', 'subproject')])
      .map(({ text }) => inFolder(this.folder, text.replace(/\/?[^/]*\.xml$/, '')));
  }

  /** Its own `dependencyManagement` by `group:artifact`, and the BOMs that it imports. */
  get managed(): { entries: Map<string, XmlElement>; imports: string[] } {
    if (!this.#managed) {
      const nodes = this.active.flatMap((part) => children(part, 'dependencyManagement', 'dependencies', 'dependency'));
      // An entry for a test jar or another classifier must not stand for the library.
      const plain = nodes.filter((node) => !text(node, 'classifier') && text(node, 'type') !== 'test-jar');
      const imports = nodes.filter((node) => text(node, 'scope') === 'import').map((node) => this.coordinates(node));
      this.#managed = { entries: new Map([...nodes, ...plain].map((node) => [this.coordinates(node), node])), imports };
    }
    return this.#managed;
  }

  /** Null if a property is unknown. */
  expand(value: string | undefined): string | null {
    return value === undefined ? null : expand(value, PLACEHOLDER, (name) => this.property(name));
  }

  /** The expanded text of a child element. */
  read(node: XmlElement, ...path: string[]): string | null {
    return this.expand(text(node, ...path));
  }

  /** `group:artifact`. */
  coordinates(node: XmlElement, defaultGroup = ''): string {
    const [group, artifact] = ['groupId', 'artifactId'].map((name) => this.read(node, name) ?? text(node, name));
    return `${group ?? defaultGroup}:${artifact}`;
  }

  /** Where profiles that depend on the machine disagree, and nothing else sets it, their values joined by `or`. */
  property(name: string): string | undefined {
    if (!this.#properties.has(name)) this.#properties.set(name, this.#findProperty(name));
    return this.#properties.get(name);
  }

  #findProperty(name: string): string | undefined {
    const own = /^(?:project|pom)\.((?:parent\.)?(?:groupId|artifactId|version))$/.exec(name)?.[1];
    if (own) return text(this.project, ...own.split('.')) ?? text(this.project, 'parent', own);
    for (const { active } of this.lineage) {
      const value = [...active.filter(isDefault), active[0]!]
        .map((part) => text(part, 'properties', name))
        .find((each) => each !== undefined);
      if (value !== undefined) return value;
    }
    const values = new Set(this.inherited('properties', name).map(({ text }) => text));
    return values.size > 0 ? [...values].join(' or ') : undefined;
  }

  /** The elements at a path in the active parts of its lineage, nearest first. */
  inherited(...path: string[]): XmlElement[] {
    return this.lineage.flatMap(({ active }) => active.flatMap((part) => children(part, ...path)));
  }
}

function isDefault(profile: XmlElement): boolean {
  return text(profile, 'activation', 'activeByDefault') === 'true';
}

function isAutomatic(profile: XmlElement): boolean {
  const property = text(profile, 'activation', 'property', 'name');
  if (isDefault(profile) || property?.startsWith('!')) return true;
  return !property && ['jdk', 'os', 'file'].some((name) => children(profile, 'activation', name).length > 0);
}
