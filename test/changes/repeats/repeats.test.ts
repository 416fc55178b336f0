import { describe, expect, it } from 'vitest';
import { classOf, repeatsOf } from './support.ts';

const edited = (pairs: string[][]) =>
  repeatsOf(classOf(pairs.map(([old]) => old!)), classOf(pairs.map(([, it]) => it!)));
const lines = (places: { line: number }[]) => places.map(({ line }) => line);

describe('one edit', () => {
  it.each([
    [
      'a call with another',
      ['.collect(Collectors.toList())', '.toList()'],
      ['use(a.all().collect(Collectors.toList()));', 'use(a.all().toList());'],
      ['b.kids = b.all().limit(n).collect(Collectors.toList());', 'b.kids = b.all().limit(n).toList();'],
    ],
    [
      'a name, once or twice in a statement',
      ['isNode', 'nameIs'],
      ['use(a.isNode("br"));', 'use(a.nameIs("br"));'],
      ['use(b.isNode("p") || isNode("q"));', 'use(b.nameIs("p") || nameIs("q"));'],
    ],
    [
      'a chain, whatever it is called on and with',
      ['normalName().equals', 'nameIs'],
      ['use(a.normalName().equals("a"));', 'use(a.nameIs("a"));'],
      ['use(!b.parent().normalName().equals(NAME));', 'use(!b.parent().nameIs(NAME));'],
    ],
    [
      'operands that change places',
      ['"p".equals(a.name())', 'a.nameIs("p")'],
      ['use("p".equals(a.name()));', 'use(a.nameIs("p"));'],
      ['use("q".equals(b.name()));', 'use(b.nameIs("q"));'],
    ],
    [
      'a call around an operand',
      ['a.equals(b)', 'Objects.equals(a, b)'],
      ['use(a.equals(b));', 'use(Objects.equals(a, b));'],
      ['use(b.id().equals(n));', 'use(Objects.equals(b.id(), n));'],
    ],
    [
      'a new first statement',
      ['', 'check(a);'],
      ['a.open();', 'check(a);\na.open();'],
      ['b.close();', 'check(a);\nb.close();'],
    ],
    [
      'a deleted statement',
      ['trace(n);', ''],
      ['trace(n);\na.open();', 'a.open();'],
      ['b.close();\ntrace(n);', 'b.close();'],
    ],
    [
      'a statement that is wrapped anew',
      ['fetch', 'load'],
      ['use(a.fetch(n));', 'use(a.load(n));'],
      ['use(b,\n  b.fetch(n));', 'use(b, b.load(n));'],
    ],
  ])('replaces %s', async (_, [before, after], ...pairs) => {
    const { repeats, counts, change } = await edited(pairs);
    expect(repeats).toMatchObject([{ before, after, count: 2, differing: [], missed: [] }]);
    const [first] = repeats[0]!.places;
    expect(counts.distinct).toBe(first!.added.length + first!.deleted.length);
    expect(counts.review).toBeGreaterThan(counts.distinct);
    expect(change.pure).toBe(false);
  });
});

describe('different edits', () => {
  it.each([
    ['an operator between other names', ['use(n < a.size);', 'use(n <= a.size);'], ['use(b.x < n);', 'use(b.x <= n);']],
    ['a number for another call', ['a.waitFor(1);', 'a.waitFor(2);'], ['a.retry(1);', 'a.retry(2);']],
    ['an argument at another position', ['f(a, b, n);', 'f(a, X, b, n);'], ['f(a, b, n);', 'f(a, b, X, n);']],
    ['an argument of another method', ['f(a, b);', 'f(a);'], ['g(a, b);', 'g(a);']],
    ['a call at another point of a chain', ['a.x().y();', 'a.trim().x().y();'], ['a.x().y();', 'a.x().trim().y();']],
    ['a statement at another point', ['a.open();', 'check(a);\na.open();'], ['a.open();', 'a.open();\ncheck(a);']],
    ['a call around more', ['use(a.x().y());', 'use(wrap(a.x()).y());'], ['use(a.x().y());', 'use(wrap(a.x().y()));']],
    [
      'a guard that ends elsewhere',
      ['a.x();\na.y();', 'if (a != null) {\na.x();\n}\na.y();'],
      ['a.x();\na.y();', 'if (a != null) {\na.x();\na.y();\n}'],
    ],
    [
      'a text block that changes too',
      ['use("""\n  a""".old());', 'use("""\n  a""".fresh());'],
      ['use("""\n  a""".old());', 'use("""\n  b""".fresh());'],
    ],
    ['lines that new code shares', ['', 'a.x();\nlog(n);\na.y();'], ['', 'b.z();\nlog(n);\nb.w();']],
  ])('are not folded: %s', async (_, ...pairs) => {
    const { repeats, counts } = await edited(pairs);
    expect(repeats).toEqual([]);
    expect(counts.distinct).toBe(counts.review);
  });
});

