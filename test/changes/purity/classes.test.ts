import { cases } from './cases.ts';

cases('what the class around a member does', {
  impure: {
    'this picks another overload once pulled up':
      'class A extends B { «void accept(V v) { System.gc(); v.visit(this); } →»} --- B.java class B { «→void accept(V v) { System.gc(); /*!*/v.visit(this); } »} --- V.java class V { void visit(A a) { } void visit(B b) { } }',
    'this picks another overload that is not exact':
      'class A extends B implements I { «void accept(V v) { System.gc(); v.visit(this); } →»} interface I { } --- B.java class B { «→void accept(V v) { System.gc(); /*!*/v.visit(this); } »} --- V.java class V { void visit(I a) { } void visit(Object b) { } }',
    "a pulled-up initialiser now runs before the superclass's constructor":
      'class A extends B { «int size = 1; →»void init() { size = 2; } } --- B.java abstract class B { «→/*!*/int size = 1; »B() { init(); } abstract void init(); }',
    'a moved class loses sight of an overload':
      '--- «p→q»/U.java package «p→q»; «→import p.V; »public class U { void f(V v) { v.put(1); } } --- p/V.java package p; public class V { void put(int x) { } public void put(long x) { } }',
    'a moved class loses sight of a constructor':
      '--- «p→q»/U.java package «p→q»; «→import p.V; »public class U { Object f() { return new V(1); } } --- p/V.java package p; public class V { V(int x) { } public V(long x) { } }',
    'a moved class takes an overload out of sight':
      '--- «p→q»/V.java package «p→q»; public class V { void put(int x) { } public void put(long x) { } } --- p/U.java package p; «→import q.V; »class U { void f(V v) { v.put(1); } }',
    'a private constructor leaves its callers to varargs':
      'class A { «→/*!*/private »A(int x) { } A(int x, Object... rest) { System.gc(); } } --- B.java class B { A a = new A(1); }',
    "a record's own accessor takes over": 'record A(int x) { public int «x→/*!*/left»() { return 5; } }',
    "Lombok's getter takes over":
      '@Getter class A { int size; public int «getSize→/*!*/twice»() { return size * 2; } }',
    "a rename reaches a call of the thread's own method":
      'class A { private String «getName→title»() { return "a"; } Object t = new Thread() { public void run() { System.out.println(«getName→/*!*/title»()); } }; }',
    "final makes a constant of an anonymous class's field":
      'class A { Object f() { return new B() { «→/*!*/final »int n = 1; int g() { return n; } }; } } abstract class B { B() { g(); } abstract int g(); }',
    'a type variable captures a class':
      'class A<«T→/*!*/String»> { «T→String» t; void f(String s) { g(s); } void g(Object o) { } void g(CharSequence o) { } }',
    'type variables swapped': 'class A<«K, V→/*!*/V, K»> { K k; V v; }',
    'a private test is not run': 'class A { @Test «public→/*!*/private» void f() { System.gc(); } }',
    'a set-up becomes static': 'class A { @BeforeEach «→/*!*/static »void f() { System.gc(); } }',
    'a test is pushed down to one of two subclasses':
      'class A extends B { «→/*!*/@Test void f() { System.gc(); System.exit(1); } »} class C extends B { } --- B.java abstract class B { «@Test void f() { System.gc(); System.exit(1); } →»}',
    'a set-up moves to another class':
      'class A { «@Before public void init() { System.gc(); System.exit(1); } →»} --- B.java class B { «→/*!*/@Before public void init() { System.gc(); System.exit(1); } »}',
    'a scheduled method moves to another class':
      'class A { «@Scheduled void tick() { System.gc(); System.exit(1); } →»} --- B.java class B { «→/*!*/@Scheduled void tick() { System.gc(); System.exit(1); } »}',
    "a field leaves Lombok's equals":
      '@Data class A extends B { «int size; →»} --- B.java class B { «→/*!*/int size; »}',
    'a resource is looked up in the new package':
      '--- «p→q»/U.java package «p→q»; public class U { Object f() { return getClass().getResource("a.txt"); } }',
    "a nested subclass now reads the outer object's field":
      'class A { «→/*!*/private »int x; class D extends A { int f() { return x; } } }',
    'static blocks swapped':
      'class A { «static { System.gc(); } →»static { System.exit(1); } «→static { System.gc(); } »}',
    'an initialiser becomes static': 'class A { «→static »{ System.gc(); } }',
    'declarators swapped': 'class A { int «a = g(), b = g()→b = g(), a = g()»; }',
    'brackets move to the type of both declarators': 'class A { Object« a[]→[] a», b; }',
    'record components swapped': 'record A(«int x, int y→int y, int x») { }',
    "a constructor's parameters swapped": 'class A { int x, y; A(«int a, int b→int b, int a») { x = a; y = b; } }',
    'a method becomes a default that the superclass beats':
      'class A extends C implements B { «public int size() { return 2 * 21 + 1; } →»} class C { public int size() { return 0; } } --- B.java interface B { «→default int size() { return 2 * 21 + 1; } »}',
    'an array becomes varargs': 'class A { void f(Object«[]→...» xs) { } }',
    'an annotation comes from another package':
      'import org.«junit→testng.annotations».Test; class A { @Test void f() { } }',
    'a superclass comes from another package': 'import java.«util→sql».Date; class A extends Date { }',
    'a label moves to the inner loop':
      'class A { void f(boolean c) { «x: →»while (c) { «→x: »while (c) { break x; } System.gc(); } } }',
    'resources swapped': 'class A { void f() { try («R a = g(); R b = g()→R b = g(); R a = g()») { a.use(b); } } }',
  },
});
