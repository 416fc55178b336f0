import type { BlobStore, TreeEntry } from '../git/types.ts';

export interface TreeStore extends BlobStore {
  readTree(id: string): Promise<readonly TreeEntry[] | null>;
}

/** What the Maven and Gradle files of one commit say. Nothing in them is ever run. */
export interface Build {
  /** Shallowest first. A folder with both a POM and a Gradle script has two, Maven's first. */
  modules: Module[];
  /** Build files that are missing from the clone, too large or malformed. What they say is unknown. */
  unreadable: string[];
}

export interface Module {
  tool: 'maven' | 'gradle';
  /** Without a final slash. Empty for the repository's root. */
  folder: string;
  /** The POM or build script. For a Gradle project without one, the settings script. */
  file: string;
  /** Maven's `artifactId`, or Gradle's project path, such as `:platform:plugin`. Gradle's root is `:`. */
  name: string;
  /** The folder in which to run the tool for this module: that of the outermost aggregator, or of the settings. */
  root: string;
  /** False for examples, benchmarks, test suites, build logic and libraries that are not published. */
  ships: boolean;
  /** Whether the build says that it is published. */
  published: boolean;
  /** An `application` is a program or a private part of one: no outside code calls it. A `parent` has no code. */
  kind: 'library' | 'application' | 'parent';
  /** Without the repository's own modules. Worked out on first use, since most changes never ask. */
  readonly dependencies: Dependency[];
  /** The Java release that its classes need. Null is unknown. */
  jdk: number | null;
}

/**
 * `platform` is a BOM, or a parent or plugin that brings one. `managed` only sets a version, in case the library is
 * pulled in. `build` is a plugin, an annotation processor, the tool itself, or what only an opt-in profile adds.
 */
export type Scope = 'compile' | 'runtime' | 'platform' | 'provided' | 'managed' | 'test' | 'build';

export interface Dependency {
  /** `group:artifact`, or a Gradle plugin's id. */
  name: string;
  /** A version or range, `managed` if an outside BOM sets it, or `unknown`. Profiles can give `1.7 or 2.0`. */
  version: string;
  scope: Scope;
}

export const MANAGED = 'managed';
export const UNKNOWN = 'unknown';

/** What one tool's files say of a module, before the modules are weighed together. */
export interface Declared extends Omit<Module, 'ships' | 'published' | 'kind' | 'dependencies'> {
  dependencies(): Dependency[];
  hasCode: boolean;
  /** `maybe` has a main class or an image, which some published libraries have too. */
  program: 'yes' | 'maybe' | 'no';
  /** `default` is Maven's: nothing says where to deploy it, and nothing says not to. */
  published: 'yes' | 'no' | 'default';
  /** False if the build around it leaves it out. */
  included: boolean;
  /** The folders of the repository's modules that it needs at run time. */
  uses: string[];
}

/** Text by path, shallowest first. */
export type BuildFiles = ReadonlyMap<string, string>;
