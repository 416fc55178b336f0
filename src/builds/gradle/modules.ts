import { parseLines } from 'dot-properties';
import { baseName } from '../../words.ts';
import { folderOf, inFolder, isWithin } from '../paths.ts';
import { type BuildFiles, type Declared, MANAGED } from '../types.ts';
import { javaRelease, wrapperVersion } from '../versions.ts';
import { readCatalog } from './catalog.ts';
import { declarationsOf, pluginDependency } from './dependencies.ts';
import { type Plugin, pluginsOf } from './plugins.ts';
import { absolutePath, type Project, projectsOf } from './projects.ts';
import { parseScript, type Statement, strings } from './script.ts';
import { Values } from './values.ts';

const PROGRAM_PLUGIN =
  /^(war|ear|org\.springframework\.boot|spring-boot|io\.quarkus|(com\.)?android\.application|android|io\.micronaut\.(minimal\.)?application)$/;
const IMAGE_PLUGIN = /^(application|com\.google\.cloud\.tools\.jib|org\.beryx\.\w+)$/;
const PUBLISHING_PLUGIN = /^(maven|ivy-publish|com\.jfrog\.\w+)$|publish(?!-plugin$)/;
/** In order of authority. A toolchain sets the level only when nothing else does. */
const JDK_SETTINGS = [
  /^(?:\w+\.)*release(?: ?= ?|\.set\()(.+?)\)?$/,
  /^(?:\w+\.)*targetCompatibility(?: ?= ?| |\()(?:sourceCompatibility ?= ?)?(.+)/,
  /^(?:\w+\.)*sourceCompatibility(?: ?= ?| |\()(?:targetCompatibility ?= ?)?(.+)/,
  /(?:languageVersion.*JavaLanguageVersion\.of|jvmToolchain)\(((?:[^()]|\([^()]*\))+)\)/,
];
/** Tests, multi-release layers and tools may have a JDK of their own. */
const NOT_FOR_MAIN = /[tT]est|[jJ]ava\d|[mM]odule|[jJ]avadoc|[lL]auncher/;

type Scripts = ReadonlyMap<string, Statement[]>;

/** Adds the catalogs that are malformed to `unreadable`. */
export function gradleModules(files: BuildFiles, unreadable: string[]): Declared[] {
  const scripts = new Map<string, Statement[]>();
  for (const [path, text] of files) if (/\.(gradle|kts|kt)$/.test(path)) scripts.set(path, parseScript(text));
  const projects = projectsOf(scripts);
  const conventions = new Map(
    [...scripts]
      .filter(([path]) => /(^|\/)src\/main\//.test(path))
      .map(([path, statements]) => [baseName(path).replace(/\.gradle(\.kts)?$/, ''), statements]),
  );
  const roots = new Map(projects.filter(({ path }) => path === ':').map((project) => [project.folder, project]));
  const shared = new Map([...roots].map(([folder, root]) => [folder, sharedValues(root, files, scripts, unreadable)]));
  const folders = new Map(projects.map(({ root, path, folder }) => [root + path, folder]));
  const modules = projects.map((project): Declared => {
    const values = new Values(shared.get(project.root) ?? null);
    learnProperties(values, files.get(inFolder(project.folder, 'gradle.properties')));
    const own = ownStatements(project, roots.get(project.root), scripts);
    values.learn(own);
    const statements = withApplied(own, project, values, scripts, conventions);
    values.learn(statements);
    const plugins = pluginsOf(statements, values);
    const { dependencies, projects: used } = declarationsOf(statements, values);
    for (const { id, version } of plugins) if (version) dependencies.push(pluginDependency(id, version));
    const gradle = wrapperVersion(files.get(inFolder(project.folder, 'gradle/wrapper/gradle-wrapper.properties')));
    if (gradle) dependencies.push({ name: 'Gradle', version: gradle, scope: 'build' });
    const isRoot = project.path === ':' && projects.some((other) => other !== project && other.root === project.root);
    const has = (pattern: RegExp): boolean => plugins.some(({ id, applied }) => applied && pattern.test(id));
    return {
      tool: 'gradle',
      folder: project.folder,
      file: project.file,
      name: project.path,
      root: project.root,
      dependencies: () => dependencies,
      // An Android build's Java level is compiled away, so it asks nothing of users.
      jdk: has(/^(com\.)?android/) ? null : jdkOf(statements, values),
      hasCode:
        !has(/^java-platform$/) &&
        (!isRoot || has(PROGRAM_PLUGIN) || has(/^(java|java-library|application|war|groovy)$/)),
      program: programOf(plugins, statements),
      published: values.text('nexus.publish') === 'false' ? 'no' : has(PUBLISHING_PLUGIN) ? 'yes' : 'default',
      included: project.included,
      uses: used.flatMap((path) => folders.get(project.root + path) ?? []),
    };
  });
  applyConstraints(modules);
  return modules;
}

function learnProperties(values: Values, text: string | undefined): void {
  for (const line of parseLines(text ?? '')) if (Array.isArray(line)) values.setText(line[0]!, line[1] ?? '');
}

/** What every project of one build can see. */
function sharedValues(root: Project, files: BuildFiles, scripts: Scripts, unreadable: string[]): Values {
  const values = new Values(null);
  for (const [path, text] of files) {
    const nearby = [root.folder, inFolder(root.folder, 'gradle')].includes(folderOf(path));
    if (nearby && path.endsWith('.properties')) learnProperties(values, text);
    else if (nearby && path.endsWith('.toml')) {
      const catalog = readCatalog(baseName(path).replace(/\.?versions\.toml$/, '') || 'libs', text);
      if (!catalog) unreadable.push(path);
      for (const [name, texts] of catalog ?? []) values.setText(name, ...texts);
    } else if (nearby || isWithin(path, inFolder(root.folder, 'buildSrc'))) values.learn(scripts.get(path) ?? []);
  }
  return values;
}

/** Its own script first, then what the root's script says about it. */
function ownStatements(project: Project, root: Project | undefined, scripts: Scripts): Statement[] {
  const isRoot = project.path === ':';
  const concerns = ({ blocks }: Statement): boolean => {
    const head = blocks.findLast((each) => /^(allprojects|subprojects|configure ?\(|project ?\()/.test(each));
    if (!head) return isRoot;
    const named = strings(head).map(absolutePath);
    if (head.startsWith('project') || /^configure ?\(\[?project ?\(/.test(head)) return named.includes(project.path);
    return !isRoot || head.includes('allprojects');
  };
  const fromRoot = (scripts.get(root?.file ?? '') ?? []).filter(concerns);
  const isSettings = baseName(project.file).startsWith('settings.');
  if (!isRoot) return [...(isSettings ? [] : scripts.get(project.file)!), ...fromRoot];
  const settings = ['settings.gradle', 'settings.gradle.kts'].map((name) =>
    scripts.get(inFolder(project.folder, name)),
  );
  return [...(isSettings ? [] : fromRoot), ...settings.flatMap((statements) => statements ?? [])];
}

/** Adds the convention plugins and scripts that the statements apply, and those that these apply. */
function withApplied(
  own: Statement[],
  project: Project,
  values: Values,
  scripts: Scripts,
  conventions: Scripts,
): Statement[] {
  const parts = new Set([own]);
  for (const statements of parts) {
    for (const { id, applied } of pluginsOf(statements, values)) {
      if (applied && conventions.has(id)) parts.add(conventions.get(id)!);
    }
    for (const { text } of statements) {
      const path =
        /^apply ?\(? ?from\b/.test(text) &&
        strings(text)
          .at(-1)
          ?.replace(/^\$[\w{}.]+\//, '');
      const script = path && (scripts.get(inFolder(project.folder, path)) ?? scripts.get(inFolder(project.root, path)));
      if (script) parts.add(script);
    }
  }
  return [...parts].flat();
}

function programOf(plugins: Plugin[], statements: Statement[]): Declared['program'] {
  const has = (pattern: RegExp): boolean =>
    plugins.some(({ id, applied, conditional }) => applied && !conditional && pattern.test(id));
  const noBootJar = statements.some(({ text, blocks }) =>
    /bootJar.*[eE]nabled ?= ?false/.test(`${blocks.at(-1)} ${text}`),
  );
  if (has(PROGRAM_PLUGIN) && !noBootJar) return 'yes';
  return has(IMAGE_PLUGIN) ? 'maybe' : 'no';
}

/** Where the level depends on a condition, the lowest is what users are promised. */
function jdkOf(statements: Statement[], values: Values): number | null {
  const forMain = statements.filter(({ text, blocks }) => !NOT_FOR_MAIN.test(`${blocks.join()} ${text.split('=')[0]}`));
  for (const pattern of JDK_SETTINGS) {
    const levels = forMain.flatMap(({ text, blocks }) => {
      const value = pattern.exec(text)?.[1];
      if (!value) return [];
      const constant = /VERSION_(\d+(?:_\d+)?)/.exec(value)?.[1];
      const release = javaRelease(constant ?? values.text(value.replace(/^JavaVersion\.toVersion\((.*)\)$/, '$1')));
      return release ? { release, conditional: blocks.some((head) => /^(if|else)\b/.test(head)) } : [];
    });
    if (levels[0]) return levels[0].conditional ? Math.min(...levels.map(({ release }) => release)) : levels[0].release;
  }
  return null;
}

/** A version that the build's own platform or constraints set. */
function applyConstraints(modules: Declared[]): void {
  const versions = new Map<string, string>();
  for (const { root, dependencies } of modules) {
    for (const { name, version, scope } of dependencies()) {
      if (scope === 'managed' && version !== MANAGED) versions.set(`${root} ${name}`, version);
    }
  }
  for (const { root, dependencies } of modules) {
    for (const each of dependencies()) {
      if (each.version === MANAGED) each.version = versions.get(`${root} ${each.name}`) ?? MANAGED;
    }
  }
}
