import { LRUCache } from 'lru-cache';
import { groupBy } from '../../collections.ts';
import { baseName } from '../../words.ts';
import { folderOf, inFolder, isWithin } from '../paths.ts';
import type { BuildFiles, Declared, Dependency } from '../types.ts';
import { javaRelease, wrapperVersion } from '../versions.ts';
import { parseXml, type XmlElement } from '../xml.ts';
import { dependenciesOf } from './dependencies.ts';
import { children, descendants, pluginsIn, text } from './elements.ts';
import { Pom } from './pom.ts';

const PROGRAM_PLUGIN = /^(spring-boot|quarkus|micronaut|helidon|javafx|vertx|android)-maven-plugin$/;
const IMAGE_PLUGIN = /^(jib|docker|dockerfile|appassembler|jpackage|launch4j)-maven-plugin$/;
const PUBLISHING_PLUGIN = /^(nexus-staging-maven|central-publishing-maven|maven-gpg)-plugin$/;
const PUBLISHING_PARENT = /^(apache|commons-parent|oss-[\w-]+|jboss-parent|jackson-\w+|project|[\w-]+-oss-parent)$/;
const SKIPS = [
  ['maven-deploy-plugin', 'skip', 'maven.deploy.skip'],
  ['nexus-staging-maven-plugin', 'skipNexusStagingDeployMojo', 'skipNexusStagingDeployMojo'],
  ['central-publishing-maven-plugin', 'skipPublishing', 'skipPublishing'],
  ['maven-install-plugin', 'skip', 'maven.install.skip'],
] as const;
const LEVELS = ['release', 'target', 'source'];
/** The properties from which well-known outside parents take the level. */
const PARENTS_LEVELS = ['java.version', 'javaVersion', 'javac.target.version', 'maven.compile.target'];

/** By their text, since the two sides of a change share most POMs. */
const parsed = new LRUCache<string, XmlElement>({ maxSize: 2_000_000, sizeCalculation: (_, xml) => xml.length });

/** Adds the POMs that are malformed to `unreadable`. */
export function mavenModules(files: BuildFiles, unreadable: string[]): Declared[] {
  const poms: Pom[] = [];
  for (const [path, xml] of files) {
    if (baseName(path) !== 'pom.xml') continue;
    const project = parsed.get(xml) ?? parseXml(xml);
    if (project) parsed.set(xml, project);
    if (project?.name !== 'project') unreadable.push(path);
    else poms.push(new Pom(path, project));
  }
  linkParents(poms);
  const own = new Map(poms.map((pom) => [`${pom.expand(pom.group)}:${pom.expand(pom.artifact)}`, pom]));
  const roots = reactorRoots(poms);
  const aggregators = poms.filter((pom) => pom.modules.length > 0);
  return poms.map((pom) => {
    const root = roots.get(pom)!;
    const maven = wrapperVersion(files.get(inFolder(pom.folder, '.mvn/wrapper/maven-wrapper.properties')));
    const tool: Dependency[] = maven ? [{ name: 'Maven', version: maven, scope: 'build' }] : [];
    const used = pom.inherited('dependencies', 'dependency').filter((node) => text(node, 'scope') !== 'test');
    return {
      tool: 'maven',
      folder: pom.folder,
      file: pom.path,
      name: pom.expand(pom.artifact) ?? pom.artifact,
      root: root.folder,
      dependencies: () => [...dependenciesOf(pom, own).filter(({ name }) => !own.has(name)), ...tool],
      jdk: jdkOf(pom),
      hasCode: text(pom.project, 'packaging') !== 'pom',
      program: programOf(pom),
      published: publishedOf(pom),
      included: !aggregators.some((other) => other !== root && isLeftOutBy(other, root, roots)),
      uses: used.flatMap((node) => own.get(pom.coordinates(node))?.folder ?? []),
    };
  });
}

function isLeftOutBy(aggregator: Pom, root: Pom, roots: Map<Pom, Pom>): boolean {
  return isWithin(folderOf(root.path), aggregator.folder) && roots.get(aggregator) !== root;
}

function linkParents(poms: Pom[]): void {
  const byArtifact = groupBy(poms, ({ artifact }) => artifact);
  const parentOf = (pom: Pom): Pom | undefined => {
    const named = (byArtifact.get(text(pom.project, 'parent', 'artifactId') ?? '') ?? []).filter(
      (other) => other !== pom && other.group === text(pom.project, 'parent', 'groupId'),
    );
    return named.findLast(({ folder }) => isWithin(pom.folder, folder)) ?? named[0];
  };
  for (const pom of poms) {
    for (let next = parentOf(pom); next && !pom.lineage.includes(next); next = parentOf(next)) pom.lineage.push(next);
  }
}

