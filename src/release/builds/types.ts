/** What a release's build files say about what its users need. */
export interface Requirements {
  /** Coordinates and version, without test dependencies and the repository's own modules. */
  dependencies: [name: string, version: string][];
  /** Each Java level that the build targets, as written. */
  jdks: string[];
}

/** Reads one build tool's files as text. Nothing in them is ever run. */
export interface BuildReader {
  files: RegExp;
  /** Takes the contents by path, shallowest first. */
  read(files: Map<string, string>): Requirements;
}
