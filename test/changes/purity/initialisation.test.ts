import { cases } from './cases.ts';

const ACTIVE = 'static { System.out.println("loaded"); }';
const using = (code, members) =>
  `class A { static int n; int next() { return n++; } void g(Object x, Object y) { } void f() { ${code} } }
  --- B.java import java.util.*; class B { B(int v) { } ${members} }`;

cases('when a class is initialised', {
  pure: {
    'final on a field of a class that only sets its own': using(
      'g(B.name, 1);',
      'static «→final »String name = "b"; static final Map<String, Integer> IDS = new HashMap<>();',
    ),
    "final on a field of a class that only sets Guava's values": `class A { String f() { return B.name; } }
      --- B.java import com.google.common.base.Joiner; import com.google.common.collect.ImmutableList;
      class B { static «→final »String name = "b"; static final Object IDS = ImmutableList.of(1); static final Joiner COMMA = Joiner.on(","); }`,
    'final on a private field': using('', `private static «→final »int size = 1; int h() { return size; } ${ACTIVE}`),
    'an argument for a quiet class': using('«→int v = next(); »g(new B(«next()→v»), 1);', 'static int made = 0;'),
    'an argument for a static call': using('«→int v = next(); »B.h(«next()→v»);', `static void h(int v) { } ${ACTIVE}`),
    'a constant of an enum with plain constructors': `${using('«→E e = E.X; »next(); g(«E.X→e», 1);', '')}
      --- E.java enum E { X(" x"); final String text; E(String text) { this.text = text.trim(); } }`,
  },
  impure: {
    'final, and reading no longer registers': using(
      'g(B.name, 1);',
      `static «→/*!*/final »String name = "b"; ${ACTIVE}`,
    ),
    "final, and reading no longer starts Guava's stopwatch": `class A { String f() { return B.name; } }
      --- B.java import com.google.common.base.Stopwatch;
      class B { static «→/*!*/final »String name = "b"; static final Object CLOCK = Stopwatch.createStarted(); }`,
    'final, with the effect in a superclass': `class A { int f() { return B.size; } }
      class B extends C { static «→final »int size = 1; } class C { static int id = A.class.hashCode() + D.n++; } class D { static int n; }`,
    'final on a private field that the outer class reads': `class A { int f() { return B.size; }
      static class B { private static «→final »int size = 1; ${ACTIVE} } }`,
    'final makes a constant of another field': using(
      'g(B.TWICE, 1);',
      `private static «→final »int size = 1; static final int TWICE = size * 2; ${ACTIVE}`,
    ),
    'an argument goes before new': using('«→int v = next(); »g(new B(«next()→/*!*/v»), 1);', 'static int id = A.n;'),
    'a read goes before new': using('«→int v = n; »g(new B(«n→/*!*/v»), 1);', 'static { A.n++; }'),
    'a call goes before a final field': using(
      '«→int v = next(); »g(B.LOCK, «next()→/*!*/v»);',
      `static final Object LOCK = new Object(); ${ACTIVE}`,
    ),
    'a final field is read earlier': using(
      '«→Object v = B.LOCK; »next(); g(«B.LOCK→/*!*/v», 1);',
      `static final Object LOCK = new Object(); ${ACTIVE}`,
    ),
    'an argument that loaded a class is dropped': `class A { int f() { return g(1«, B.LOCK→»); } private int g(int x«, Object y→») { return x; } }
      class B { static final Object LOCK = new Object(); ${ACTIVE} }`,
    'a private method moves to a nested class': `class A { «private static int h(int v) { return v * 2 + 1; } →»int f() { return «→B.»h(1); }
      static class B { ${ACTIVE} «→private static int h(int v) { return v * 2 + 1; } »} }`,
    'a method moves to a class that notes the time': `class A { «static int h(int v) { return v * 2 + 1; } →»int f() { return «→B.»h(1); } }
      class B { static final Object START = java.time.Instant.now(); «→static int h(int v) { return v * 2 + 1; } »}`,
    'a private helper in a nested class': `class A { void f(int v) { System.gc(); «System.exit(v * 2); System.gc();→B.h(v);» }
      static class B { ${ACTIVE} «→private static void h(int v) { System.exit(v * 2); System.gc(); } »} }`,
    'an enum whose constructor registers it': `${using('«→E e = E.X; »next(); g(«E.X→/*!*/e», 1);', '')}
      --- E.java enum E { X; E() { A.n++; } }`,
    'a constant is read through a class that it then loads': `class A { String f() { return «"b"→B.NAME»; } }
      class B { «→static final String NAME = new String("b"); »${ACTIVE} }`,
  },
});
