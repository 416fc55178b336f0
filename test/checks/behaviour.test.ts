import { describe, expect, test } from 'vitest';
import { behaviour } from '../../src/checks/rules/behaviour.ts';
import { findingsIn } from './support.ts';

const inClass = (members) => `import java.util.*; public class A { ${members} }`;
const find = (text, ...messages) => findingsIn(behaviour, text, { messages });

async function effects(text, ...messages) {
  return (await find(text, ...messages)).filter(({ type }) => type === 'effect').map(({ message }) => message);
}

async function warnings(text, ...messages) {
  return (await find(text, ...messages)).filter(({ type }) => type === 'warning');
}

/** In a clean-up every difference is told. A case without a sentence is a near miss. */
const KINDS = {
  exceptions: [
    [
      'int f(int n) { «→if (n < 0) throw new IllegalStateException(); »return n; }',
      'now throws `IllegalStateException` when `n < 0`',
    ],
    [
      'int f(int n) { if (n < 0) «return 0→throw new Bad()»; return n; }',
      'now throws `Bad` when `n < 0`, where it returned `0`',
    ],
    [
      'int f(int n) { if (n < 0) throw new «Bad→Worse»(); return n; }',
      'now throws `Worse` instead of `Bad` when `n < 0`',
    ],
    ['int f(int n) { «if (n < 0) throw new Bad(); →»return n; }', 'no longer throws `Bad` when `n < 0`'],
    [
      'String f(Optional<String> o) { return o.«orElse(null)→orElseThrow()»; }',
      'now throws `NoSuchElementException` when `o` is empty, where it returned `null`',
    ],
    [
      'int f(String s) { «try { →»return Integer.parseInt(s); «} catch (NumberFormatException e) { return 0; } →»}',
      'no longer catches `NumberFormatException` around `Integer.parseInt(s)`, so it reaches the callers',
    ],
    [
      'int f(int n) { «if (n < 0) throw new Bad();→check(n);» return n + «1→n»; } «→void check(int m) { if (m < 0) throw new Bad(); }»',
    ],
    [
      'int f(int n) { «check(n);→if (n < 0) throw new Bad();» return n; } void check(int m) { if (m < 0) throw new Bad(); }',
    ],
    ['int f(String s) { «→Objects.requireNonNull(s); »return s.length(); }'],
    ['Object f(int n) { if (n < 0) «throw new Bad()→return Mono.error(new Bad())»; return n; }'],
    ['class Worse extends Bad { } void f(int n) { if (n < 0) throw new «Bad→Worse»(); }'],
    ['void f(int n) { run(() -> { «→if (n < 0) throw new Bad(); »go(); }); }'],
  ],
  results: [
    ['String f(int n) { «→if (n < 0) return null; »return "a" + n; }', 'can now return null when `n < 0`'],
    [
      'public String f(int n) { if (n < 0) return «null→""»; return "a"; }',
      'now returns `""` instead of null when `n < 0`',
    ],
    [
      'public List<String> f(List<String> l) { return l.stream().«collect(Collectors.toList())→toList()»; }',
      'now returns a collection that cannot be modified',
    ],
    ['String f(Map<String, String> m) { «→if (m.isEmpty()) return null; »return m.get("a"); }'],
    ['String f(int n) { «if (n < 0) return null; return "a";→return n < 0 ? null : "b";» }'],
  ],
  guards: [
    ['int f(String s) { return «s == null ? 0 : →»s.length(); }', 'no longer tests `s` for null before using it'],
    ['boolean on; void f(B b) { «if (on) →»b.send(); }', 'now always calls `b.send()`, which it did only when `on`'],
    ['void f(B b) { if (b.open()« && b.ready()→») b.send(); }', 'no longer tests `b.ready()`'],
    [
      'void f(B b) { b.start(); «→if (b.idle()) return; »b.work(); b.close(); }',
      'now returns when `b.idle()` without reaching `b.close()` on line 7',
    ],
    ['int f(String s) { return «s == null→Strings.isEmpty(s)» ? 0 : s.length(); }'],
    ['int f(Optional<String> o) { String s = o.orElseThrow(); «if (s == null) return 0; →»return s.length(); }'],
    ['int f(«@Nullable →»String s) { return «s == null ? 0 : →»s.length(); }'],
    ['boolean f(char c) { return «c <= 32 && (c == 9 || c == 10)→c == 9 || c == 10»; }'],
    ['private int f(String s) { return «s == null ? 0 : →»s.length(); } void g(String s) { «→if (s != null) »f(s); }'],
    [
      'boolean done; void f(B b) { «if (done) return; →»b.send(); }',
      'now always calls `b.send()`, which it did only when `done` is false',
    ],
    [
      'void f(B b, C c) { «if (c != null) →»b.send(c); }',
      'now always calls `b.send(c)`, which it did only when `c != null`',
    ],
    [
      'void f(B b) { «→if (b.idle()) return; »b.work(); b.close(); }',
      'now returns early when `b.idle()`, and then skips `b.work()`',
    ],
    ['int f(Object s) { return «s != null→s instanceof String» ? s.hashCode() : 0; }'],
    ['boolean on; void f(B b) { «if (on) { b.send(); }→if (!on) return; b.send();» b.count(); }'],
    ['void f(B b) { «if (b.open() && b.ready()) b.send(1);→if (b.open()) { if (b.ready()) b.send(b); }» }'],
  ],
  'locks, resources and loops': [
    [
      'List<B> l; void f(B b) { «synchronized (this) { l.add(b); }→l.add(0, b.copy());» }',
      'now calls `l.add(0, b.copy())` without the lock',
    ],
    [
      'int f(File p) { «try (Reader r = new FileReader(p)) { return r.read(); }→Reader r = new FileReader(p); return r.read();» }',
      'no longer closes `new FileReader(p)`',
    ],
    ['void f(List<B> l, C c) { «for (B b : l) c.put(b);→c.put(l.get(0));» }', 'no longer calls `c.put` in a loop'],
    [
      'int f(File p) { «Reader r = new FileReader(p); int n = r.read(); r.close(); return n;→try (Reader r = new FileReader(p)) { return r.read(); }» }',
    ],
    ['void f(List<B> l, C c) { «for (B b : l) c.put(b);→l.forEach(c::put);» }'],
    ['void f(List<B> l, C c) { for (B b : l) «c.put(b)→one(c, b.copy())»; } «→void one(C c, B b) { c.put(b); }»'],
  ],
  'calls and fields': [
    ['B cache; void f() { «cache.clear(); →»go(); }', 'no longer calls `cache.clear()`'],
    ['int size; void f() { «size = 0; →»go(); }', 'no longer sets `size`, as `size = 0` did'],
    [
      'void f(B b, C c) { «b.fill(); c.save(b);→c.save(b); b.fill();» }',
      'now calls `c.save` before `b.fill` instead of after it, and both use `b`',
    ],
    ['B cache; void f() { «cache.clear()→wipe()»; go(); } void wipe() { cache.clear(); }'],
    ['B cache; void f() { «cache.clear(); →»go(); } void g() { «→cache.clear(); »f(); }'],
    ['B log; void f() { «log.debug("f"); →»go(); }'],
    ['void f(B b, C c) { «b.fill(); c.save();→c.save(); b.fill();» }'],
  ],
  'new tests': [
    [
      'void f(B b) { «→if (b.idle()) return; »b.work(); b.save(); }',
      'now returns early when `b.idle()`, and then skips `b.work()`',
    ],
    [
      'int column; void f(B b) { b.put(column); «→if (b.idle()) return; »b.work(); column = 0; }',
      'now returns when `b.idle()` without reaching `column = 0` on line 8',
    ],
    ['void f(B b, C c) { b.work(); «→if (c.ready()) »b.save(); }', 'now runs `b.save()` only when `c.ready()`'],
    ['void f(B b) { if (b.open()«→ && b.ready()») b.send(); }', 'now also tests `b.ready()`'],
    ['void f(B b) { «→if (b == null) return; »b.work(); b.save(); }'],
    ['void f(B b) { «if (b.size() > 0) {→if (b.isEmpty()) return;» b.work(); b.save(); «}→» }'],
    ['void f(B b) { if (b.open()«) if (→ && »b.ready()) b.send(); }'],
  ],
  inputs: [
    [
      'boolean f(String s) { return «"a".equals(s)→s.contains("a")»; }',
      'now dereferences `s`, which could be null before',
    ],
    ['boolean f(String s) { return «"a".equals(s)→s != null && s.contains("a")»; }'],
    ['void f(B b) { go(b); «→b.close();» }'],
    ['void f(B b, int month) { b.go(«month→b.today()»); }', 'now ignores its parameter `month`'],
    ['String blank; String f(B b) { b.go(); return «blank→""»; }', 'no longer reads the field `blank`'],
    [
      'int min(int n) { return 0; } int max(int n) { return 9; } int f(int n) { return «min→max»(n); }',
      'now uses `max(n)` instead of `min(n)`',
    ],
    ['int min(int n) { return 0; } int least(int n) { return min(n); } int f(int n) { return «least→min»(n); }'],
    [
      'void f(B b) { «→try { »b.send(); «→} catch (Bad e) { log.warn("lost", e); } »}',
      'now catches `Bad` and goes on, so its callers no longer see it',
    ],
    ['void f(B b) { «→try { »b.send(); «→} catch (Bad e) { b.fail(e); } »}'],
  ],
  values: [
    [
      '«→static final int WAIT = 100; »void f(B b) { b.await(«1000→WAIT»); }',
      'now uses `WAIT` (`100`) instead of `1000` in `b.await(WAIT)`',
    ],
    [
      'boolean f(int «n→m») { return «n <→m <=» 9; }',
      'now tests `m <= 9` instead of `n < 9`, which differs when both sides are equal',
    ],
    ['int f = «10→20»;', 'is now `20` instead of `10`'],
    ['long f = «60_000→60 * 1000L»;'],
    ['Duration f = Duration.«ofSeconds(60)→ofMinutes(1)»;'],
    ['Object f() { return new ArrayList<>(«4→8»); }'],
  ],
};

