// biome-ignore-all lint/suspicious/noTemplateCurlyInString: build files use the same notation
import { expect, test } from 'vitest';
import { inLibrary, moduleOf } from '../../src/builds/build.ts';
import { buildOf, dependencies, listed, parent, plugins, pom, roles } from './support.ts';

const root = (modules, rest) => pom('root', { packaging: 'pom', modules: { module: modules }, ...rest });
const only = async (rest) => (await buildOf({ 'pom.xml': pom('a', rest) })).modules[0];

test('versions come from properties, parents and BOMs, and scopes from management', async () => {
  const build = await buildOf({
    'pom.xml': root(['bom', 'core'], {
      properties: { 'log.version': '1.0', 'maven.compiler.target': '1.8' },
      dependencyManagement: dependencies('log:${log.version}', 'junit:4:test'),
    }),
    'bom/pom.xml': pom('bom', { packaging: 'pom', dependencyManagement: dependencies('io:3') }),
    'core/pom.xml': pom('core', {
      parent,
      properties: { 'log.version': '2.0' },
      dependencyManagement: { dependencies: { dependency: { groupId: 'own', artifactId: 'bom', scope: 'import' } } },
      ...dependencies('log', 'junit', 'io', 'web', 'odd:${nowhere}:provided'),
    }),
  });
  const core = moduleOf(build, 'core/src/main/java/A.java');
  expect(core).toMatchObject({ name: 'core', folder: 'core', root: '', jdk: 8 });
  expect(listed(core)).toEqual([
    'g:log 2.0 compile',
    'g:junit 4 test',
    'g:io 3 compile',
    'g:web managed compile',
    'g:odd unknown provided',
  ]);
});

test('profiles that depend on the JDK give each value, and those that must be asked for ship nothing', async () => {
  const profile = [
    { activation: { jdk: '[,11)' }, properties: { v: '1.7' } },
    { activation: { jdk: '[11,)' }, properties: { v: '2.0' } },
    { id: 'felix', properties: { v: '0.1' }, ...dependencies('felix:5') },
  ];
  expect(listed(await only({ profiles: { profile }, ...dependencies('log:${v}') }))).toEqual([
    'g:log 1.7 or 2.0 compile',
    'g:felix 5 build',
  ]);
});

test('a multi-release jar needs its base level', async () => {
  const run = (release) => ({ goals: { goal: 'compile' }, configuration: { release } });
  const compiler = { artifactId: 'maven-compiler-plugin', executions: { execution: [run('11'), run('8')] } };
  expect((await only({ build: plugins(compiler) })).jdk).toBe(8);
});

test('what is not deployed, not listed or only an example does not ship', async () => {
  const skip = { build: plugins({ artifactId: 'maven-deploy-plugin', configuration: { skip: 'true' } }) };
  const build = await buildOf({
    'pom.xml': root(['core', 'metrics', 'examples']),
    'core/pom.xml': pom('core', { parent }),
    'core/src/test/resources/pom.xml': pom('fixture'),
    'metrics/pom.xml': pom('metrics', { parent, ...skip }),
    'examples/pom.xml': pom('examples', { parent }),
    'old/pom.xml': pom('old', { parent }),
  });
  expect(roles(build)).toEqual({
    '': 'parent',
    core: 'library',
    metrics: 'unshipped',
    examples: 'unshipped',
    old: 'unshipped',
  });
});

test("an application's modules are private unless they are published", async () => {
  const dependency = ['model', 'api'].map((artifactId) => ({ groupId: 'own', artifactId }));
  const boot = plugins({ artifactId: 'spring-boot-maven-plugin' });
  const build = await buildOf({
    'pom.xml': root(['web', 'model', 'api']),
    'web/pom.xml': pom('web', { parent, build: boot, dependencies: { dependency } }),
    'model/pom.xml': pom('model', { parent }),
    'api/pom.xml': pom('api', { parent, distributionManagement: { repository: { id: 'central' } } }),
  });
  expect(roles(build)).toEqual({ '': 'parent', web: 'application', model: 'application', api: 'library' });
});

test('a main class makes an application, unless an outside parent may publish it', async () => {
  const build = plugins({ artifactId: 'maven-jar-plugin', configuration: { archive: { mainClass: 'a.Main' } } });
  expect((await only({ build })).kind).toBe('application');
  expect((await only({ build, parent: { groupId: 'g', artifactId: 'driver-parent' } })).kind).toBe('library');
});

test('without a build file, all but examples is a library', async () => {
  const paths = ['src/main/java/a/A.java', 'src/main/java/com/example/A.java', 'examples/src/a/A.java'];
  const build = await buildOf({});
  expect(paths.map((path) => inLibrary(build, path))).toEqual([true, true, false]);
});

test('a malformed POM is unreadable, and a property that names itself is unknown', async () => {
  const build = await buildOf({
    'a/pom.xml': '<project><dependencies>',
    'pom.xml': pom('root', { properties: { v: '${v}${v}' }, ...dependencies('x:${v}') }),
  });
  expect([build.unreadable, listed(build.modules[0])]).toEqual([['a/pom.xml'], ['g:x unknown compile']]);
});

test('a byte order mark, Windows line ends, comments and CDATA change nothing', async () => {
  const text = pom('a', dependencies('x:<!-- <version>0</version> --> <![CDATA[1]]> ')).replaceAll('\n', '\r\n');
  const { modules } = await buildOf({ 'pom.xml': `\uFEFF<?xml version="1.0"?>\r\n${text}` });
  expect(listed(modules[0])).toEqual(['g:x 1 compile']);
});
