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

test.each(["new File(rootProject.projectDir, '/lib')", "file('./lib/')"])('a folder given as %s', async (folder) => {
  const { modules } = await buildOf({
    'settings.gradle': `include ':jwt'\nproject(':jwt').projectDir = ${folder}`,
    'lib/build.gradle': "plugins { id 'java' }",
  });
  expect(modules.find(({ name }) => name === ':jwt')).toMatchObject({ folder: 'lib', ships: true });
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

test.each([
  ['build.gradle', "plugins { id 'g.a' version '1' }", 'g.a 1 build'],
  ['build.gradle', 'plugins { id "g.a" version "$v" apply false }', 'g.a 1 build'],
  ['build.gradle.kts', 'plugins { id("g.a") version "1" }', 'g.a 1 build'],
  ['build.gradle.kts', 'plugins { kotlin("jvm").version("1") }', 'org.jetbrains.kotlin.jvm 1 build'],
  ['build.gradle', 'ext { set("w", "2") }\ndependencyManagement { imports { mavenBom "g:a:${w}" } }', 'g:a 2 platform'],
  ['build.gradle', "ext['w'] = '2'\ndependencies { compile 'g:a:' + ext['w'] }", 'g:a 2 compile'],
  ['build.gradle', 'project.ext.w = "2"\ndependencies { api(\n"g:a:${project.w}"\n) }', 'g:a 2 compile'],
  ['build.gradle', 'ext { w = "2" }\ndependencies {\n api group: "g",\n name: "a", version: "$w" }', 'g:a 2 compile'],
  ['build.gradle.kts', 'extra["w"] = "2"\ndependencies { api("g:a:${property("w")}") }', 'g:a 2 compile'],
  ['build.gradle.kts', 'val v: String by project\ndependencies { api("g:a:$v") }', 'g:a 1 compile'],
  ['build.gradle.kts', 'val w = project.property("v") as String\ndependencies { api("g", "a", w) }', 'g:a 1 compile'],
  ['build.gradle.kts', 'dependencies { api(group = "g", name = "a", version = "2") }', 'g:a 2 compile'],
  ['build.gradle', 'dependencies { api(platform("g:a:$v")) }', 'g:a 1 platform'],
  ['build.gradle', 'dependencies { api("g:a") { version { strictly "2" } } }', 'g:a 2 compile'],
  ['build.gradle', 'buildscript { ext { w = "2" }; dependencies { classpath("g:a:${w}") } }', 'g:a 2 build'],
])('%s: %s', async (name, script, expected) => {
  expect(listed(await first({ [name]: script, 'gradle.properties': 'v=1' }))).toEqual([expected]);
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

test.each([
  ['if (modular) { sourceCompatibility = JavaVersion.VERSION_11 } else { sourceCompatibility = 1.8 }', 8],
  ['val target = JavaVersion.VERSION_11\njava { sourceCompatibility = target }', 11],
  [
    'javadoc { javadocTool.set(javaToolchains.javadocToolFor { languageVersion.set(JavaLanguageVersion.of(23)) }) }',
    null,
  ],
])('the JDK that users need: %s', async (script, jdk) => {
  expect((await first({ 'build.gradle.kts': script })).jdk).toBe(jdk);
});

test('a forced version beats a declared one', async () => {
  const script = 'resolutionStrategy { force("g:log:1") }\ndependencies { implementation "g:log:2" }';
  expect(listed(await first({ 'build.gradle': script }))).toEqual(['g:log 1 managed', 'g:log 1 compile']);
});
