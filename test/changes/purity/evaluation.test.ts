import { cases } from './cases.ts';

const members = 'int n; int next() { return n++; } void g(int x) { } void g(Object x) { } void h(int x, int y) { }';
const body = (code, extra = '') =>
  `import java.util.*; class A { ${members} int f(int a, boolean c, Object o) { ${code} return 0; } ${extra} }`;

cases('when a value is worked out', {
  impure: {
    'a final field is printed before it changes': body(
      '«→String s = "x" + text; »text.append(1); g(«"x" + text→/*!*/s»);',
      'final StringBuilder text = new StringBuilder();',
    ),
    'this is printed before it changes': body('«→String s = "x" + this; »next(); g(«"x" + this→/*!*/s»);'),
    'a chosen object is printed before it changes': body(
      '«→String s = "x" + (c ? o : null); »g(«next(), "x" + (c ? o : null)→/*!*/next(), s»);',
    ),
    'an object is printed after a call that changes it': body('«→int x = next(); »k("x" + o, «next()→/*!*/x»);'),
    'a cast that unboxes leaves its guard': body('«→int x = (int) o; »if (c) g(«(int) o→/*!*/x»);'),
    'a cast of this leaves its guard': body('«→B x = (B) this; »if (c) k(«(B) this→/*!*/x»);'),
    'a field of a final field leaves its null check': body(
      '«→int x = parent.depth; »if (parent != null) g(«parent.depth→/*!*/x»);',
      'final A parent = null; final int depth = next();',
    ),
    'a final box is unboxed outside its null check': body(
      '«→int x = limit * 2; »if (limit != null) g(«limit * 2→/*!*/x»);',
      'final Integer limit = null;',
    ),
    'a call now runs before a division that throws': body('«→int x = next(); »h(1 / a, «next()→/*!*/x»);'),
    'a call now runs before a cast that throws': body('«→int x = next(); »k((String) o, «next()→/*!*/x»);'),
    'a field is incremented through this': body(
      '«→int x = m; »bump(); g(«m→/*!*/x»);',
      'private int m; void bump() { ++this.m; }',
    ),
    'a set-up reads the field that it sets':
      'class A { private int m; void setUp() { «→int x = m; »m = 5; System.exit(«m→/*!*/x»); } }',
    "a constructor sets another object's field":
      'class A { private int m; A(A other) { other.m = 1; } void f() { «→int x = m; »new A(this); System.exit(«m→/*!*/x»); } }',
    'Lombok writes the setter':
      '@Data class A { private int m; void f() { «→int x = m; »setM(5); System.exit(«m→/*!*/x»); } }',
    'a volatile field is read twice': body('«int x = v; →»h(«x, x→/*!*/v, v»);', 'volatile int v;'),
    'a call that throws passes an assignment': body(
      'try { «→int x = next(); »a = 5; g(«next()→/*!*/x»); } catch (Error e) { g(a); }',
    ),
    'one joined string becomes two': body('«String s = "x" + a; →»g(«s == s→/*!*/("x" + a) == ("x" + a)»);'),
    'this goes into an anonymous class': body('«A me = this; →»g(new Object() { void run() { k(«me→/*!*/this»); } });'),
    'a name goes into a class that has it too': `${body('«int x = N; →»g(new B() { void run() { g(«x→/*!*/N»); } });', 'static final int N = 1;')} class B { int N; }`,
    'a variable is used before its declaration': body(
      '«String s = o.toString(); →»s = s.trim(); «→/*!*/String s = o.toString(); »g(s);',
    ),
    'brackets after an increment': body('g(«(→/*!*/»a++ + n«)→» * 2);'),
    'brackets around a lambda with a body': body('n = k(«(→/*!*/»a + m(() -> { g(1); g(2); })) * 2«)→»;'),
  },
});

cases('which overload a value picks', {
  impure: {
    'null loses its type': body('«String s = null; →»g(String.valueOf(«s→/*!*/null»));'),
    'a generic result loses its type': body(
      '«String s = any(); →»g(String.valueOf(«s→/*!*/any()»));',
      '<T> T any() { return null; }',
    ),
    'the subclass has a closer one':
      'class A { void f(C c, String s) { «Object x = s; →»c.put(«x→/*!*/s»); } } class B { void put(Object o) { } } class C extends B { void put(String s) { } }',
    "a library's superclass may have one":
      'class A extends java.io.StringWriter { void write(Object o) { } void f(String s) { «Object x = s; →»write(«x→/*!*/s»); } }',
    'a static method is hidden':
      'class A { void f(C c) { «B x = c; →»«x→/*!*/c».make(); } } class B { static void make() { } } class C extends B { static void make() { } }',
    'var takes the narrower type': body(
      '«CharSequence x = "s"; →»var y = «x→/*!*/"s"»; k(y); k(y);',
      'void k(String s) { } void k(Object s) { }',
    ),
    'a raw list gave objects':
      'import java.util.*; class A { String f(List<char[]> l) { «List x = l; →»return String.valueOf(«x→/*!*/l».get(0)); } }',
    'two boxes are compared': body(
      '«boolean x = box(); →»if (Boolean.TRUE == «x→/*!*/box()» && c) g(1);',
      'Boolean box() { return null; }',
    ),
    "another class's static method of that name":
      'import java.time.*; import java.util.function.*; class A { Supplier<Object> f() { return «LocalDate→/*!*/Instant»::now; } }',
    'our own execute takes two kinds of function': body(
      'execute(() -> «{ →/*!*/»next()«; }→»);',
      'void execute(Runnable r) { } void execute(java.util.concurrent.Callable<Object> r) { }',
    ),
  },
});

