// biome-ignore-all lint/suspicious/noTemplateCurlyInString: build files use the same notation
import { expect, test } from 'vitest';
import { buildOf, listed, roles } from './support.ts';

const first = async (files) => (await buildOf(files)).modules[0];

test('Groovy: notations, variables, maps and scopes, with Windows line ends', async () => {
  const script = `
    buildscript { dependencies { classpath 'g:plugin:1' } }
    ext { versions = [asm: '9.1',
      io: "2"] }
    ext.libs = [io: "g:io:$versions.io"]
    def log = '3'
    sourceCompatibility = JavaVersion.VERSION_1_8
    scm { url 'scm:git:https://example.org/a.git' }
    dependencies {
      implementation "g:asm:\${versions.asm}", libs.io
      // api 'g:gone:1'
      compileOnly group: 'g', name: 'log', version: log
      runtimeOnly("g:db:$dbVersion") { exclude group: 'g', module: 'x' }
      api platform('g:bom:4')
      testImplementation 'g:junit:' + log
      api "g:odd:\${compute()}"
    }`;
  const module = await first({ 'build.gradle': script.replaceAll('\n', '\r\n'), 'gradle.properties': 'dbVersion=5' });
  expect(module.jdk).toBe(8);
  expect(listed(module)).toEqual([
    'g:plugin 1 build',
    'g:asm 9.1 compile',
    'g:io 2 compile',
    'g:log 3 provided',
    'g:db 5 runtime',
    'g:bom 4 platform',
    'g:junit 3 test',
    'g:odd unknown compile',
  ]);
});

test("a catalog's entries count where a script uses them", async () => {
  const module = await first({
    'gradle/libs.versions.toml': `
      [versions]
      io = { strictly = "2" }
      java = "17"
      [libraries]
      io-core = { module = "g:io", version.ref = "io" }
      log = { group = "g", name = "log", version = "3" }
      web = "g:web:4"
      unused = "g:unused:1"
      [bundles]
      all = ["log", "web"]
      [plugins]
      boot = { id = "org.springframework.boot", version = "3.1" }`,
    'build.gradle.kts': `
      plugins { alias(libs.plugins.boot) }
      java { toolchain { languageVersion.set(JavaLanguageVersion.of(libs.versions.java.get())) } }
      dependencies { implementation(libs.io.core); testImplementation(libs.bundles.all) }`,
  });
  expect(module).toMatchObject({ kind: 'application', jdk: 17 });
  expect(listed(module)).toEqual([
    'g:io 2 compile',
    'g:log 3 test',
    'g:web 4 test',
    'org.springframework.boot 3.1 platform',
  ]);
});

test("Kotlin: renamed folders, convention plugins and the build's own BOM", async () => {
  const build = await buildOf({
    'settings.gradle.kts': 'include(\n"bom",\n"driver", "tools")\nproject(":driver").projectDir = file("jdbc")',
    'gradle.properties': 'checker.version=3.5',
    'buildSrc/src/main/kotlin/published.gradle.kts':
      'plugins { `maven-publish` }\ntasks.compileJava { options.release.set(11) }',
    'bom/build.gradle.kts':
      'plugins { `java-platform` }\ndependencies { (constraints) { api("g:qual:${"checker".v}") } }',
    'jdbc/build.gradle.kts': 'plugins { id("published") }\ndependencies { implementation("g:qual") }',
    'tools/build.gradle.kts': 'plugins { java }',
  });
  const driver = build.modules.find(({ folder }) => folder === 'jdbc');
  expect([driver.name, driver.jdk, listed(driver)]).toEqual([':driver', 11, ['g:qual 3.5 compile']]);
  expect(roles(build)).toEqual({ '': 'parent', bom: 'parent', jdbc: 'library', tools: 'unshipped' });
});

test('a string that is never closed costs nothing more', async () => {
  const script = `dependencies {\n api "g:a:${'${v}'.repeat(200)}\n api 'g:b:1' }`;
  expect(listed(await first({ 'build.gradle': script }))).toEqual(['g:b 1 compile']);
});

test("the root's script configures its projects", async () => {
  const build = await buildOf({
    'settings.gradle': "include 'app', 'model'",
    'build.gradle': `
      subprojects { targetCompatibility = 21 }
      project(':app') { apply plugin: 'war'; dependencies { implementation project(':model') } }`,
  });
  expect(roles(build)).toEqual({ '': 'parent', app: 'application', model: 'application' });
  expect(build.modules.map(({ jdk }) => jdk)).toEqual([null, 21, 21]);
});
