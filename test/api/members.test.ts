import { testCases } from './cases.ts';

const lombok = 'import lombok.*; import lombok.experimental.*;';

await testCases([
  ['public class A { «public void f() {}→» }', 'A#f() is removed'],
  ['public class A { «public→protected» void f() {} }', 'A#f() is less accessible'],
  ['public class A { «protected→public» void f() {} }'],
  ['public abstract class A { «public→protected» A() {} }'],
  ['public final class A { «protected void f() {}→» }'],
  ['public class A { @VisibleForTesting «public→» void f() {} }'],
  ['public class A { @API(status = INTERNAL) «public→» void f() {} }'],
  ['public class A { @API(status = STABLE) «public→» void f() {} }', 'A#f() is less accessible'],
  ['public class A extends lib.Base { «protected int n;→» public int f() { return n; } }'],
  ['public class A extends lib.Base { «protected int n;→» public int f(int n) { return n; } }', 'A#n is removed'],
  ['public class A extends lib.Base { «protected int n;→» public A(int m) { «this.n = m;→super(m);» } }'],
  ['public class A { public void f(«int→long» n) {} }', 'A#f(int) now takes (long)'],
  ['public class A { public «int→long» f() { return 0; } }', 'A#f() now returns long'],
  ['public class A<T> { public «String→T»[] f() { return null; } }', 'A#f() now returns T[]'],
  ['public class A { public «→static »void f() {} }', 'A#f() is now static'],
  ['public class A { public «→final »void f() {} }', 'A#f() is now final'],
  ['public final class A { public «→final »void f() {} }'],
  ['public class A { public «→synchronized »void f(«→final @N »int «a→b») {} }'],
  ['public abstract class A { public «void f() {}→abstract void f();» }', 'A#f() is now abstract'],
  ['public interface A { «default void f() {}→void f();» }', 'A#f() no longer has a default'],
  ['public class A { public void f(int«...→[]» n) {} }', 'A#f(int[]) no longer takes a variable number of arguments'],
  ['public class A { public void f(int«[]→...» n) {} }'],
  ['import java.«util→sql».Date; public class A { public void f(Date d) {} }', 'A#f(Date) takes other types'],
  ['import java.util.«List→*»; public class A { public void f(«List→java.util.List»<String> d) {} }'],
  [
    'import java.util.*; public class A { public List<«String→Long»> f() { return null; } }',
    'A#f() now returns another type',
  ],
  ['import java.util.*; public class A { public void f(List<«→? extends »Number> n) {} }'],

  // Exceptions
  ['public class A { public void f() «→throws java.io.IOException »{} }', 'A#f() now throws the checked IOException'],
  [
    'public class A { public void f() «→throws E »{} }\npublic class E extends Exception {}',
    'A#f() now throws the checked E',
  ],
  ['public class A { public void f() «→throws E »{} }\npublic class E extends IllegalStateException {}'],
  ['import java.io.*; public class A { public void f() throws IOException«→, EOFException» {} }'],
  [
    'public class A { public void f() «throws InterruptedException →»{} }',
    'A#f() no longer declares the checked InterruptedException',
  ],
  ['public final class A { public void f() «throws Exception →»{} }'],

  // Fields and constants
  ['public class A { public «→final »int n = 1; }', 'A#n is now final'],
  ['public class A { public «int→long» n; }', 'A#n is now of type long'],
  ['public class A { public «static →»int n; }', 'A#n is no longer static'],
  ['public class A { public static final int N = «1→2»; }'],
  ['public enum A { X, «Y→Z» }', 'A#Y is removed'],

  // Inherited
  ['public class A extends B { «public void f() {}→» }\npublic class B { «→public void f() {}» }'],
  [
    'public class A extends B { «public void f() {}→» }\npublic class B { «→public final void f() {}» }',
    'A#f() is now final',
  ],
  [
    'public class A extends B { «public void f() {}→» }\npublic class B { protected void f() {} }',
    'A#f() is less accessible',
  ],
  [
    'public class A extends B { «→public final void f() {}» }\npublic class B { public void f() {} }',
    'A#f() is now final',
  ],
  [
    'public class A extends B { «public A f() { return null; }→» }\npublic class B { public B f() { return null; } }',
    'A#f() now returns B',
  ],
  ['public class A extends B { «→public A f() { return null; }» }\npublic class B { public B f() { return null; } }'],
  ['public class A extends B<String> { «public void f(String s) {}→» }\npublic class B<T> { public void f(T t) {} }'],
  ['public class A implements B { «public void f() {}→» }\npublic interface B { «void f();→» }', 'B#f() is removed'],
  ['public class A extends B {}\nclass B { «public void f() {}→» }', 'A#f() is removed'],
  [
    'public class A extends B«→<A>» { public «Object→A» f() { return null; } }\npublic class B«→<T>» { public «Object→T» f() { return null; } }',
  ],
  [
    'public class A { «public void f(int n) {} public void f(String s) {}→public void f(long n) {}» }',
    'A#f(int) is removed',
    'A#f(String) is removed',
  ],
  ['public class A { «→public void f(y.Kind k) {} »public void f(x.Kind k) {} }'],
  ['public class A extends x.Base { «@Override public void f() {}→» }'],
  ['public class A { «public String toString() { return ""; }→» }'],
  [
    'public class A implements Cloneable { «@Override public Object clone() { return null; }→» }',
    'A#clone() is removed',
  ],

  // Implied
  ['public class A { «→public A(int n) {}» }', 'A#A() now takes (int)'],
  ['public class A { «→private A() {}» }', 'A#A() is less accessible'],
  ['public class A { «public A() {}→» }'],
  ['public record A(int n«→, int m») {}', 'A#A(int) now takes (int, int)'],
  ['public record A(int n«→, int m») { «→public A(int n) { this(n, 0); }» }'],
  ['public record A(int «n→m») {}', 'A#n() is removed'],
  ['public record A(int n) { «public A {} public int n() { return n; }→» }'],

  // Lombok
  [`${lombok} «→@Getter »public class A { boolean on; «public boolean isOn() { return on; }→» }`],
  [`${lombok} «@Getter →»public class A { int n; }`, 'A#getN() is removed'],
  [`${lombok} @Data public class A { private «→final »int n«→ = 0»; }`, 'A#setN(int) is removed'],
  [`${lombok} @Getter public class A { «→@Getter(AccessLevel.NONE) »int n; }`, 'A#getN() is removed'],
  [`${lombok} @Getter «→@Accessors(fluent = true) »public class A { int n; }`, 'A#getN() is removed'],
  [`${lombok} «→@RequiredArgsConstructor »public class A { final int n; «public A(int n) { this.n = n; }→» }`],
  [`${lombok} @AllArgsConstructor public class A { int n; «→int m;» }`, 'A#A(int) now takes (int, int)'],
  [`${lombok} @Builder public class A { int n; «int m;→» }`, 'A.ABuilder#m(int) is removed'],
  [`${lombok} «→@Value »public «final →»class A { int n; «public A(int n) {} public int getN() { return n; }→» }`],
  [
    'import other.Getter; «→@Getter »public class A { int n; «public int getN() { return n; }→» }',
    'A#getN() is removed',
  ],
]);
