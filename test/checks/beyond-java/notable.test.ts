import { describe, expect, test } from 'vitest';
import { configuration } from '../../../src/checks/beyond-java/configuration.ts';
import { dependencies } from '../../../src/checks/beyond-java/dependencies.ts';
import { migrations } from '../../../src/checks/beyond-java/migrations.ts';
import { otherFiles } from '../../../src/checks/beyond-java/other-files.ts';
import { findings, versions } from './support.ts';

const RESOURCES = 'src/main/resources';
const java = (name, code) => ({ [`src/main/java/${name}.java`]: code });

async function notable(rule, files) {
  return (await findings(rule, ...versions(files))).filter(({ routine }) => !routine).map(({ message }) => message);
}

describe('configuration', () => {
  test('says which code reads a key, and leaves the rest as routine', async () => {
    const files = {
      [`${RESOURCES}/application.properties`]:
        '«mail.host=a\n→»pool.maxIdle=«5→8»\n«→pool.max-idel=3\n»spring.jpa.open-in-view=«true→false»\nlog.size=«1→2»\n',
      [`${RESOURCES}/application-prod.yml`]: 'pool:\n  max-idle: 50\n',
      ...java('Mailer', `class Mailer { @Value("\${mail.host}") String host; }`),
      ...java('Pool', '@ConfigurationProperties("pool") record Pool(int maxIdle) { }'),
    };
    expect(await notable(configuration, files)).toEqual([
      '`application.properties`: `mail.host` is removed. It is still read by `Mailer.host`, with no default, so the application starts only if its environment sets it.',
      '`application.properties`: `pool.maxIdle` goes from `5` to `8`. It is read by `Pool`. It is also set in `application-prod.yml:2`.',
      expect.stringContaining('Lazy relations then fail'),
      '`application.properties`: `pool.max-idel` (`3`) is added. No code names it, and `Pool` has no such property.',
    ]);
  });

  test.each([
    [`\${BASE_PATH:/}`, 0],
    ['/shop', 1],
  ])('the context path %s moves the routes, or leaves them', async (value, told) => {
    const files = { [`${RESOURCES}/application.properties`]: `a=1\n«→server.servlet.context-path=${value}»` };
    expect(await notable(configuration, files)).toHaveLength(told);
  });

  test("an XML file's emptied root is no key", async () => {
    const files = { [`${RESOURCES}/config.xml`]: '<filter>«<match>a</match>→»</filter>' };
    expect(await findings(configuration, ...versions(files))).toMatchObject([
      { message: '`config.xml`: `match` is removed.' },
    ]);
  });

  test('a key that moves to another profile is not missed, but a message is', async () => {
    const files = {
      [`${RESOURCES}/application.properties`]: 'a=1\n«mail.host=a\n→»',
      [`${RESOURCES}/application-dev.properties`]: 'a=1\n«→mail.host=a\n»',
      [`${RESOURCES}/messages.properties`]: 'a=A\n«cart.empty=Empty\ncart.full=Full\n→»',
      [`${RESOURCES}/templates/cart.html`]: '<p th:text="#{cart.empty}">',
      ...java('Mailer', `class Mailer { @Value("\${mail.host}") String host; }`),
    };
    expect(await notable(configuration, files)).toEqual([
      'The message `cart.empty` is gone, and `cart.html:1` still names it.',
    ]);
  });
});

test('a deleted resource that code still loads', async () => {
  const files = { [`${RESOURCES}/terms.txt`]: '«a→»', ...java('A', 'class A { Object t = load("/terms.txt"); }') };
  expect(await notable(otherFiles, files)).toEqual(['The file `terms.txt` is gone, and `A.java:1` still names it.']);
});

test('a migration takes away what an entity or a query still uses', async () => {
  const files = {
    [`${RESOURCES}/db/migration/V2__a.sql`]: '«→ALTER TABLE pets DROP COLUMN age;»',
    [`${RESOURCES}/db/migration/V3__b.sql`]: '«→ALTER TABLE vets RENAME TO doctors;»',
    [`${RESOURCES}/db/migration/V4__c.sql`]: '«→CREATE TABLE visits (id INT);»',
    [`${RESOURCES}/db/schema.sql`]: '«→DROP TABLE pets; CREATE TABLE pets (id INT);»',
    ...java('Pet', 'import jakarta.persistence.*; @Entity @Table(name = "pets") class Pet { @Id int id; int age; }'),
    ...java('Vets', 'class Vets { void all() { run("select * from vets"); } }'),
  };
  expect(await notable(migrations, files)).toEqual([
    '`V2__a.sql`: drops the column `pets.age`, so `Pet.age` will fail, since it still uses that name.',
    '`V3__b.sql`: renames the table `vets` to `doctors`, so `Vets.all` will fail, since it still uses that name.',
  ]);
});

describe('a build', () => {
  const dependency = (group, artifact, version) =>
    `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;
  const pom = (inside, jdk = '17') => ({
    'pom.xml': `<project><artifactId>a</artifactId><properties><maven.compiler.release>${jdk}</maven.compiler.release></properties><dependencies>${inside}</dependencies></project>`,
    ...java('A', 'import com.google.gson.Gson;\nclass A { }'),
  });
  const netty = (version) =>
    dependency('io.netty', 'netty-codec', '«4.1.1→4.1.2»') + dependency('io.netty', 'netty-buffer', version);

  test.each([
    [pom(netty('«4.1.1→4.1.2»'))],
    [pom(netty('4.1.1')), '`io.netty:netty-codec` goes to `4.1.2`, while `netty-buffer` stays at `4.1.1`.'],
    [
      pom(`«${dependency('com.google.code.gson', 'gson', '2.1')}→»`),
      '`com.google.code.gson:gson` is removed, and 1 production file still imports `com.google.gson`, so another library must bring it.',
    ],
    [
      { ...pom('', '«17→21»'), Dockerfile: 'FROM eclipse-temurin:17-jre\n' },
      'The build now targets Java 21 instead of 17, and no longer runs on Java 17. An older Java is still the base of `Dockerfile:1`.',
    ],
    [
      { ...pom('', '«17→21»'), Dockerfile: 'FROM acme/java21:1.4\n' },
      'The build now targets Java 21 instead of 17, and no longer runs on Java 17.',
    ],
    [
      { ...pom('', '«17→21»'), Dockerfile: 'FROM acme/java17:1.4\n' },
      'The build now targets Java 21 instead of 17, and no longer runs on Java 17. An older Java is still the base of `Dockerfile:1`.',
    ],
  ])('says what an upgrade or removal leaves behind: %#', async (files, ...expected) => {
    expect(await notable(dependencies, files)).toEqual(expected);
  });
});

test.each([
  ['create-drop', 1],
  ['create-only', 0],
])('whether `ddl-auto=%s` drops the tables', async (value, times) => {
  const files = { 'src/main/resources/application.properties': `spring.jpa.hibernate.ddl-auto=«none→${value}»\n` };
  const told = await notable(configuration, files);
  expect(told.filter((message) => message.includes('drops the tables'))).toHaveLength(times);
});
