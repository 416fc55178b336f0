import { describe, expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { CATEGORIES } from '../../src/changes/categories.ts';
import { TestRepository } from '../support/repository.ts';
import { analyseCase, versions } from './purity/cases.ts';
import { analyse, categories, treesOf } from './support.ts';

const RENAME = 'class A { private int «n→count»; int f() { return «n→count» + 1; } }';

describe('categories', () => {
  const field = 'private int «n→count»; int size() { return «n→count»; }';
  const constant = 'static int one() { return Math.max(1, 2); } ';
  const examples = {
    '': 'class A { void f() { «g(1, 2); →throw new Error(); »} }',
    _Edit: 'class A { int f(int a) { return a + «1→2»; } }',
    _Move: `class A { «${constant}→»int two() { return 2; } int three() { return 3; } «→${constant}»}`,
    _Refactoring: RENAME,
    _Propagation: RENAME,
    _Refactoring_Propagation: `class A { ${field} int f() { «→final »int x = «n→count»; return x; } }`,
    _Refactoring_Edit: 'class A { int f(int a) { int «x→y» = a + «1→2»; return «x→y»; } }',
    _Propagation_Edit: `class A { ${field} int f(int a) { return a * «n→count» + «1→2»; } }`,
    _Refactoring_Propagation_Edit: `class A { ${field} int f(int a) { int «x→y» = a * «n→count» + «1→2»; return «x→y»; } }`,
  };

  test('the examples cover all 18', () => {
    expect(
      Object.keys(examples)
        .flatMap((suffix) => [`Add${suffix}`, `Delete${suffix}`])
        .sort(),
    ).toEqual(CATEGORIES.slice(0, 18).sort());
  });

  test.each(Object.entries(examples))('Add%s and its Delete', async (suffix, text) => {
    const change = await analyseCase(text);
    expect(Object.values(categories(change, 'added'))).toContain(`Add${suffix}`);
    expect(Object.values(categories(change, 'deleted'))).toContain(`Delete${suffix}`);
  });

  test('a rename is refactoring where it is declared and propagation where it is used', async () => {
    expect(categories(await analyseCase(RENAME))).toEqual({ 2: 'Add_Refactoring', 4: 'Add_Propagation' });
  });

  test('an edit does not spoil the discount of the next statement', async () => {
    const change = await analyseCase('class A { void f(int «a→b») { g(«a→b», «1→2»); g(«a→b», 3); } }');
    expect(categories(change)).toEqual({ 2: 'Add_Refactoring', 3: 'Add_Propagation_Edit', 4: 'Add_Propagation' });
  });

  test('each line of a split statement leads back to the line that it was', async () => {
    const { files } = await analyseCase('class A { int f(int a) { return g(a,«→\n» a + 1); } }');
    expect(files[0].added.map(({ category, counterpart }) => [category, counterpart.line])).toEqual([
      ['Cosmetic', 3],
      ['Cosmetic', 3],
    ]);
  });
});

describe('files as people save them', () => {
  const [before, after] = versions(RENAME.replace('class', '// Größe\nclass')).map((files) => files['A.java']);
  const saved = {
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'a BOM': (text) => `\ufeff${text}`,
    'Latin-1': (text) => Buffer.from(text, 'latin1'),
    'no last line feed': (text) => text.trimEnd(),
  };

  test.each(Object.entries(saved))('%s gives the same result', async (_, save) => {
    const change = await analyse({ 'A.java': save(before) }, { 'A.java': save(after) });
    expect(change.pure).toBe(true);
    expect(categories(change)).toEqual(categories(await analyse(before, after)));
  });

  test('converting line endings is cosmetic', async () => {
    expect(new Set(Object.values(categories(await analyse(before, saved.CRLF(before)))))).toEqual(
      new Set(['Cosmetic']),
    );
  });

  test('two bytes that are not UTF-8 stay different', async () => {
    const [one, other] = ['é', 'è'].map((letter) => ({
      'A.java': Buffer.from(`class A { String s = "${letter}"; }`, 'latin1'),
    }));
    expect((await analyse(one, other)).pure).toBe(false);
  });

  test('a name outside ASCII is reported as written', async () => {
    expect((await analyseCase(RENAME.replaceAll('count', 'größe'))).refactorings).toMatchObject([
      { newName: 'größe', pure: true },
    ]);
  });
});

describe('Java 1.4 to 25', () => {
  test.each([
    'java.util.Enumeration enum = v.elements(); g(enum, X);',
    'g(switch (X) { case 1, 2 -> "a"; default -> { yield "b"; } });',
    'if (v instanceof Point(int a, var b) && a > X) g(b);',
    'switch (v) { case String s when s.length() > X -> g(s); case null, default -> g(0); }',
    'record Pair(int a, int b) { Pair { g(a); } } g(new Pair(X, 1));',
    'for (var _ : v) g(X, """\n  a\n  """);',
    'outer: while (X > 0) { try (var in = open()) { continue outer; } }',
    'java.util.Map<String, java.util.List<int[]>> m = g(X >>> 2, X >> 1); g(m);',
  ])('a rename in %s', async (code) => {
    expect(await analyseCase(`class A { void f(int X, Object v) { ${code} } }`.replaceAll('X', '«x→y»'))).toMatchObject(
      { pure: true, gaps: [] },
    );
  });

  test.each([
    'import module java.base; void main() { int X = 1; IO.println(X); }',
    'sealed interface A permits B { default int f(int X) { return X; } } non-sealed class B implements A { }',
    'class B { B(int n) { } } class A extends B { A(int X) { if (X < 0) throw new Error(); super(X); } }',
    'enum A { ONE(1) { int f(int X) { return X; } }, TWO(2); A(int n) { } }',
  ])('a rename in %s', async (code) => {
    expect(await analyseCase(code.replaceAll('X', '«x→y»'))).toMatchObject({ pure: true, gaps: [] });
  });
});

describe('what cannot be proven', () => {
  test('a member that does not parse is an edit, and the rest of its file still counts', async () => {
    const change = await analyseCase(
      'class A { int f(int «a→b») { return «a→b» + ; } int g(int «c→d») { return «c→d»; } }',
    );
    expect(categories(change)).toMatchObject({ 3: 'Add_Propagation_Edit', 6: 'Add_Propagation' });
  });

  test.each([
    'try «{ →»g(); «} →»finally { h(); }',
    'synchronized (this) «{ →»g(); «} →»',
    'if (a) «{ →»int v = g(); «} →»',
  ])('braces that the grammar needs are no layout: %s', async (code) => {
    expect((await analyseCase(`class A { void f(boolean a) { ${code} } }`)).pure).toBe(false);
  });

  test('a missing brace is reported, and nothing is discounted', async () => {
    const change = await analyseCase('class A { int f(int «a→b») { return «a→b»; }');
    expect(change).toMatchObject({ pure: false, gaps: [{ path: 'A.java', reason: 'syntax' }] });
  });

  test('a Unicode escape cannot hide code in a comment', async () => {
    expect((await analyseCase('class A { void f() { g(); // a«→ \\u000a System.exit(1);»\n } }')).pure).toBe(false);
  });

  test('past the budget, files are plain adds and deletes', async () => {
    const [before, after] = versions(`${RENAME} --- B.java ${RENAME.replace('A', 'B')}`);
    const change = await analyse(before, after, 50);
    expect(change).toMatchObject({ pure: false, gaps: [{ path: 'B.java', reason: 'budget' }] });
    expect(categories(change)).toEqual({ 2: 'Add_Refactoring', 4: 'Add_Propagation' });
    expect(categories(change, 'added', 'B.java')).toEqual({ 2: 'Add', 4: 'Add' });
  });

  test('a missing file that might hold a caller is reported, and the rename is not trusted', async () => {
    const { objects, blobs, diff } = treesOf(
      ...versions('class A { int «calc→twice»() { return 2; } } --- B.java class B { }'),
    );
    blobs.delete([...blobs].find(([, content]) => content.includes('class B'))[0]);
    expect(await new Analyser(objects).analyse(diff)).toMatchObject({
      pure: false,
      gaps: [{ path: 'B.java', reason: 'missing' }],
    });
  });

  test.each([
    ['README.md', true],
    ['src/site/index.xml', true],
    ['pom.xml', false],
    ['src/main/resources/help.md', false],
    ['src/main/kotlin/B.kt', false],
  ])('a rename along with a change to %s has pure: %s', async (path, pure) => {
    expect((await analyseCase(`${RENAME} --- ${path} «a→b»`)).pure).toBe(pure);
  });

  test('a recursive helper is inlined once', async () => {
    const body = 'if (v > 0) { return X(v - 1) + X(v - 2); } return v;';
    const change = await analyseCase(
      `class A { int f(int v) { «${body.replaceAll('X', 'f')}→return g(v);» } «→private int g(int v) { ${body.replaceAll('X', 'g')} } »}`,
    );
    expect(change).toMatchObject({ gaps: [], refactorings: [{ type: 'Extract Method' }] });
  });
});

describe('kinds of file', () => {
  test.each([
    ['src/main/java/TestUtils.java', '', 'production'],
    ['src/test/java/Helper.java', '', 'test'],
    ['app/src/androidTest/java/Helper.java', '', 'test'],
    ['src/PoolTest.java', '', 'test'],
    ['src/Parser.java', '/* Generated By:JavaCC: Do not edit this line. */', 'generated'],
    ['src/Key.java', '/** A key that is generated by the server. */', 'production'],
    ['core/src/api/Client.java', '', 'generated'],
    ['core/src/api/Kept.java', '// @generated', 'production'],
  ])('%s %s is %s', async (path, head, kind) => {
    const attributes = { 'core/.gitattributes': 'src/api/** linguist-generated\r\nKept.java -linguist-generated\r\n' };
    expect((await analyse(attributes, { ...attributes, [path]: `${head}\nclass A { }` })).files[0].kind).toBe(kind);
  });
});

describe('with git', () => {
  const source = 'package p;\nclass U {\n  int size() {\n    return 1;\n  }\n}\n';

  test('a file that moves to another source folder is not pure, though no line changes', async () => {
    const repo = new TestRepository();
    const first = repo.commit('Add', { 'src/test/java/p/U.java': source });
    const second = repo.commit('Move', { 'src/test/java/p/U.java': null, 'src/main/java/p/U.java': source });
    const repository = await repo.open();
    const change = await new Analyser(repository).analyse(await repository.diff(first, second, '.java'));
    expect(change).toMatchObject({ pure: false, files: [{ added: [], deleted: [] }] });
  });

  test("a Java file's mode is no behaviour", async () => {
    const { objects, diff } = treesOf({}, { 'p/U.java': source });
    const [{ after }] = diff.files;
    const change = await new Analyser(objects).analyse({ ...diff, files: [{ before: after, after, hunks: [] }] });
    expect(change).toMatchObject({ pure: true, gaps: [], elements: [] });
  });

  test('the last tree that was analysed may be pruned', async () => {
    const { objects, diff } = treesOf(...versions(RENAME));
    const analyser = new Analyser({
      ...objects,
      changedFiles: (before, after) =>
        before ? Promise.reject(new Error('pruned')) : objects.changedFiles(before, after),
    });
    expect(await analyser.analyse(diff)).toEqual(await analyser.analyse(diff));
  });

  test('a warm analyser gives what a cold one gives', async () => {
    const repo = new TestRepository();
    const steps = ['size', 'count', 'length', 'size'].map((name, i) =>
      repo.commit(name, {
        'p/U.java': source.replace('size', name),
        'p/V.java': `package p;\nclass V {\n  int x = new U().${name}() + ${i >> 1};\n}\n`,
      }),
    );
    const repository = await repo.open();
    const diffs = await Promise.all(steps.map((id, i) => repository.diff(steps[i - 1] ?? null, id, '.java')));
    const warm = new Analyser(repository);
    const results = await Promise.all(diffs.map((diff) => warm.analyse(diff)));
    expect(results.map(({ pure }) => pure)).toEqual([false, true, false, true]);
    for (const [i, diff] of diffs.entries()) expect(await new Analyser(repository).analyse(diff)).toEqual(results[i]);
  });
});