/** The outermost aggregator of each POM, or the POM itself. */
function reactorRoots(poms: Pom[]): Map<Pom, Pom> {
  const byFolder = new Map(poms.map((pom) => [pom.folder, pom]));
  const roots = new Map<Pom, Pom>();
  const listed = new Set(poms.flatMap((pom) => pom.modules));
  const claim = (pom: Pom | undefined, root: Pom): void => {
    if (!pom || roots.has(pom)) return;
    roots.set(pom, root);
    for (const folder of pom.modules) claim(byFolder.get(folder), root);
  };
  for (const pom of [...poms.filter(({ folder }) => !listed.has(folder)), ...poms]) claim(pom, pom);
  return roots;
}

/** A plugin's setting, from the nearest POM that gives one. */
function setting(pom: Pom, plugin: string, name: string): string | undefined {
  for (const owner of pom.lineage) {
    const found = owner.active
      .flatMap(pluginsIn)
      .filter((each) => text(each, 'artifactId') === plugin && (owner === pom || text(each, 'inherited') !== 'false'))
      .flatMap((each) => [
        ...children(each, 'executions', 'execution').filter((run) =>
          /^default-(compile|deploy)$/.test(text(run, 'id') ?? ''),
        ),
        each,
      ])
      .map((each) => text(each, 'configuration', name))
      .find(Boolean);
    if (found) return found;
  }
  return undefined;
}

function jdkOf(pom: Pom): number | null {
  const level = (value: string | undefined): number[] | number => javaRelease(pom.expand(value)) ?? [];
  const stated = LEVELS.map(
    (name) => setting(pom, 'maven-compiler-plugin', name) ?? pom.property(`maven.compiler.${name}`),
  );
  // A multi-release jar compiles several times. Its base is below 9, where the versioned folders begin.
  const compilations = pom
    .inherited('build', 'plugins', 'plugin')
    .filter((plugin) => text(plugin, 'artifactId') === 'maven-compiler-plugin')
    .flatMap((plugin) => children(plugin, 'executions', 'execution'))
    .filter((run) => children(run, 'goals', 'goal').some((goal) => goal.text === 'compile'))
    .flatMap((run) => LEVELS.flatMap((name) => level(text(run, 'configuration', name))));
  const lowest = compilations.length > 0 ? Math.min(...compilations) : null;
  return (
    [...stated, ...PARENTS_LEVELS.map((name) => pom.property(name))].flatMap(level)[0] ??
    (lowest && lowest < 9 ? lowest : null)
  );
}

function programOf(pom: Pom): Declared['program'] {
  if (/^(war|ear|apk|quarkus)$/.test(text(pom.project, 'packaging') ?? '')) return 'yes';
  const named = (plugins: XmlElement[], pattern: RegExp): boolean =>
    plugins.some(
      (each) => pattern.test(text(each, 'artifactId') ?? '') && pom.read(each, 'configuration', 'skip') !== 'true',
    );
  const plugins = children(pom.project, 'build', 'plugins', 'plugin');
  if (named(plugins, PROGRAM_PLUGIN)) return 'yes';
  const inherited = pom.inherited('build', 'plugins', 'plugin');
  if (named(inherited, PROGRAM_PLUGIN) || named(inherited, IMAGE_PLUGIN)) return 'maybe';
  // Libraries have main classes too. An outside parent may publish it, and Maven Central asks for an `scm`.
  const mayBePublished = pom.lineage.at(-1)!.project.children.some(({ name }) => name === 'parent' || name === 'scm');
  const hasMain = plugins.flatMap(descendants).some(({ name }) => name === 'mainClass' || name === 'Main-Class');
  return hasMain && !mayBePublished ? 'maybe' : 'no';
}

function publishedOf(pom: Pom): Declared['published'] {
  const parts = pom.lineage.flatMap(({ active, optIn }) => [...active, ...optIn]);
  const plugins = parts.flatMap(pluginsIn);
  const publishers = plugins.filter((plugin) => PUBLISHING_PLUGIN.test(text(plugin, 'artifactId') ?? ''));
  const skipped = SKIPS.map(([plugin, name, property]) =>
    pom.expand(setting(pom, plugin, name) ?? pom.property(property)),
  );
  // Where every module skips the deploy plugin, another plugin does its work.
  const replaced = publishers.length > 0 && setting(pom.lineage.at(-1)!, 'maven-deploy-plugin', 'skip') === 'true';
  const excluded = publishers.flatMap((plugin) => children(plugin, 'configuration', 'excludeArtifacts'));
  if (skipped.slice(replaced ? 1 : 0).includes('true')) return 'no';
  if (
    excluded.some((list) => [list, ...list.children].some((each) => each.text.split(/[\s,]+/).includes(pom.artifact)))
  )
    return 'no';
  const outside = text(pom.lineage.at(-1)!.project, 'parent', 'artifactId') ?? '';
  const deploys = parts.some((part) => children(part, 'distributionManagement').length > 0);
  return deploys || publishers.length > 0 || PUBLISHING_PARENT.test(outside) ? 'yes' : 'default';
}
