import { testCases } from './cases.ts';

await testCases([
  ['«public class A { public void f() {} }→»', 'A is removed'],
  ['«public →»class A { public void f() {} }', 'A is less accessible'],
  ['«class A { public void f() {} }→»'],
  ['public «→final »class A { protected void f() {} }', 'A is now final'],
  ['public «→final »class A { private A() {} }'],
  ['public «→abstract »class A {}', 'A is now abstract'],
  ['public «abstract →»class A { protected A() {} }'],
  ['public «→sealed »interface A {}', 'A is now sealed'],
  ['public class A { public «static →»class B {} }', 'A.B is no longer static'],
  ['public final class A { «protected static class B {}→» }'],
  ['public class A<«T→T, U»> {}', 'A has other type parameters'],
  ['public class A<T«→ extends Number»> {}', 'A has tighter bounds on its type parameters'],
  ['public class A«→<T>» { public «Object→T» f() { return null; } }'],
  ['public class A<«T→E»> { public «T→E» f(«T→E» t) { return t; } }'],

  // Forms
  ['public «abstract class→interface» A { public abstract void f(); }', 'A is now an interface'],
  ['public «class→enum» A { «public A(int n) {} public static final A X = null, Y = null;→X, Y» }', 'A is now an enum'],
  ['public «final class→record» A«→(int n)» { «public A(int n) {} public int n() { return 0; }→» }'],
  [
    'public «final class→record» A«→(int n)» { «public A(int n) {} public int getN() { return 0; }→» }',
    'A is now a record',
  ],

  // Supertypes
  [
    'public class A «implements Comparable<A> →»{ public int compareTo(A o) { return 0; } }',
    'A is no longer a subtype of Comparable',
  ],
  ['public class A «extends B →»{}\npublic class B { public void f() {} }', 'A is no longer a subtype of B'],
  ['public class A «extends B →»{}\nclass B {}'],
  ['public class A «extends B →»{}\nclass B { public void f() {} }', 'A#f() is removed'],
  ['public class A extends «B→C» {}\npublic class B { public void f() {} }\npublic class C extends B {}'],
  ['public class A extends B «implements Runnable →»{}\npublic class B implements Runnable { public void run() {} }'],
  ['public class A extends «Exception→RuntimeException» {}'],
  ['public class A extends «RuntimeException→Exception» {}', 'A is no longer a subtype of RuntimeException'],
  ['public interface A extends «AutoCloseable→java.io.Closeable» {}'],
  ['public class A extends Exception «implements java.io.Serializable →»{}'],
  ['public class A «implements java.io.Serializable →»{}', 'A is no longer a subtype of Serializable'],
  ['public class A extends «x.One→x.Other» {}'],
  [
    'import «javax→jakarta».x.Filter; public interface A extends Filter {}',
    'A is no longer a subtype of javax.x.Filter',
  ],

  // What implementations must provide
  ['public interface A { «→void f();» }', 'A#f() is new and must be implemented'],
  ['public interface A { «→default void f() {} static void g() {} String toString();» }'],
  ['public sealed interface A { «→void f();» }'],
  ['public abstract class A { A() {} «→public abstract void f();» }'],
  ['public interface A «→extends B »{}\npublic interface B { void f(); }', 'A#f() is new and must be implemented'],
  ['public interface A extends B { «→void f();» }\npublic interface B { void f(); }'],
  ['public @interface A { «→int n(); int m() default 1;» }', 'A#n() is new and has no default'],
  ['public @interface A { int n()« default 1→»; }', 'A#n() no longer has a default'],
]);
