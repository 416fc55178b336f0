import { type Dependency, MANAGED, type Scope, UNKNOWN } from '../types.ts';
import type { XmlElement } from '../xml.ts';
import { children, text } from './elements.ts';
import type { Pom } from './pom.ts';

const PLUGIN_GROUP = 'org.apache.maven.plugins';
const BRINGS_VERSIONS = /spring-(boot|cloud)|micronaut|helidon|dropwizard|bom|dependencies|platform/;
const SCOPES: Record<string, Scope> = { runtime: 'runtime', provided: 'provided', system: 'provided', test: 'test' };

/** An entry of `dependencyManagement`, and the POM whose properties fill it in. */
interface Managed {
  node: XmlElement;
  pom: Pom;
}

/** The repository's own modules are among them. `own` has its POMs by `group:artifact`. */
export function dependenciesOf(pom: Pom, own: ReadonlyMap<string, Pom>): Dependency[] {
  const used = (node: XmlElement, scope?: Scope): Dependency => {
    const name = pom.coordinates(node);
    const managed = managedBy(pom, name, own, new Set());
    const declared = SCOPES[pom.read(node, 'scope') ?? managed?.pom.read(managed.node, 'scope') ?? ''] ?? 'compile';
    const version = versionOf(pom, node) ?? (managed && versionOf(managed.pom, managed.node)) ?? MANAGED;
    return { name, version, scope: declared === 'test' ? declared : (scope ?? declared) };
  };
  const inherited = pom.inherited('dependencies', 'dependency').map((node) => used(node));
  const optIn = pom.optIn.flatMap((profile) => children(profile, 'dependencies', 'dependency'));
  return [...inherited, ...optIn.map((node) => used(node, 'build')), ...pinned(pom), ...tools(pom)];
}

function versionOf(pom: Pom, node: XmlElement): string | undefined {
  return text(node, 'version') ? (pom.read(node, 'version') ?? UNKNOWN) : undefined;
}

function managedBy(pom: Pom, name: string, own: ReadonlyMap<string, Pom>, seen: Set<Pom>): Managed | undefined {
  seen.add(pom);
  for (const { managed } of pom.lineage) {
    const node = managed.entries.get(name);
    if (node) return { node, pom };
  }
  for (const imported of pom.lineage.flatMap(({ managed }) => managed.imports)) {
    const bom = own.get(imported);
    const found = bom && !seen.has(bom) && managedBy(bom, name, own, seen);
    if (found) return found;
  }
  return undefined;
}

/** The parent, the BOMs and the managed versions that this POM itself declares. */
function pinned(pom: Pom): Dependency[] {
  const found: Dependency[] = [];
  const add = (node: XmlElement, scope: Scope): void => {
    found.push({ name: pom.coordinates(node), version: versionOf(pom, node) ?? MANAGED, scope });
  };
  if (pom.lineage.length === 1) {
    for (const parent of children(pom.project, 'parent')) {
      add(parent, BRINGS_VERSIONS.test(text(parent, 'artifactId') ?? '') ? 'platform' : 'build');
    }
  }
  for (const node of pom.active.flatMap((part) =>
    children(part, 'dependencyManagement', 'dependencies', 'dependency'),
  )) {
    // An entry with the project's own version is one of its modules, even one that is gone.
    if (/^\$\{(project|pom)\.version/.test(text(node, 'version') ?? '')) continue;
    const scope = text(node, 'scope');
    add(node, scope === 'import' ? 'platform' : scope === 'test' ? 'test' : 'managed');
  }
  return found;
}

/** The plugins and extensions that this POM itself declares, and what they depend on. */
function tools(pom: Pom): Dependency[] {
  const builds = [...pom.active, ...pom.optIn].flatMap((part) => [
    ...children(part, 'build'),
    ...children(part, 'build', 'pluginManagement'),
    ...children(part, 'reporting'),
  ]);
  return builds
    .flatMap((build) => [...children(build, 'plugins', 'plugin'), ...children(build, 'extensions', 'extension')])
    .flatMap((plugin) => [
      plugin,
      ...children(plugin, 'dependencies', 'dependency'),
      ...children(plugin, 'configuration', 'annotationProcessorPaths', 'path'),
    ])
    .map((node) => ({
      name: pom.coordinates(node, PLUGIN_GROUP),
      version: versionOf(pom, node) ?? MANAGED,
      scope: 'build',
    }));
}