describe.each(Object.entries(KINDS))('%s', (_, cases) => {
  test.each(cases.map(([members, sentence]) => ({ members, sentence })))('$members', async ({ members, sentence }) => {
    expect(await effects(inClass(members), 'Refactor')).toEqual(sentence ? [`\`A.f\` ${sentence}.`] : []);
  });
});

describe('callers', () => {
  const users = (...bodies) =>
    `--- U.java class U { ${bodies.map((body, i) => `void u${i}(A a) { ${body} }`).join(' ')} }`;
  const nowThrows = inClass('String f(int n) { if (n < 0) «return null→throw new Bad()»; return "a"; }');

  test('that count on the old behaviour make a warning, even of an announced change', async () => {
    const text =
      nowThrows + users('String s = a.f(1); if (s == null) return;', 'a.f(2);', 'if (a.f(3) != null) return;');
    expect(await warnings(text, 'Throw on bad input')).toMatchObject([
      {
        key: 'A.f:throws',
        message:
          '`A.f` now throws `Bad` when `n < 0`, where it returned `null`. 2 of its 3 callers still test for null: `U.u0` and `U.u2`.',
        places: [{ path: 'A.java', line: 4 }, { path: 'U.java', line: 3 }, { path: 'U.java' }],
      },
    ]);
  });

  test.each([
    [
      'String f(int n) { «→if (n < 0) return null; »return "a"; }',
      'a.f(1).trim();',
      'uses the result without a test for null',
    ],
    ['int f(String s) { return «s == null ? 0 : →»s.length(); }', 'a.f(null);', 'passes null'],
    [
      'void f(int n) { if (n < 0) throw new «Bad→Worse»(); }',
      'try { a.f(1); } catch (Bad e) { }',
      'still catches `Bad`',
    ],
    [
      'List<B> f(List<B> l) { return «new ArrayList<>→List.copyOf»(l); }',
      'var l = a.f(x); l.add(y);',
      'modifies the result',
    ],
  ])('%s', async (members, use, verb) => {
    const [{ message }] = await warnings(inClass(members) + users(use));
    expect(message).toContain(`Its caller \`U.u0\` ${verb}.`);
  });

  test.each([
    [
      'test the result',
      inClass('String f(int n) { «→if (n < 0) return null; »return "a"; }') +
        users('String s = a.f(1); if (s != null) s.trim();'),
    ],
    ['are not resolved', nowThrows + users('if (unknown().f(1) == null) return;')],
    [
      'are tests',
      `${nowThrows} --- src/test/java/ATest.java class ATest { void t(A a) { if (a.f(1) == null) return; } }`,
    ],
    [
      'catch the new exception too',
      `${inClass('void f(int n) { if (n < 0) throw new «Bad→Worse»(); }')}${users('try { a.f(1); } catch (Bad e) { }')} --- Worse.java class Worse extends Bad { }`,
    ],
    [
      'may run another implementation',
      `${nowThrows.replace('class A', 'class A implements I')} --- I.java interface I { String f(int n); } --- B.java class B implements I { public String f(int n) { return null; } boolean g(I i) { return i.f(1) == null; } }`,
    ],
  ])('that %s make none', async (_, text) => {
    expect(await warnings(text)).toEqual([]);
  });

  test('in other files make a plain difference worth telling, unless the message tells it', async () => {
    const text = inClass('B cache; void f() { «cache.clear(); →»go(); }');
    expect(await effects(text, 'Speed up')).toEqual([]);
    expect(await effects(text + users('a.f();'), 'Speed up')).toEqual([
      '`A.f` no longer calls `cache.clear()`. It is called by `U.u0`.',
    ]);
    expect(await effects(text + users('a.f();'), 'Stop clearing')).toEqual([]);
  });
});

