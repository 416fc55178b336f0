import { describe, expect, it } from 'vitest';
import { assessCommit } from '../../src/risk/assess.ts';
import { contextAt, path, pullRequest, source, tangle } from '../risk/shop.ts';
import { TestRepository } from '../support/repository.ts';

/** Assesses each of several alternative commits on top of `main`. */
async function alternatives(repo, changes, options?) {
  const ids = changes.map(([message, files], at) => repo.branch(`try-${at}`, 'main').commit(message, files));
  const context = await contextAt(repo.directory);
  return Promise.all(ids.map((id) => assessCommit(context, id, options)));
}

const kinds = ({ warnings }) => warnings.map(({ kind }) => kind);

describe('undoing a fix', () => {
  const cart = (...lines) => source('Cart', 'int last(int[] items) {', ...lines, '}');

  it('is told from rewriting it, and from a declared revert', async () => {
    const repo = new TestRepository();
    repo.commit('Start', cart('return items[items.length];'));
    const fix = repo.commit('Fix crash on the last item', cart('return items[items.length - 1];'));
    const [undone, rewritten, reverted] = await alternatives(repo, [
      ['Simplify', cart('return items[items.length];')],
      ['Allow empty carts', cart('return items[Math.max(0, items.length - 1)];')],
      ['Revert the last change', cart('return items[items.length];')],
    ]);
    expect(undone.warnings).toMatchObject([{ id: `undone-fix:${fix}`, path: path('Cart'), line: 5 }]);
    expect([rewritten, reverted].map(kinds)).toEqual([[], []]);
    expect(rewritten.earlierFixes).toMatchObject([{ commit: fix, methods: ['Cart.last'] }]);
  });

  it('is no longer cited once the method has changed many times since', async () => {
    const repo = new TestRepository();
    repo.commit('Start', cart('return items[items.length];'));
    repo.commit('Fix crash on the last item', cart('return items[items.length - 1];'));
    for (let at = 0; at < 8; at++) repo.commit('Add a fee', cart(`return ${at} + items[items.length - 1];`));
    const [later] = await alternatives(repo, [['Add a fee', cart('return 9 + items[items.length - 1];')]]);
    expect(later.earlierFixes).toEqual([]);
  });

  it('is not landing again what was reverted', async () => {
    const repo = new TestRepository();
    repo.commit('Start', cart('return items[items.length];'));
    repo.commit('Revert the last change to fix a crash', cart('return items[items.length - 1];'));
    const [again] = await alternatives(repo, [['Simplify', cart('return items[items.length];')]]);
    expect(again).toMatchObject({ warnings: [], earlierFixes: [expect.anything()] });
  });

  it('includes dropping a guard that it added', async () => {
    const repo = new TestRepository();
    repo.commit('Start', cart('return items[0];'));
    repo.commit('Fix NullPointerException', cart('if (items == null) return 0;', 'return items[0];'));
    const [dropped] = await alternatives(repo, [['Simplify', cart('return items[0];')]]);
    expect(dropped.warnings).toMatchObject([{ kind: 'undone-fix', line: null }]);
  });
});