cases('what a helper does differently', {
  impure: {
    'it throws before handing a variable back': body(
      'try { «a += 2; h(a, 1); →/*!*/a = step(a); »} catch (Error e) { g(a); }',
      '«→private int step(int v) { v += 2; h(v, 1); return v; }»',
    ),
    'its finally throws before the result is assigned': body(
      'try { «try { a = next(); } finally { h(1, 2); } →/*!*/a = step(); »} catch (Error e) { g(a); }',
      '«→private int step() { try { return next(); } finally { h(1, 2); } }»',
    ),
    "it advances its copy of a loop's counter": body(
      'for (int i = 0; i < 9; i++) { «i += 2; h(i, 1); →/*!*/skip(i); »}',
      '«→private void skip(int i) { i += 2; h(i, 1); }»',
    ),
    'a later argument changes an earlier one': body(
      '«int w = a++; h(a, w); g(w); →/*!*/log(a, a++); »',
      '«→private void log(int v, int w) { h(v, w); g(w); }»',
    ),
    'an argument changes what was read before the call': body(
      '«int v = a++; h(a, v * v + n); →/*!*/h(a, square(a++)); »',
      '«→private int square(int v) { return v * v + n; }»',
    ),
    'its ignored result can throw': body(
      '«g(a); h(a, 1); →log(a); »',
      '«→private int log(int v) { g(v); h(v, 1); /*!*/return 10 / v; }»',
    ),
    "its result is widened on the way to a lambda's":
      'class A { long f(int a) { java.util.function.Supplier<Object> s = () -> { System.gc(); «System.exit(a); return a * a + 1; →/*!*/return square(a); »}; return 0; } «→private long square(int v) { System.exit(v); return v * v + 1; } »}',
    'this was the anonymous object': body(
      'g(new Object() { void run() { «g(this); h(1, 2); →/*!*/log(); »} });',
      '«→private void log() { g(this); h(1, 2); }»',
    ),
    "a field was the anonymous object's": body(
      'g(new Object() { int n; void run() { «g(n); h(n, 2); →/*!*/log(); »} });',
      '«→private void log() { g(n); h(n, 2); }»',
    ),
    "a method was the thread's": body(
      'g(new Thread() { public void run() { «g(getName()); h(1, 2); →/*!*/log(); »} });',
      'String getName() { return ""; } «→private void log() { g(getName()); h(1, 2); }»',
    ),
    'it runs on another object':
      'class A { int n; void f(A other) { «System.gc(); System.exit(n); →/*!*/other.log(); »} «→private void log() { System.gc(); System.exit(n); } »}',
    'it is called on what may be null':
      'class A { void f(A other) { «System.gc(); System.exit(1); →/*!*/other.log(); »} «→private void log() { System.gc(); System.exit(1); } »}',
    'this is now the outer object':
      'class A { class B { void f() { «System.gc(); System.out.println(this); →/*!*/log(); »} } «→private void log() { System.gc(); System.out.println(this); } »}',
    'it asks the outer object for its class':
      'class A { class B { void f() { «System.gc(); System.out.println(getClass()); →/*!*/log(); »} } «→private void log() { System.gc(); System.out.println(getClass()); } »}',
    'its parameter is no constant, so a character becomes a number': body(
      "«g(c ? 'x' : 0); h(1, 2); →/*!*/log(c, 0); »",
      "«→private void log(boolean c, int i) { g(c ? 'x' : i); h(1, 2); }»",
    ),
    'its result is no constant, so a character becomes a number': body(
      "g(c ? 'x' : «1 + 2 + 3→/*!*/six()»);",
      '«→private int six() { return 1 + 2 + 3; }»',
    ),
    'a continue became a return from the rest': body(
      'while (c) { «if (a > 0) { continue; } h(a, 1); →/*!*/log(a); »g(0); }',
      '«→private void log(int v) { if (v > 0) { return; } h(v, 1); }»',
    ),
    'a break is left out': body(
      'switch (a) { case 1: «g(a); h(a, 1); break; →log(a); »case 2: g(0); }',
      '«→private void log(int v) { g(v); h(v, 1); }»',
    ),
  },
});
