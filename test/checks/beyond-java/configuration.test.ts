import { expect, test } from 'vitest';
import { configuration as rule } from '../../../src/checks/beyond-java/configuration.ts';
import { otherFiles } from '../../../src/checks/beyond-java/other-files.ts';
import { canShow } from '../../../src/checks/beyond-java/settings/secrets.ts';
import { findings, messages, versions } from './support.ts';

const RESOURCES = 'src/main/resources';

test('properties: keys that are removed, changed and added', async () => {
  const text = '«pool.max-idle=3\n→»pool.size=«5→8»\n«→naming=org.hibernate.SnakeCase\n»';
  const [fact] = await findings(rule, ...versions({ [`${RESOURCES}/application.properties`]: text }));
  expect(fact.message).toBe(
    '`application.properties`: `pool.max-idle` is removed; `pool.size` goes from `5` to `8`; `naming` (`org.hibernate.SnakeCase`) is added.',
  );
  expect(fact.places[0].line).toBe(1);
});

test('YAML: nesting, profiles and named items', async () => {
  const text = `users:\n«→  - name: bo\n»  - name: al\n    role: «guest→admin»\n---\nspring.config.activate.on-profile: prod\npool:\n  size: «5→8»\n`;
  expect(await messages(rule, ...versions({ [`${RESOURCES}/application.yml`]: text }))).toEqual([
    '`application.yml`: `users[al].role` goes from `guest` to `admin`; `pool.size (prod)` goes from `5` to `8`; `users[bo].name` (`bo`) is added.',
  ]);
});

test('YAML: an empty map is a value, until it is filled', async () => {
  const text = 'labels: «{}→{ app: shop }»\n«→notes: {}\n»';
  expect(await messages(rule, ...versions({ 'values.yaml': text }))).toEqual([
    '`values.yaml`: `labels.app` (`shop`) and `notes` are added.',
  ]);
});

test("release notes, lists of people and an editor's settings are left out", async () => {
  const files = versions({
    'release-notes/VERSION-2.x': '«a→b»',
    MAINTAINERS: '«a→b»',
    'nb-configuration.xml': '<a><b>«1→2»</b></a>',
  });
  expect([...(await messages(rule, ...files)), ...(await messages(otherFiles, ...files))]).toEqual([]);
});

test('YAML that the build fills in is read too', async () => {
  expect(
    await messages(rule, ...versions({ 'application.yml': 'version: @project.version@\nport: «80→81»\n' })),
  ).toEqual(['`application.yml`: `port` goes from `80` to `81`.']);
});

test('XML: elements by their names', async () => {
  const text =
    '<beans><bean id="db"><property name="size" value="«1→2»"/><property name="password" value="«a→b»"/></bean></beans>';
  expect(await messages(rule, ...versions({ 'conf/beans.xml': text }))).toEqual([
    '`beans.xml`: `bean[db].property[size].value` goes from `1` to `2`; `bean[db].property[password].value` changes.',
  ]);
});

test('comments, order, line ends and a byte order mark change no key', async () => {
  const files = {
    'a.properties': '«a=1\nb=2\n→\uFEFFb : 2\r\n# Note\r\na = 1\r\n»',
    'b.yml': '«a.b: 1→\uFEFFa:\r\n  b: "1" # Note\r\n»',
  };
  expect(await messages(rule, ...versions(files))).toEqual([]);
});

test('a file that changes its format is compared by its keys', async () => {
  const files = { 'application.properties': '«a.b=1\na.c=2→»', 'application.yml': '«→a:\n  b: 1\n»' };
  expect(await messages(rule, ...versions(files))).toEqual([
    '`application.yml`: replaces `application.properties`; `a.c` is removed.',
  ]);
});

test('translations share one sentence', async () => {
  const files = { 'messages.properties': 'a=«x→y»\n«→b=z»', 'messages_de.properties': 'a=x\n«→b=z»' };
  expect(await messages(rule, ...versions(files))).toEqual([
    'Messages in `messages.properties` and `messages_de.properties`: `a` is reworded; `b` is added.',
  ]);
});

test.each([
  ['db.password', 'hunter', false],
  ['db.pwd', '1234', false],
  ['api-key', 'abc', false],
  ['db.url', 'jdbc:mysql://al:hunter@host/db', false],
  ['db.url', 'jdbc:mysql://host/db?password=hunter', false],
  ['hook', 'https://host/T01/a8Xk29dLq0Zt7Bv3Nw', false],
  ['client', '123e4567-e89b-12d3-a456-426614174000', false],
  ['header', 'Bearer abc', false],
  ['environment', 'PASSWORD=hunter', false],
  ['command', 'redis-server --requirepass hunter', false],
  ['RUN', 'mysql -uroot -phunter', false],
  ['users', 'al:hunter', false],
  ['servers', 'kafka:9092', true],
  ['stringData.user', 'al', false],
  ['db.url', 'jdbc:mysql://host/db', true],
  ['auth.enabled', 'false', true],
  ['token.ttl', '30m', true],
])('the value of %s, %s, is shown: %s', (key, value, expected) => {
  expect(canShow('application.yml', key, value)).toBe(expected);
});

test('every other file that can alter behaviour is named, and no test, document or CI setting', async () => {
  const paths = [`${RESOURCES}/templates/a.html`, 'src/main/kotlin/A.kt', `${RESOURCES}/data.bin`];
  const quiet = ['docs/a.md', '.github/workflows/ci.yml', 'src/test/resources/a.html', '.gitignore'];
  const after = Object.fromEntries([...paths, ...quiet].map((path) => [path, path]));
  expect(await messages(otherFiles, {}, after)).toEqual([
    'Code in other JVM languages, not analysed: `A.kt`.',
    'Templates and pages, not analysed: `a.html`.',
    'Other files, not analysed: `data.bin`.',
  ]);
});