test('a public method that refuses what it took is a warning, unless the subject says so', async () => {
  const text = inClass('public int f(int n) { «→if (n < 0) throw new Bad(); »return n; }');
  expect(await warnings(text, 'Fix the quotes')).toMatchObject([{ key: 'A.f:throws' }]);
  expect(await warnings(text, 'Reject negative sizes')).toEqual([]);
  expect(await warnings(text.replace('public int', 'int'), 'Fix the quotes')).toEqual([]);
});

describe('a clean-up', () => {
  const limits = [1, 2, 3, 4, 5, 6].map((n) => `int limit${n} = «${n}→${n}0»;`).join(' ');
  const edges = [1, 2].map((n) => `boolean g${n}(int n) { return n «<→<=» ${n}; }`).join(' ');
  const text = inClass(`${limits} ${edges} int f(String s) { return «s == null ? 0 : →»s.length(); }`);

  test('gets five effects, of which the most surprising is a warning', async () => {
    expect(await effects(text, 'Simplify A')).toHaveLength(5);
    expect(await warnings(text, 'Simplify A')).toMatchObject([{ key: 'A.f:null-check' }]);
  });

  test.each([[['Refactor A and fix a crash']], [['Tidy', 'Add a mode']], [['Speed up']]])(
    'is not %j',
    async (messages) => {
      expect(await warnings(text, ...messages)).toEqual([]);
    },
  );

  test('does not repeat a hidden edit', async () => {
    expect(
      await find(
        inClass('List<B> l; void f(B b) { synchronized (this) { go(); «l.add(b); }→} l.add(b);» }'),
        'Refactor',
      ),
    ).toEqual([]);
  });
});

