import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expand } from './properties.ts';
import type { BuildReader, Requirements } from './types.ts';

export const maven: BuildReader = { files: /(^|\/)pom\.xml$/, read };

const JDK_PROPERTIES = ['maven.compiler.release', 'maven.compiler.target', 'maven.compiler.source', 'java.version'];

function read(files: Map<string, string>): Requirements {
  const parser = new XMLParser({ parseTagValue: false, processEntities: false });
  const poms = [...files.values()]
    .filter((xml) => XMLValidator.validate(xml) === true)
    .flatMap((xml) => children(parser.parse(xml), 'project'));
  const modules = new Set(poms.map((pom) => text(pom, 'artifactId')));
  const uses = poms.flatMap((pom) => children(pom, 'dependencies', 'dependency'));
  const usedFor = (testing: boolean): Set<string | undefined> =>
    new Set(uses.filter((use) => (text(use, 'scope') === 'test') === testing).map((use) => text(use, 'artifactId')));
  const [tested, shipped] = [usedFor(true), usedFor(false)];
  const result: Requirements = { dependencies: [], jdks: [] };
  for (const pom of poms) {
    // Parents are nearly always the shallower files, so they stand in for the real chain of inheritance.
    const property = (name: string): string | undefined =>
      text(pom, 'properties', name) ?? poms.map((other) => text(other, 'properties', name)).find(Boolean);
    const declared = [pom, ...children(pom, 'dependencyManagement')].flatMap((owner) =>
      children(owner, 'dependencies', 'dependency'),
    );
    for (const dependency of declared) {
      const [group, artifact, version, scope] = ['groupId', 'artifactId', 'version', 'scope'].map((name) =>
        text(dependency, name),
      );
      const forTests = scope === 'test' || (tested.has(artifact) && !shipped.has(artifact));
      if (!version || forTests || modules.has(artifact) || /\$\{(project|pom)\./.test(version)) continue;
      result.dependencies.push([expand(`${group}:${artifact}`, property), expand(version, property)]);
    }
    const jdk = compilerLevel(pom) ?? JDK_PROPERTIES.map((name) => text(pom, 'properties', name)).find(Boolean);
    if (jdk) result.jdks.push(expand(jdk, property));
  }
  return result;
}

function compilerLevel(pom: unknown): string | undefined {
  return [...children(pom, 'build'), ...children(pom, 'build', 'pluginManagement')]
    .flatMap((build) => children(build, 'plugins', 'plugin'))
    .filter((plugin) => text(plugin, 'artifactId') === 'maven-compiler-plugin')
    .flatMap((plugin) => ['release', 'target', 'source'].map((setting) => text(plugin, 'configuration', setting)))
    .find(Boolean);
}

function children(node: unknown, ...path: string[]): unknown[] {
  const child = (parent: unknown, name: string): unknown => (parent as Record<string, unknown> | undefined)?.[name];
  return path.reduce<unknown[]>((nodes, name) => nodes.flatMap((parent) => child(parent, name) ?? []), [node]);
}

function text(node: unknown, ...path: string[]): string | undefined {
  return children(node, ...path).find((value) => typeof value === 'string');
}
