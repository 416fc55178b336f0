// biome-ignore-all lint/suspicious/noTemplateCurlyInString: build files use the same notation
import { expect, test } from 'vitest';
import { dependencies as rule } from '../../../src/checks/beyond-java/dependencies.ts';
import { dependencies, parent, plugins, pom } from '../../builds/support.ts';
import { findings, messages, versions } from './support.ts';

test('a major upgrade stands alone, with the files that import it', async () => {
  const files = versions({
    'build.gradle': 'dependencies {\n  api "com.fasterxml.jackson.core:jackson-databind:$jackson"\n}',
    'gradle.properties': '# Versions\njackson=«2.17→3.0»',
    'src/main/java/A.java': '\nimport com.fasterxml.jackson.databind.ObjectMapper;\nclass A {}',
    'src/main/java/B.java': 'import com.fasterxml.jackson.annotation.JsonValue;\nclass B { int databind; }',
  });
  expect(await findings(rule, ...files)).toEqual([
    {
      type: 'beyond-java',
      routine: false,
      message:
        '`com.fasterxml.jackson.core:jackson-databind` goes from `2.17` to `3.0`, a major version; 1 file imports `com.fasterxml.jackson.databind`.',
      places: [
        { path: 'gradle.properties', line: 2 },
        { path: 'src/main/java/A.java', line: 2 },
      ],
    },
  ]);
});

test('the JDK leads, and patches share a line, as do tests and plugins', async () => {
  const text = pom('a', {
    properties: { 'maven.compiler.release': '«11→17»', v: '«1.0.1→1.0.2»' },
    ...dependencies('one:${v}', 'two:«2.0.0→2.0.5»', 'old:«3.1→3.0»', 'junit:«4→5»:test', '«gone→fresh»:1'),
    build: plugins({ artifactId: 'maven-jar-plugin', version: '«3.0→3.1»' }),
  });
  expect(await messages(rule, ...versions({ 'pom.xml': text }))).toEqual([
    'The build now targets Java 17 instead of 11, and no longer runs on Java 11.',
    '`g:old` goes from `3.1` to `3.0`, a downgrade.',
    'Dependencies removed: `g:gone` `1`.',
    'Dependencies added: `g:fresh` `1`.',
    'Patch upgrades: `g:one` `1.0.1` → `1.0.2` and `g:two` `2.0.0` → `2.0.5`.',
    'For tests and the build: `g:junit` `4` → `5` and `org.apache.maven.plugins:maven-jar-plugin` `3.0` → `3.1`.',
  ]);
});

test('a module that gains what another has is named', async () => {
  const [before, after] = ['', 'io:1'].map((notation) => ({
    'pom.xml': pom('root', { packaging: 'pom', modules: { module: ['a', 'b'] } }),
    'a/pom.xml': pom('a', { parent, ...dependencies('io:1') }),
    'b/pom.xml': pom('b', { parent, ...(notation && dependencies(notation)) }),
  }));
  expect(await messages(rule, before, after)).toEqual(['Dependencies added: `g:io` `1` in `b`.']);
});

test.each([
  [
    { properties: { 'tomcat.version': '«10.1.1→10.1.9»' } },
    ['`pom.xml`: `tomcat.version` goes from `10.1.1` to `10.1.9`.'],
  ],
  [
    { build: plugins({ artifactId: 'shade', configuration: { minimizeJar: '«false→true»' } }) },
    ['`pom.xml`: `shade.minimizeJar` goes from `false` to `true`.'],
  ],
  [{ version: '«1.0→1.1»' }, []],
  [
    { parent: { groupId: 'g', artifactId: 'base', version: '«2.1.0→2.1.1»' } },
    ['Patch upgrades: `g:base` `2.1.0` → `2.1.1`.'],
  ],
  [{ description: '«A→The» shop' }, []],
])('other settings of a build are told by their keys: %j', async (rest, expected) => {
  expect(await messages(rule, ...versions({ 'pom.xml': pom('a', rest) }))).toEqual(expected);
});

test('a POM that becomes malformed removes nothing, and is still mentioned', async () => {
  expect(await messages(rule, { 'pom.xml': pom('a', dependencies('io:1')) }, { 'pom.xml': '<project><a>' })).toEqual([
    'Settings change in `pom.xml`, and their keys are not listed.',
  ]);
});

test.each([
  ['«1.0→1.1»', 'For tests and the build: `g:json` `1.0` → `1.1` in `examples`.'],
  ['«→1.1»', 'For tests and the build: `g:json` `1.1` added in `examples`.'],
])("an example's own version %s is not told as the library's", async (version, expected) => {
  const module = (name, inside) => `<project><artifactId>${name}</artifactId>${inside}</project>`;
  const json = (more) => `<dependency><groupId>g</groupId><artifactId>json</artifactId>${more}</dependency>`;
  const own = version.replace(/[\d.]+/g, (each) => json(`<version>${each}</version>`));
  const parent = '<parent><groupId>x</groupId><artifactId>boms</artifactId><version>1</version></parent>';
  const files = {
    'pom.xml': module(
      'root',
      '<packaging>pom</packaging><modules><module>core</module><module>examples</module></modules>',
    ),
    'core/pom.xml': module('core', `${parent}<dependencies>${json('')}</dependencies>`),
    'examples/pom.xml': module('examples', `<dependencies>${own}</dependencies>`),
  };
  expect(await messages(rule, ...versions(files))).toEqual([expected]);
});
