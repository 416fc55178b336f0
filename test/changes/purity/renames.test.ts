import { cases } from './cases.ts';

cases('renaming a variable', {
  pure: {
    'a local': 'class A { int f() { int «n→count» = g(); return «n→count» + 1; } int g() { return 1; } }',
    'a parameter': 'class A { int f(int «n→count») { return «n→count» + 1; } }',
    'one of two locals of one name':
      'class A { void f() { for (int i = 0; i < 2; i++) g(i); for (int «i→j» = 0; «i→j» < 3; «i→j»++) g(«i→j»); } void g(int x) { } }',
    "a lambda's parameter":
      'class A { Object f(java.util.List<String> l) { return l.stream().map(«s→text» -> «s→text» + 1); } }',
    'a caught exception':
      'class A { void f() { try { g(); } catch (Error | RuntimeException «e→x») { «e→x».printStackTrace(); } } }',
    'a pattern variable':
      'class A { int f(Object o) { if (o instanceof String «s→t») return «s→t».length(); return 0; } }',
    'a parameter that now hides a field, with this':
      'class A { int size; A(int «n→size») { «→this.»size = «n→size»; } }',
    'a type variable': 'class A<«T→E»> { «T→E» f(«T→E» x) { return x; } }',
  },
  impure: {
    'it captures a use of a field':
      'class A { int size; void f(int raw) { int «n→size» = raw * 2; size = «n→size»; } }',
    'it captures a use on an unchanged line':
      'class A { int size; void f() { int «n→size» = 2; g(«n→size»); size = 3; } void g(int x) { } }',
    'it lets go of a use':
      'class A { int size; int f() { int «size→n» = 2; g(«size→n»); return size; } void g(int x) { } }',
    'two variables swap their values':
      'class A { int f() { int «x→y» = g(1); int «y→x» = g(2); return x - y; } int g(int x) { return x; } }',
    'two parameters swap their names': 'class A { A(int «a→b», int «b→a») { System.out.println(a - b); } }',
    'an anonymous class inherits a field of the new name':
      'class A { Object f() { int «n→size» = 1; return new B() { int g() { return «n→size»; } }; } } class B { int size; }',
    "a pattern's variable is out of scope where a field has its name":
      'class A { String s, t; int f(Object o) { if (o instanceof String «s→t») { g(); } return «s→t».length(); } void g() { } }',
    'a framework binds the parameter by name':
      'class A { void f(@PathVariable String «id→key») { System.out.println(«id→key»); } }',
    'a record component': 'record A(int «x→left») { int f() { return «x→left»; } }',
  },
});

cases('renaming a field', {
  pure: {
    'with its uses': 'class A { private String «_file→file»; int f() { return «_file→file».length(); } }',
    'with a use in another file':
      'class A { int «n→count»; } --- B.java class B { int f(A a) { return a.«n→count»; } }',
    'with an inherited use':
      'class A { int «n→count»; } --- B.java class B extends A { int f() { return «n→count»; } }',
    'where binary data happens to spell it':
      'class A { int «zork→count»; int f() { return «zork→count»; } } --- data.dat \0 zork',
    'where documentation names it':
      'class A { int «zork→count»; int f() { return «zork→count»; } } --- README.md Set zork.',
  },
  impure: {
    'a local captures its use': 'class A { int «n→size»; void f(int size) { «n→size» = size; } }',
    'it now hides an inherited field':
      'class A extends B { int «n→size»; int f() { return size; } } --- B.java class B { int size; }',
    'it now hides a field from a subclass in another file':
      'class A extends B { int «n→size»; } --- B.java class B { int size; } --- C.java class C extends A { int f() { return size; } }',
    'it no longer hides an outer field': 'class A { int size; class B { int «size→n»; int f() { return size; } } }',
    'it now hides a static import':
      'import static java.lang.Math.PI; class A { double «pi→PI» = 3; double f() { return PI; } }',
    'a use on another class is renamed to a different field':
      'class A { int «n→count»; int f(B b) { return b.«n→count»; } } --- B.java class B { int n; int count; }',
    'a string names it':
      'class A { int «zork→count»; int g() { return «zork→count»; } Object f() throws Exception { return A.class.getDeclaredField("zork"); } }',
    'a resource names it':
      'class A { int «zork→count»; int f() { return «zork→count»; } } --- beans.xml <property name="zork"/>',
    'a mapper names a column after it': 'class A { @Column int «n→count»; int f() { return «n→count»; } }',
    'Lombok names a getter after it': '@Data class A { int «n→count»; int f() { return «n→count»; } }',
    'an enum constant, which prints its name': 'enum A { «ONE→FIRST», TWO }',
    'the serial version': 'class A { static final long «serialVersionUID→VERSION» = 1L; }',
  },
});