describe('public API', () => {
  const api = (...names) =>
    source('Api', ...names.flatMap((name, at) => [`public int ${name}() {`, `  return ${at} * 7;`, '}']));

  it('is reported at any level once it has been released', async () => {
    const repo = new TestRepository();
    repo.commit('Start', api('size'));
    repo.tag('v1.0').commit('Add depth', api('size', 'depth'));
    const [released, unreleased] = await alternatives(repo, [
      ['Rename', api('length', 'depth')],
      ['Rename', api('size', 'height')],
    ]);
    expect(released).toMatchObject({ pure: true, level: 'low', annotations: [{ kind: 'api-break', line: 4 }] });
    expect(released.warnings[0].message).toBe('Public API of `v1.0` changes: `Api.size` is renamed to `Api.length`.');
    expect(unreleased.warnings).toEqual([]);
  });

  it.each([
    ['build.gradle', "plugins {\n  id 'application'\n}\n", []],
    ['build.gradle.kts', 'plugins {\n  alias(libs.plugins.android.application)\n}\n', []],
    ['pom.xml', '<project><packaging>war</packaging></project>\n', []],
    ['build.gradle', "plugins {\n  id 'java-library'\n}\n", ['api-break']],
  ])('belongs to libraries, not to applications: %s', async (name, build, expected) => {
    const repo = new TestRepository();
    repo.commit('Start', { ...api('size'), [name]: build });
    repo.tag('v1.0');
    expect((await alternatives(repo, [['Rename', api('length')]])).map(kinds)).toEqual([expected]);
  });

  it('does not belong to an application that is the root of several projects', async () => {
    const repo = new TestRepository();
    repo.commit('Start', {
      ...api('size'),
      'settings.gradle': "include 'client'\n",
      'build.gradle': "plugins {\n  id 'io.micronaut.application'\n}\n",
      'client/build.gradle': '\n',
    });
    repo.tag('v1.0');
    expect((await alternatives(repo, [['Rename', api('length')]])).map(kinds)).toEqual([[]]);
  });

  it('is that of the tags which the `releaseTags` setting names', async () => {
    const repo = new TestRepository();
    repo.commit('Start', api('size'));
    repo.tag('api-1.0').commit('Add depth', api('size', 'depth'));
    repo.tag('tool-2.0');
    const changes = [
      ['Rename', api('length', 'depth')],
      ['Rename', api('size', 'height')],
    ];
    const [released, unreleased] = await alternatives(repo, changes, { releaseTags: 'api-*' });
    expect(released.warnings[0].message).toContain('of `api-1.0`');
    expect(unreleased.warnings).toEqual([]);
  });

  it('is not broken by going back to the released form', async () => {
    const repo = new TestRepository();
    repo.commit('Start', api('size'));
    repo.tag('v1.0').commit('Rename', api('length'));
    const results = await alternatives(repo, [
      ['Restore', api('size')],
      ['Rename again', api('count')],
    ]);
    expect(results.map(kinds)).toEqual([[], []]);
  });

  it.each([
    [{}, ['api-break']],
    [{ 'build.gradle': "plugins { id 'maven-publish' }" }, ['api-break']],
    [{ 'build.gradle': "plugins { id 'java' }" }, []],
  ])('goes by the base without a release, unless nothing is published: %j', async (build, expected) => {
    const repo = new TestRepository();
    repo.commit('Start', { ...api('size'), ...build });
    expect((await alternatives(repo, [['Rename', api('length')]])).map(kinds)).toEqual([expected]);
  });

  const told = ({ warnings, facts }) =>
    [...warnings, ...facts].filter(({ kind }) => kind === 'api-break').map(({ topic }) => topic ?? 'warning');

  it('is only stated when the change announces the break, or the next major version allows it', async () => {
    const repo = new TestRepository();
    const build = (version) => ({ 'build.gradle.kts': `plugins { \`maven-publish\` }\nversion = "${version}"\n` });
    repo.commit('Start', { ...api('size'), ...build('1.2') });
    repo.tag('v1.2');
    const results = await alternatives(repo, [
      ['refactor(api)!: rename', api('length')],
      ['Rename\n\nBREAKING CHANGE: size is gone', api('length')],
      ['Rename', { ...api('length'), ...build('2.0.0-SNAPSHOT') }],
      ['Rename, with no breaking change', { ...api('length'), ...build('1.3-SNAPSHOT') }],
    ]);
    expect(results.map(told)).toEqual([['contract'], ['contract'], ['contract'], ['warning']]);
    expect(results[0].facts[0].message).toBe('Public API of `v1.2` changes: `Api.size` is renamed to `Api.length`.');
  });

  it('is not allowed to break by a placeholder for the version', async () => {
    const repo = new TestRepository();
    const pom = (version) => ({ 'pom.xml': `<project><version>${version}-SNAPSHOT</version></project>` });
    repo.commit('Start', { ...api('size'), ...pom('1.0') });
    repo.tag('v0.4');
    const results = await alternatives(repo, [
      ['Rename', api('length')],
      ['Rename', { ...api('length'), ...pom('1.0.0') }],
    ]);
    expect(results.map(told)).toEqual([['warning'], ['contract']]);
  });

  it("is only stated for plumbing, and for a feature's own new methods", async () => {
    const repo = new TestRepository();
    const type = (name, text) => ({ [path(name)]: `package shop;\npublic ${text}\n` });
    const wiring = (name, members) => type(name, `class ${name} { ${members} }`);
    const BEAN = 'public int pool() { return 1; }';
    const client = (declared, written) => ({
      ...type('Client', `interface Client { ${declared} }`),
      ...type('Local', `class Local implements Client { ${written} }`),
    });
    repo.commit('Start', {
      ...wiring('ShopAutoConfiguration', BEAN),
      ...wiring('InternalPool', BEAN),
      ...client('', ''),
    });
    repo.tag('v1.0');
    const results = await alternatives(repo, [
      ['Tidy', { ...wiring('ShopAutoConfiguration', ''), ...wiring('InternalPool', '') }],
      ['feat: pools', client('int pool();', BEAN)],
      ['Tidy', client('int pool();', BEAN)],
    ]);
    expect(results.map(told)).toEqual([['contract'], ['contract'], ['warning']]);
  });

  it('is not renamed when a method is split, or a field is replaced', async () => {
    const repo = new TestRepository();
    const field = (declaration) =>
      source('Api', `protected ${declaration} = null;`, 'public int ignoreCount() {', '  return 0 * 7;', '}');
    repo.commit('Start', field('Thread waiter'));
    repo.tag('v1.0');
    const [split, replaced] = await alternatives(repo, [
      [
        'Split',
        source(
          'Api',
          'protected Thread waiter = null;',
          ...['allowMissingFields', 'allowExtraFields'].flatMap((name, at) => [
            `public int ${name}() {`,
            `  return ${at} * 7;`,
            '}',
          ]),
        ),
      ],
      ['Replace', field('String interval')],
    ]);
    expect(split.warnings[0].message).toContain('`Api.ignoreCount()` is removed.');
    expect(replaced.warnings[0].message).toContain('`Api.waiter` is removed.');
  });

  it('is not removed by a port to Kotlin', async () => {
    const repo = new TestRepository();
    repo.commit('Start', api('size'));
    repo.tag('v1.0');
    const kotlin = { 'src/main/kotlin/shop/Api.kt': 'package shop\n\nclass Api { fun size() = 0 }\n' };
    const results = await alternatives(repo, [
      ['Port', { [path('Api')]: null, ...kotlin }],
      ['Drop', { [path('Api')]: null }],
    ]);
    expect(results.map(kinds)).toEqual([[], ['api-break']]);
  });

  it('stays dismissed after a later push moves it', async () => {
    const repo = new TestRepository();
    const base = repo.commit('Start', api('size'));
    const first = repo.tag('v1.0').commit('Rename', api('length'));
    const second = repo.commit('Add a notice', { [path('Api')]: `// Notice\n\n${repo.read(path('Api'))}` });
    const context = await contextAt(repo.directory);
    const dismissed = (await pullRequest(context, base, first)).warnings.map(({ id }) => id);
    expect((await pullRequest(context, base, second)).warnings).toHaveLength(1);
    expect(await pullRequest(context, base, second, { dismissed })).toMatchObject({ warnings: [], annotations: [] });
  });
});

