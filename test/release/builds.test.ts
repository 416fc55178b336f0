// biome-ignore-all lint/suspicious/noTemplateCurlyInString: build files use the same notation
import { expect, test } from 'vitest';
import { isBuildFile, requirementChanges } from '../../src/release/builds/requirements.ts';

const dependency = (artifact, version, scope = 'compile') =>
  `<dependency><groupId>g</groupId><artifactId>${artifact}</artifactId><version>${version}</version><scope>${scope}</scope></dependency>`;
const pom = (artifact, properties, ...dependencies) =>
  `<project><artifactId>${artifact}</artifactId><properties>${properties}</properties><dependencies>${dependencies.join('')}</dependencies></project>`;

function mavenBuild(jdk, log, own, ...more) {
  return new Map([
    [
      'core/pom.xml',
      pom(
        'core',
        '',
        dependency('log', '${log.version}'),
        dependency('junit', own, 'test'),
        dependency('root', own),
        ...more,
      ),
    ],
    ['pom.xml', pom('root', `<log.version>${log}</log.version><maven.compiler.target>${jdk}</maven.compiler.target>`)],
  ]);
}

test("Maven: a parent's properties apply, and tests and own modules do not count", () => {
  expect(
    requirementChanges(mavenBuild('1.8', '1.10', '1'), mavenBuild('11', '2.0', '2', dependency('a', '3'))),
  ).toEqual({
    jdk: { name: 'JDK', before: '8', after: '11' },
    dependencies: [
      { name: 'g:log', before: '1.10', after: '2.0' },
      { name: 'g:a', before: null, after: '3' },
    ],
  });
});

test('another spelling of the same JDK is no change', () => {
  expect(requirementChanges(mavenBuild('1.8', '1', '1'), mavenBuild('8', '1', '1'))).toEqual({
    jdk: null,
    dependencies: [],
  });
});

test('Gradle: scripts, properties and catalogues, with Windows line ends', () => {
  const build = (jdk, version) =>
    new Map([
      [
        'build.gradle',
        `sourceCompatibility = JavaVersion.VERSION_${jdk}\r\nimplementation "g:asm:\${versions.asm}"\r\ntestImplementation 'g:junit:${version}'`,
      ],
      ['versions.properties', `asm=${version}\r\n`],
      ['gradle/libs.versions.toml', `io = "${version}"\nlib = { module = "g:io", version.ref = "io" }`],
    ]);
  const { jdk, dependencies } = requirementChanges(build('1_8', '9.1'), build('17', '9.2'));
  expect(jdk).toMatchObject({ before: '8', after: '17' });
  expect(dependencies).toEqual(['g:asm', 'g:io'].map((name) => ({ name, before: '9.1', after: '9.2' })));
});

test('a broken pom or a property that names itself does no harm', () => {
  const files = new Map([
    ['a/pom.xml', '<project><dependencies>'],
    ['pom.xml', pom('root', '<v>${v}${v}</v>', dependency('x', '${v}'))],
  ]);
  expect(requirementChanges(files, files).dependencies).toEqual([]);
});

test("fixtures' builds are not the project's", () => {
  expect(
    ['pom.xml', 'core/build.gradle.kts', 'src/test/resources/pom.xml', 'examples/a/pom.xml'].map(isBuildFile),
  ).toEqual([true, true, false, false]);
});