cases('renaming a method', {
  pure: {
    'with a caller in another file':
      'class A { int «calc→twice»(int x) { return x * 2; } } --- B.java class B { int f(A a) { return a.«calc→twice»(3); } }',
    'through a chain of calls in an unchanged file':
      'class A { int «calc→twice»() { return 2; } } --- B.java class B { int f(C c) { return c.a().«calc→twice»(); } } --- C.java class C { A a() { return null; } }',
    'on an element of a list':
      'import java.util.List; class A { int «calc→twice»() { return 2; } int f(List<A> l) { return l.get(0).«calc→twice»(); } }',
    'with its override':
      'interface A { void «go→start»(); } --- B.java class B implements A { public void «go→start»() { System.gc(); } }',
    'with an anonymous override':
      'abstract class A { abstract int «go→start»(); A f() { return new A() { int «go→start»() { return 1; } }; } }',
    "in a library's subclass, where it takes a class of ours":
      'class A extends Thread { public void «go→start»(B b) { System.gc(); } } --- B.java class B { }',
    'with a method reference':
      'class A { void «go→start»() { System.gc(); } Runnable f() { return this::«go→start»; } }',
    'with a static import':
      '--- p/U.java package p; public class U { public static int «one→unit»() { return 1; } } --- q/B.java package q; import static p.U.«one→unit»; class B { int x = «one→unit»(); }',
    'one of two overloads':
      'class A { void «put→putInt»(int x) { System.exit(x); } void put(String s) { } void f() { «put→putInt»(1); put("a"); } }',
  },
  impure: {
    'its override keeps the old name':
      'class A { void «go→start»() { System.gc(); } } --- B.java class B extends A { void go() { System.exit(1); } }',
    'an anonymous override keeps the old name':
      'class A { int «go→start»() { return 0; } } --- B.java class B { A a = new A() { int go() { return 1; } }; }',
    'it stops overriding':
      'class A extends B { void «go→start»() { System.gc(); } } --- B.java class B { void go() { } }',
    'it starts overriding':
      'class A extends B { void «go→start»() { System.gc(); } } --- B.java class B { void start() { } }',
    'a subclass starts overriding it':
      'class A { void «go→start»() { System.gc(); } } --- B.java class B extends A { void start() { } }',
    'it stops overriding Object': 'class A { public String «toString→describe»() { return "a"; } }',
    'it may override a library': 'class A extends Thread { public void «run→work»() { System.gc(); } }',
    'a caller falls to another overload':
      'class A { void «put→putInt»(int x) { System.exit(x); } void put(long x) { } } --- B.java class B { void f(A a) { a.put(1); } }',
    'it captures a call to another overload':
      'class A { void «putInt→put»(int x) { System.exit(x); } void put(long x) { } void f() { put(1); } }',
    "a caller falls to the outer class's method":
      'class A { void go() { } class B { void «go→start»() { System.gc(); } void f() { go(); } } }',
    'a call of the same name on another class changes too':
      'class A { int «calc→twice»() { return 2; } int f(B b) { return b.«calc→twice»(); } } --- B.java class B { int calc() { return 1; } int twice() { return 5; } }',
    'a string names it':
      'class A { void «calc→twice»() { System.gc(); } } --- B.java class B { String name = "calc"; }',
    'Kotlin calls it': 'class A { void «calc→twice»() { System.gc(); } } --- B.kt fun f(a: A) = a.calc()',
    'a bean definition names its property':
      'class A { void «setZork→setSize»(int x) { System.exit(x); } } --- beans.xml <bean class="A" p:zork="1"/>',
    'serialisation looks for it': 'class A { private Object «readResolve→resolve»() { return this; } }',
    'JUnit 3 no longer runs it': 'class A { public void «testSum→checkSum»() { System.gc(); } }',
    'it is native': 'class A { native int «calc→twice»(); }',
    'a framework names a bean after it': 'class A { @Bean Object «pool→cache»() { return 1; } }',
  },
});

