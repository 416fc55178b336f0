import { expect, test } from 'vitest';
import { analyseCase, cases } from './cases.ts';

const body = (code, extra = '') =>
  `import java.util.*; class A { int n; Object f(int a, boolean c, List<String> l) { ${code} } void g(Object o) { } ${extra} }`;
const encapsulated = (accessors, use, rest = '') =>
  `class A { «→private »int size; «→${accessors} »} --- B.java class B { void f(A a) { ${use} } } ${rest}`;
const accessors = 'int getSize() { return size; } void setSize(int size) { this.size = size; }';
const runnable = (code, type = 'Runnable') => `«new ${type}() { @Override public void run() →() -> »{ ${code} }« }→»`;

const everyday = {
  'Encapsulate Attribute': encapsulated(accessors, '«a.size = a.size + 1→a.setSize(a.getSize() + 1)»;'),
  'Replace Anonymous With Lambda': body(`Runnable r = ${runnable('g(a); g(l);')}; r.run(); return l;`),
  'Rename Method':
    'class A { int «calc→twice»(int x) { return x * 2; } } --- B.java class B { int y = new A().«calc→twice»(3); }',
  'Extract Method': body(
    '«int t = 0; for (String s : l) { t += s.length(); } →int t = total(l); »return t;',
    '«→private int total(List<String> l) { int t = 0; for (String s : l) { t += s.length(); } return t; }»',
  ),
  'Inline Method': body('return «twice(a)→a * 2 + n»;', '«private int twice(int v) { return v * 2 + n; }→»'),
  'Extract Variable': body('«→String first = l.get(0); »return «l.get(0)→first».trim();'),
  'Move Class':
    '--- «p→q»/U.java package «p→q»; «→import p.V; »public class U { V v = new V(); } --- p/V.java package p; «→import q.U; »public class V { U u; }',
  'Pull Up Method':
    'class A extends B { «int twice() { return size * 2 + 1; } →»} --- C.java class C extends B { «int twice() { return size * 2 + 1; } →»} --- B.java class B { int size; «→int twice() { return size * 2 + 1; } »}',
  'Reorder Parameter':
    'class A { int pad(«int a, String b→String b, int a») { return a + b.length(); } } --- B.java class B { int f(A a) { return a.pad(«1, "x"→"x", 1»); } }',
  'Remove Parameter': 'class A { private int g(int a«, int b→») { return a; } int f(int x) { return g(x«, 0→»); } }',
};

test.each(Object.entries(everyday))('%s is reported as pure', async (type, text) => {
  const change = await analyseCase(text);
  expect(change.refactorings).toContainEqual(expect.objectContaining({ type }));
  expect(change.refactorings.filter(({ pure }) => !pure)).toEqual([]);
  expect(change.pure).toBe(true);
});

cases('extracting a method that runs on another object', {
  pure: {
    'of the same class':
      'class A { int n; void f(A other) { «System.exit(other.n); other.n++; →other.log(); »} «→private void log() { System.exit(n); n++; } »}',
  },
});

cases('encapsulating a field', {
  pure: {
    'with a setter that nobody calls yet': encapsulated(accessors, 'System.exit(a.«size→getSize()»);'),
    'behind a call': encapsulated(
      accessors,
      'C.one().«size = C.one().size→setSize(C.one().getSize())»;',
      'class C { static A one() { return null; } }',
    ),
  },
  impure: {
    'the getter widens': encapsulated(
      'long getSize() { return size; }',
      'System.out.println(a.«size→/*!*/getSize()» << 40);',
    ),
    'the getter locks': encapsulated(
      'synchronized int getSize() { return size; }',
      'System.exit(a.«size→/*!*/getSize()»);',
    ),
    'the setter assigns its parameter': encapsulated(
      'void setSize(int size) { size = size; }',
      'a.«size = 1→/*!*/setSize(1)»;',
    ),
    'an addition becomes an assignment': encapsulated(accessors, 'a.«size += 1→/*!*/setSize(1)»;'),
    'a subclass overrides the getter': encapsulated(
      accessors,
      'System.exit(a.«size→getSize()»);',
      'class C extends A { int getSize() { return 0; } }',
    ),
  },
});

cases('an anonymous class as a lambda', {
  pure: {
    'with parameters': body(
      'l.sort(«new Comparator<String>() { public int compare(String x, String y) { return →(x, y) -> »x.length() - y.length()«; } }→»); return l;',
    ),
    'in a field': `class A { Runnable r = ${runnable('System.gc();')}; }`,
    'of our own interface': `${body('Job j = «new Job() { public void run(int k) { →k -> »g(k + a)«; } }→»; j.run(1); return null;')} interface Job { void run(int k); }`,
  },
  impure: {
    'it had a class of its own': body(`Runnable r = ${runnable('g(a);', 'TimerTask')}; return r;`),
    'it printed itself': body(`Runnable r = ${runnable('g(toString());')}; return r;`),
    'it called itself': body(`Runnable r = ${runnable('run();')}; return r;`, 'void run() { }'),
    'it locked itself': body(
      'Runnable r = «new Runnable() { public synchronized void run() →() -> »{ n++; }« }→»; return r;',
    ),
    'an expression picks Callable': body(
      'return pool.submit(«new Runnable() { public void run() { →() -> »l.size()«; } }→»);',
    ),
    'its parameter had a wider type': body(
      'l.forEach(«new java.util.function.Consumer<Object>() { public void accept(Object x) →x -> »{ g(x); g(a); }« }→»); return l;',
      'void g(String s) { }',
    ),
  },
});

cases('a conditional expression', {
  pure: {
    returned: body('«if (c) { return "a"; } else { return l; }→return c ? "a" : l;»'),
    'returned after a guard': body('«if (a > 0) { return a; } return -a;→return a > 0 ? a : -a;»'),
    assigned: body('«String s; if (c) { s = l.get(0); } else { s = null; }→String s = c ? l.get(0) : null;» return s;'),
  },
  impure: {
    'it promotes a number': body('«if (c) { return 1; } else { return 2.0; }→/*!*/return c ? 1 : 2.0;»'),
    'it unboxes a null': body('Integer b = null; «if (c) { return b; } else { return 0; }→/*!*/return c ? b : 0;»'),
    'its branches are swapped': body('«if (c) { return "a"; } else { return "b"; }→/*!*/return c ? "b" : "a";»'),
  },
});

cases('casts and resources', {
  pure: {
    'type arguments replace a cast': body(
      'List«→<String>» x = new ArrayList«→<String>»(); x.add("a"); String s = «(String) →»x.get(0); return s;',
    ),
    'a raw iterator becomes an enhanced for': body(
      'for («Iterator i = l.iterator(); i.hasNext();→String s : l») { «String s = (String) i.next(); →»g(s); } return l;',
    ),
  },
  impure: {
    'a cast of the first operand': body('double d = «(double) →/*!*/»a / 2; return d;'),
    'a cast is lost as its variable is inlined': body(
      '«int x = (int) Math.random(); →»g(«x→/*!*/Math.random()»); return l;',
    ),
    'a cast passes its guard': body(
      'Object o = l; «→String s = (String) o; »if (c) { return a; } «String s = (String) o; →»return s;',
    ),
    'a cast to another type': body('long d = «(byte) →/*!*/»a; return d;'),
    'a resource no longer hides the first exception when it fails to close': body(
      '«Scanner s = open(); try→try (Scanner s = open())» { return s.next(); } «finally { s.close(); }→»',
    ),
  },
});