it('reports an edit hidden in a refactoring at any level', async () => {
  const repo = new TestRepository();
  const pool = (...lines) => source('Pool', 'int free;', 'int used;', 'void release() {', ...lines, '}');
  repo.commit('Start', pool('synchronized (this) {', 'free += 2;', 'used -= free * 3;', '}'));
  const moved = pool('used -= free * 3;', 'synchronized (this) {', 'free += 2;', '}');
  const [hidden] = await alternatives(repo, [['Tidy', moved]]);
  expect(hidden.warnings).toMatchObject([{ kind: 'hidden-edit', message: expect.stringContaining('`Pool.release`') }]);
});

it('does not say that a change of mostly new code looks like a refactoring', async () => {
  const repo = new TestRepository();
  repo.commit('Start', source('Pool', 'int free;', 'synchronized void release() {', 'free += 2;', '}'));
  const unlocked = source('Pool', 'int free;', 'void release() {', 'free += 2;', '}');
  const [feature] = await alternatives(repo, [['Count', { ...unlocked, ...source('Stock', ...tangle('count', 3)) }]]);
  expect(feature.warnings).toMatchObject([{ message: '`Pool.release` is no longer `synchronized`.' }]);
});

it('misses a file that nearly always changes too, but not for a comment', async () => {
  const repo = new TestRepository();
  const version = (name, value, ...more) => source(name, ...more, `int version() { return ${value}; }`);
  for (let at = 0; at < 10; at++) repo.commit(`Version ${at}`, { ...version('Reader', at), ...version('Writer', at) });
  const [alone, both, comment] = await alternatives(repo, [
    ['Version 10', version('Reader', 10)],
    ['Version 10', { ...version('Reader', 10), ...version('Writer', 10) }],
    ['Explain', version('Reader', 9, '// The format.')],
  ]);
  expect(alone.warnings[0].message).toContain('with `Writer.java` in 10 of its last 10 commits, apart from sweeps');
  expect([both, comment].map(kinds)).toEqual([[], []]);
});

it('only states a hidden edit that the subject accounts for', async () => {
  const repo = new TestRepository();
  const pool = (...lines) => source('Pool', 'int free;', 'int used;', 'void release() {', ...lines, '}');
  repo.commit('Start', pool('synchronized (this) {', 'free += 2;', 'used -= free * 3;', '}'));
  const moved = pool('used -= free * 3;', 'synchronized (this) {', 'free += 2;', '}');
  const [announced, fix] = await alternatives(repo, [
    ['Hold the lock for less time', moved],
    ['Fix the count', moved],
  ]);
  expect(announced).toMatchObject({ warnings: [], effects: [{ kind: 'hidden-edit', element: 'Pool.release' }] });
  expect(kinds(fix)).toEqual(['hidden-edit']);
});

it('does not take a new condition for the guard that a statement had', async () => {
  const repo = new TestRepository();
  const reader = (...lines) =>
    source('Reader', 'void read(java.util.List<Object> batch) {', ...lines, 'batch.clear();', '}');
  repo.commit('Start', reader('Object point = next();', 'if (point != null) {', 'log();', 'batch.add(point);', '}'));
  const [other, same] = await alternatives(repo, [
    [
      'Tidy',
      reader(
        'Object current = next();',
        'Object accuracy = last();',
        'if (accuracy != null) {',
        'log();',
        '}',
        'batch.add(current);',
      ),
    ],
    ['Tidy', reader('Object current = next();', 'if (current != null) {', 'log();', '}', 'batch.add(current);')],
  ]);
  expect(kinds(other)).not.toContain('hidden-edit');
  expect(kinds(same)).toContain('hidden-edit');
});