const RENAMED = ['p', 'q', 'r'].map((name) => [`use(a.isNode("${name}"));`, `use(a.nameIs("${name}"));`]);

it.each(['use(!a.nameIs("s"));', 'use(a.nameIs("t"));', 'use(b.nameIs("s"));', 'use(a.nameWas("s"));'])(
  'points out %s, which differs',
  async (odd) => {
    const { repeats, counts } = await edited([['use(a.isNode("s"));', odd], ...RENAMED]);
    expect(repeats).toHaveLength(1);
    expect(lines(repeats[0]!.places)).toEqual([7, 11, 15]);
    expect(lines(repeats[0]!.differing)).toEqual([3]);
    expect(counts).toMatchObject({ review: 8, distinct: 4 });
  },
);

it('points out a statement in which the edit is only half made', async () => {
  const half = ['use(a.isNode("s") || b.isNode("s"));', 'use(a.nameIs("s") || b.isNode("s"));'];
  expect((await edited([...RENAMED, half])).repeats).toMatchObject([{ count: 3, differing: [{ line: 15 }] }]);
});

it('points out what was missed, also in a file that did not change, but no comment or declaration', async () => {
  const same = { 'B.java': 'class B {\n// isNode("x")\nboolean isNode(String s) {\nreturn up.isNode(s);\n}\n}\n' };
  const left = 'use(b.isNode("s"));';
  const [before, after] = [0, 1].map((side) => ({ ...same, ...classOf([...RENAMED.map((it) => it[side]!), left]) }));
  expect((await repeatsOf(before!, after!)).repeats[0]!.missed).toEqual([
    { path: 'A.java', line: 15, text: left },
    { path: 'B.java', line: 4, text: 'return up.isNode(s);' },
  ]);
});

it('calls nothing missed where the old code is still the rule', async () => {
  const left = Array.from({ length: 4 }, () => ['use(b.isNode("s"));', 'use(b.isNode("s"));']);
  expect((await edited([...RENAMED, ...left])).repeats).toMatchObject([{ count: 3, missed: [] }]);
});

it('pairs imports wherever they are sorted to, and reads production code first', async () => {
  const file = (name: string, imports: string[]) =>
    `${imports.map((each) => `import ${each};\n`).join('')}@Entity class ${name} { @Id List<DataSource> id; }\n`;
  const others = ['java.util.List', 'javax.sql.DataSource'];
  const old = [...others, 'javax.persistence.Entity', 'javax.persistence.Id'];
  const current = ['jakarta.persistence.Entity', 'jakarta.persistence.Id', ...others];
  const [before, after] = [old, current].map((imports) => ({
    'src/test/java/ATest.java': file('ATest', imports),
    'src/main/java/B.java': file('B', imports),
  }));
  const { repeats, counts } = await repeatsOf(before!, after!);
  expect(repeats).toMatchObject([{ before: 'javax', after: 'jakarta', count: 4, missed: [] }]);
  expect(repeats[0]!.places[0]).toEqual({ path: 'src/main/java/B.java', line: 1, added: [1], deleted: [3] });
  expect(counts).toMatchObject({ review: 4, distinct: 2 });
});
