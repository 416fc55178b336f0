import { describe, expect, test } from 'vitest';
import { forgottenField } from '../../src/checks/rules/forgotten-field.ts';
import { missingGuard } from '../../src/checks/rules/missing-guard.ts';
import { uncheckedNull } from '../../src/checks/rules/unchecked-null.ts';
import { unfixedCopy } from '../../src/checks/rules/unfixed-copy.ts';
import { findingsIn } from './support.ts';

/** Each case is a change and what is said of it. */
function says(rule, cases, more = {}) {
  describe(rule.id, () => {
    test.each(Object.entries(cases))('%s', async (_, [text, ...messages]) => {
      const findings = await findingsIn(rule, text, more);
      expect(findings.map(({ message }) => message)).toEqual(messages);
    });
  });
}

const FIND = 'String find(int k) { if (k < 0) return null; return "a"; }';
const store = (find = FIND, more = '') =>
  `--- Store.java class Store { ${find} boolean has(int k) { return find(k) != null; } ${more} }`;
const using = (body, rest = store()) => `class A { int f(Store s, int k) { «return 0;→${body}» } } ${rest}`;
const nullResult = (verb) =>
  `\`A.f\` ${verb} the result of \`Store.find\`, which can be null: \`Store.has\` tests for that.`;
const page = (body) => `class A { Object f() { return new Page(«""→null»); } }
  --- Page.java class Page extends Base { Page(String uri) { super(uri); } }
  --- Base.java class Base { Base(String uri) { ${body} } }`;
const closing = (body) =>
  `class A { java.io.Writer out; void finish() { out = null; } void open() { out = make(); } void close() { «→${body}» } }`;

const lazy = (body) => `class A { java.util.List<String> hooks;
  java.util.List<String> hooks() { if (hooks == null) hooks = make(); return hooks; } void run(A other) { «→${body}» } }`;

says(uncheckedNull, {
  'a field that is made on demand': [
    lazy('if (hooks != null) hooks.clear(); other.hooks.clear();'),
    '`A.run` dereferences `other.hooks`, which is null until `A.hooks` makes it.',
  ],
  'a field that is made first': [lazy('hooks(); hooks.clear(); other.hooks(); other.hooks.clear();')],
  'a result that is dereferenced': [using('return s.find(k).length();'), nullResult('dereferences')],
  'through a variable': [using('String v = s.find(k); return v.length();'), nullResult('dereferences')],
  'a result that is unboxed': [
    using('return s.find(k);', store('Integer find(int k) { return k < 0 ? null : 1; }')),
    nullResult('unboxes'),
  ],
  'a result that is declared nullable': [
    using('return s.find(k).length();', store('@Nullable String find(int k) { return names.get(k); }')),
    nullResult('dereferences'),
  ],
  'a result that is tested': [using('String v = s.find(k); return v == null ? 0 : v.length();')],
  'a result after a test on the same object': [using('if (!s.has(k)) return 0; return s.find(k).length();')],
  'a result that another caller relies on': [
    using('return s.find(k).length();', store(FIND, 'int size(int k) { return find(k).length(); }')),
  ],
  'a result that cannot be null': [using('return s.find(k).length();', store('String find(int k) { return "a"; }'))],
  'a result that was dereferenced before': [`class A { int f(Store s) { return s.find(«1→2»).length(); } } ${store()}`],
  'a null that a superclass rejects': [
    page('java.util.Objects.requireNonNull(uri);'),
    'The null in `new Page(null)` reaches `java.util.Objects.requireNonNull(uri)` in `Base.Base`, which throws.',
  ],
  'a null that is allowed for': [page('if (uri != null) uri.trim();')],
  'a field that a call has cleared': [
    closing('try { finish(); } finally { this.out.close(); }'),
    '`A.close` uses `out` after calling `finish`, which sets it to null.',
  ],
  'a field that is used before it is cleared': [closing('out.close(); finish();')],
  'a field that is set again': [closing('finish(); open(); out.close();')],
});

const siblings = (guarded, body) =>
  `class A { int[] path; int depth; java.util.List<String> hooks; ${['a', 'b', 'c'].map((name) => `void ${name}() { ${guarded} }`).join(' ')} public void skip() { «→${body}» } }`;
const STEP = 'if (depth > 0) { path[depth - 1]++; }';
const HOOKS = 'if (hooks == null) return; hooks.clear();';