cases('renaming or moving a class', {
  pure: {
    'with its uses':
      '--- «Old→New».java class «Old→New» { «Old→New»() { } int size() { return 1; } int two() { return 2; } } --- B.java class B { Object x = new «Old→New»(); }',
    'to another package':
      '--- «p→q»/U.java package «p→q»; public class U { public int size() { return 1; } } --- r/B.java package r; import «p→q».U; class B { U u; }',
  },
  impure: {
    'a resource names it':
      '--- «p→q»/Zork.java package «p→q»; public class Zork { int size() { return 1; } } --- META-INF/services/x p.Zork',
    'a string names it':
      '--- «p→q»/U.java package «p→q»; public class U { int size() { return 1; } } --- B.java class B { String name = "p.U"; }',
    'a name in it now means its new neighbour':
      '--- «p→q»/U.java package «p→q»; public class U { Object x = new N(); } --- p/N.java package p; class N { } --- q/N.java package q; class N { }',
    'it now hides an imported class':
      '--- p/«Seq→List».java package p; class «Seq→List» { int size() { return 1; } } --- p/B.java package p; import java.util.*; class B { Object x = List.class; }',
    'it can no longer override':
      '--- «p→q»/U.java package «p→q»; «→import p.B;» public class U extends B { int size() { return 1; } } --- p/B.java package p; public class B { int size() { return 0; } }',
  },
});

cases('changing parameters', {
  pure: {
    'reordered with the callers':
      'class A { private int sub(«int a, int b→int b, int a») { return a - b; } int f(int x, int y) { return sub(«x, y→y, x»); } }',
    'an unused one removed':
      'class A { private int g(int a«, int b→») { return a; } int f(int x) { return g(x«, 2→»); } }',
  },
  impure: {
    'reordered without the caller':
      'class A { private int sub(«int a, int b→int b, int a») { return a - b; } int f(int x, int y) { return sub(x, y); } }',
    'reordered without a caller in an unchanged file':
      'class A { int sub(«int a, int b→int b, int a») { return a - b; } } --- B.java class B { int f(A a) { return a.sub(1, 2); } }',
    'reordered with a caller of unknown type':
      'class A { int sub(«int a, int b→int b, int a») { return a - b; } } --- B.java class B { int f(Lib l) { return l.get().sub(1, 2); } }',
    'reordered under a method reference':
      'class A { int sub(«int a, int b→int b, int a») { return a - b; } java.util.function.IntBinaryOperator o = this::sub; }',
    'reordered arguments have effects':
      'class A { private int sub(«int a, int b→int b, int a») { return a - b; } int f() { return sub(«g(1), g(2)→g(2), g(1)»); } int g(int x) { return x; } }',
    'reordered arguments with effects stand around a new one':
      'class A { private int sub(«int a, int b→int b, int unused, int a») { return a - b; } int f() { return sub(«g(1), g(2)→g(2), 0, g(1)»); } int g(int x) { return x; } }',
    'reordered without its override':
      'class A { int sub(«int a, int b→int b, int a») { return a - b; } } --- B.java class B extends A { int sub(int a, int b) { return a / b; } }',
    'a new argument, though nothing reads it yet':
      'class A { private int g(int a«→, int b») { return a; } int f(int x) { return g(x«→, 0»); } }',
    'a removed argument had an effect':
      'class A { private int g(int a«, int b→») { return a; } int f(int x) { return g(x«, x++→»); } }',
  },
});
