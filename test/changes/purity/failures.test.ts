import { cases } from './cases.ts';

const body = (code, members = '') =>
  `class A { int next() { return 1; } void g(Object x, Object y) { } void f(B b, B c, int[] a, int i, Integer boxed, Boolean flag) { ${code} } }
  class B { final B next = null; int size; void put(int v) { } ${members} }`;
const onReceiver = (code, start = '') =>
  body(`${start} «${code.replaceAll('#', 'b.')}→b.grow();»`, `«→void grow() { ${code.replaceAll('#', '')} }»`);
const madeStatic = (call) => body(call, '«→static »int twice(int v) { return v * 2; }');
const reordered = (first, second) =>
  `class A { int f(int[] a, int i, A other) { return g(«${first}, ${second}→${second}, ${first}»); } int n;
  private int g(«int x, int y→int y, int x») { return x - y; } }`;

cases('what is thrown, and when', {
  pure: {
    'both can only be null': body('«→int v = c.size; »g(b.size, «c.size→v»);'),
    'a helper starts by using its object': onReceiver('#size++; System.gc(); #put(2);'),
    'the object was used before': onReceiver('System.gc(); #size++; #put(2);', 'b.put(1);'),
    'static, and called on a new object': madeStatic('new B().twice(i);'),
    'one of two swapped arguments can fail': reordered('a[i]', 'n'),
  },
  impure: {
    'another exception comes first': body('«→int v = a[i]; »g(b.size, «a[i]→/*!*/v»);'),
    'a call runs although the object is null': body('«→int v = next(); »b.next.put(«next()→/*!*/v»);'),
    'a call runs although unboxing fails': body('«→int v = next(); »g(boxed * «next()→/*!*/v», 1);'),
    'null is unboxed earlier': body('«→boolean on = flag; »next(); if («flag→/*!*/on») next();'),
    'a declaration that unboxes moves': body('«int v = boxed; →»next(); «→int v = boxed; »g(v, v);'),
    'an argument that was unboxed is dropped':
      'class A { int f(Integer n) { return g(1«, n→»); } private int g(int x«, int y→») { return x; } }',
    'two swapped arguments fail differently': reordered('a[i]', 'other.n'),
    'a helper acts before it uses its object': onReceiver('System.gc(); #size++; #put(2);'),
    'a helper evaluates an argument first': onReceiver('#put(System.in.hashCode()); #size++;'),
    'static, and called on what may be null': madeStatic('b.twice(i);'),
    'a reference keeps the old System.out': `class A { void f(java.util.List<String> l) {
      java.util.function.Consumer<String> c = «s -> System.out.println(s)→System.out::println»; System.setOut(null); l.forEach(c); } }`,
  },
});