says(missingGuard, {
  'a statement without the test of its index': [
    siblings(STEP, 'path[depth - 1]++;'),
    '`A.skip` runs `path[depth - 1]++` without testing `depth > 0`, as all 3 other places in the class do.',
  ],
  'the same test in other words': [siblings(STEP, 'if (depth == 0) return; path[depth - 1]++;')],
  'an index that the method sets': [siblings(STEP, 'depth++; path[depth - 1]++;')],
  'siblings without a guard': [siblings('path[depth - 1]++;', 'path[depth - 1]++;')],
  'a field without its test for null': [
    siblings(HOOKS, 'for (String hook : this.hooks) run(hook);'),
    '`A.skip` dereferences `this.hooks` without testing `hooks == null`, as all 3 other places in the class do.',
  ],
  'a field that is tested': [siblings(HOOKS, 'if (null != hooks) hooks.add("");')],
  'a local variable of the same name': [siblings(HOOKS, 'var hooks = make(); hooks.add("");')],
});

const cached = (reset) => `class A { String key; «→String upper;»
  String upper() { «return key.toUpperCase();→if (upper == null) upper = key.toUpperCase(); return upper;» }
  void reset() { key = null; «→${reset}» } }`;
const copied = (copy) => `class A { int x; int y; «→int z; void setZ(int z) { this.z = z; }» ${copy} }`;
const counting = (added) =>
  `class A { int x; int y; «→int z;» void step() { x++; y++; } «→${added}» void reset() { x = 0; y = 0; } }`;
const built = (second) =>
  `class A { int x; «→String name; int size() { return name.length(); }» A() { x = 0; «→name = "";» } A(int x) { ${second} } }`;

says(forgottenField, {
  'a cache that outlives its source': [
    cached(''),
    '`A.upper` is new, and `reset` changes `key`, from which it is computed once, without clearing it.',
  ],
  'a cache that is cleared': [cached('upper = null;')],
  'a copy constructor': [
    copied('A(A other) { x = other.x; y = other.y; }'),
    '`A.z` is new, and the constructor `A(A)` copies `x` and `y` without it.',
  ],
  'a copy through a setter': [copied('A(A other) { x = other.x; y = other.y; «→setZ(other.getZ());» }')],
  'a copy that leaves out another field too': [
    copied('int w; void setW(int w) { this.w = w; } A(A other) { x = other.x; y = other.y; }'),
  ],
  'a clone': [copied('public A clone() { A a = (A) super.clone(); a.x = x; a.y = y; return a; }')],
  'a reset': [counting('void jump() { z++; }'), '`A.z` is new, and `reset` resets `x` and `y` without it.'],
  'a setting, which a reset keeps': [counting('void setZ(int z) { this.z = z; }')],
  'a buffer, which a reset keeps': [counting('void grow() { z = new int[x]; }').replace('int z', 'int[] z')],
  'a constructor': [
    built('this.x = x;'),
    '`A.name` is new, and the constructor `A(int)` leaves it null, though `size` dereferences it.',
  ],
  'a constructor that delegates': [built('this(); this.x = x;')],
});

const scan = (name, limit) => `int ${name}(char[] digits, int count) { int value = digits[0] - '0';
  for (int i = 1; i < count; i++) value = value * 10 + digits[i];
  if (count < ${limit}) return value; return parseSlowly(digits, count); }`;
const total = (name, least) => `long ${name}(List<Item> items) {
  return items.stream().skip(${least}).map(Item::price).map(Price::cents).sorted().limit(100).reduce(0L, Long::sum); }`;
const twins = (other) => `class A { ${scan('scan', '«20→18»')} } --- B.java class B { ${scan('read', other)} }`;

says(
  unfixedCopy,
  {
    'a copy in another file': [
      twins('20'),
      'The 5 statements around this fix in `A.scan` stand unchanged in `B.read`.',
    ],
    'a copy of one long statement': [
      `class A { ${total('sum', '«0→1»')} } --- B.java class B { ${total('add', '0')} }`,
      'The statement that this fix changes in `A.sum` stands unchanged in `B.add`.',
    ],
    'a copy that is fixed too': [twins('«20→18»')],
    'code that differs where the fix is': [twins('9')],
    'a short idiom': ['class A { int f(int n) { return «n→n + 1»; } int g(int n) { return n; } }'],
  },
  { messages: ['fix: overflow of long numbers'] },
);

test('a change that is no fix may leave a copy as it is', async () => {
  expect(await findingsIn(unfixedCopy, twins('20'), { messages: ['feat: read longer numbers'] })).toEqual([]);
});

test('new code that uses what its method tests for null', async () => {
  const find = async (line) =>
    (
      await findingsIn(uncheckedNull, `class A { void f(B out) { «→${line} »go(); if (out != null) out.add(1); } }`)
    ).map(({ message }) => message);
  expect(await find('out.add(0);')).toEqual([expect.stringContaining('dereferences `out` without the test for null')]);
  expect(await find('if (out != null) out.add(0);')).toEqual([]);
  expect(await findingsIn(uncheckedNull, 'class A { void f(B out) { check(out != null); «→out.add(0);» } }')).toEqual(
    [],
  );
  expect(await find('out = make(); out.add(0);')).toEqual([]);
});
