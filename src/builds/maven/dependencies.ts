import { type Dependency, MANAGED, type Scope, UNKNOWN } from '../types.ts';
import type { XmlElement } from '../xml.ts';
import { children, text } from './elements.ts';
import type { Pom } from './pom.ts';

const PLUGIN_GROUP = 'org.apache.maven.plugins';
const BRINGS_VERSIONS = /spring-(boot|cloud)|micronaut|helidon|dropwizard|bom|dependencies|platform/;
const SCOPES: Record<string, Scope> = { runtime: 'runtime', provided: 'provided', system: 'provided', test: 'test' };

interface Managed {
  version: string;
  scope: string | null;
}

/** The repository's own modules are among them. `own` has its POMs by `group:artifact`. */
export function dependenciesOf(pom: Pom, own: ReadonlyMap<string, Pom>): Dependency[] {
  const managed = managedBy(pom, own, new Map(), new Set());
  const used = (node: XmlElement, scope?: Scope): Dependency => {
    const name = pom.coordinates(node);
    const declared = SCOPES[pom.read(node, 'scope') ?? managed.get(name)?.scope ?? ''] ?? 'compile';
    const version = versionOf(pom, node) ?? managed.get(name)?.version ?? MANAGED;
    return { name, version, scope: declared === 'test' ? declared : (scope ?? declared) };
  };
  const inherited = pom.inherited('dependencies', 'dependency').map((node) => used(node));
  const optIn = pom.optIn.flatMap((profile) => children(profile, 'dependencies', 'dependency'));
  return [...inherited, ...optIn.map((node) => used(node, 'build')), ...pinned(pom), ...tools(pom)];
}

function versionOf(pom: Pom, node: XmlElement): string | undefined {
  return text(node, 'version') ? (pom.read(node, 'version') ?? UNKNOWN) : undefined;
}

function managedBy(
  pom: Pom,
  own: ReadonlyMap<string, Pom>,
  managed: Map<string, Managed>,
  seen: Set<Pom>,
): Map<string, Managed> {
  seen.add(pom);
  const imports: Pom[] = [];
  for (const node of pom.inherited('dependencyManagement', 'dependencies', 'dependency')) {
    const [name, scope] = [pom.coordinates(node), pom.read(node, 'scope')];
    if (scope === 'import' && own.has(name)) imports.push(own.get(name)!);
    else if (!managed.has(name)) managed.set(name, { version: versionOf(pom, node) ?? MANAGED, scope });
  }
  for (const bom of imports) if (!seen.has(bom)) managedBy(bom, own, managed, seen);
  return managed;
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