test.each([
  ['an announced break', 'int f(int n) { «if (n < 0) throw new Bad(); →»return n; }', 'refactor!: handlers'],
  [
    'an exception that the subject names',
    'String f(int n) { if (n < 0) «return null→throw new EOFException()»; return ""; }',
    'Refactor EOF handling',
  ],
  [
    'a check of all elements at once',
    'void f(char[] all) { «for (char c : all) P.checkArgument(c > 9);→P.checkArgument(U.fit(all));» }',
    'Refactor',
  ],
])('%s is no warning', async (_, members, subject) => {
  expect(await warnings(inClass(members), subject)).toEqual([]);
});

test('a `return` that is left is not taken for one that is gone', async () => {
  const text = inClass('boolean f(int n) { go(); «if (n < 0) { stop(); return true; } →»return «n > 0→false»; }');
  expect((await effects(text, 'Remove dead code')).join()).not.toContain('instead of');
});

test('a call that another overload makes is not gone', async () => {
  const sender =
    'class S { «void up(int a) { send(a, null); } →»void up(int a, String b) { send(a, b); } void send(int a, String b) { } }';
  const text = `${inClass('S s; void f(int n, String b) { if (b == null) s.up(n«→, null»); else s.up(n, b); }')} --- S.java ${sender}`;
  expect(await effects(text, 'Refactor')).toEqual([]);
});
