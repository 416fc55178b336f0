import { cases } from './cases.ts';

const method = (header, code, members = '') =>
  `import java.util.*; import java.util.function.*; class A { ${members} ${header} { ${code} } }`;
const ofInt = (code, members) => method('int f(int n, Object o, E e)', code, `enum E { X, Y } ${members ?? ''}`);
const text = (old, block) => method('String f()', `return «${old}→"""\n${block}"""»;`);

cases('switches', {
  pure: {
    'a returned expression': ofInt(
      '«switch (n) { case 1: case 2: return 5; default: return 0; }→return switch (n) { case 1, 2 -> 5; default -> 0; };»',
    ),
    'the default after the switch': ofInt(
      '«switch (n) { case 1: return 5; } throw new Error();→return switch (n) { case 1 -> 5; default -> throw new Error(); };»',
    ),
    'an assigned expression with a block': ofInt(
      `«int r; switch (e) { case X: g(); r = 1; break; default: r = 2; }→int r = switch (e) { case X -> { g(); yield 1; } default -> 2; };» return r + r;`,
    ),
    'a result variable that goes': ofInt(
      '«int r; switch (n) { case 1: r = 5; break; default: r = 0; break; } return r;→return switch (n) { case 1 -> 5; default -> 0; };»',
    ),
    'arrows in a statement': ofInt(
      'switch (e) { «case X: g(); break; case Y: { h(); break; } default: break;→case X -> g(); case Y -> h();» } return n;',
    ),
    'in a lambda': method(
      'IntUnaryOperator f()',
      'return n -> «{ switch (n) { case 1: return 5; default: return 0; } }→switch (n) { case 1 -> 5; default -> 0; }»;',
    ),
  },
  impure: {
    'a fall-through is lost': ofInt(
      'switch (n) { «case 1: g(); case 2: h(); break;→case 1 -> g(); case 2 -> h();» } return n;',
    ),
    'a conditional fall-through is lost': ofInt(
      'switch (n) { «case 1: if (o == null) break; case 2: h();→case 1 -> { if (o == null) break; } case 2 -> h();» } return n;',
    ),
    'an exhaustive switch now throws': ofInt(
      '«switch (e) { case X: return 1; case Y: return 2; } return 0;→return switch (e) { case X -> 1; case Y -> 2; };»',
    ),
    'an exhaustive switch no longer keeps the old value': ofInt(
      '«switch (e) { case X: n = 1; break; case Y: n = 2; break; }→n = switch (e) { case X -> 1; case Y -> 2; };» return n;',
    ),
    'null gets a case': ofInt(
      'switch (e) { «case X: g(); break; default: h();→case X -> g(); case null, default -> h();» } return n;',
    ),
    'the default runs for every case': ofInt(
      'switch (n) { «case 1: g(); break; default: h(); }→case 1 -> g(); } h();» return n;',
    ),
    'var promotes the arms': method(
      'Object f(int n)',
      '«Object r; switch (n) { case 1: r = 1; break; default: r = 2.0; }→var r = switch (n) { case 1 -> 1; default -> 2.0; };» return r;',
    ),
  },
});

cases('patterns', {
  pure: {
    'a cast into a variable': ofInt(
      'if (o instanceof String« → s») { «String s = (String) o; →»return s.length(); } return 0;',
    ),
    'casts in place': ofInt('return o instanceof String «&& ((String) o)→s && s».isEmpty() ? 1 : 0;'),
    'after a guard': ofInt(
      'if (!(o instanceof List<?>« → l»)) { return 0; } «List<?> l = (List<?>) o; →»return l.size();',
    ),
    'of a variable that changes': ofInt(
      'o = g(); if (o instanceof String« → s») { «String s = (String) o; →»o = null; return s.length(); } return 0;',
    ),
    'with its null check': ofInt(
      'if («o != null && →»o instanceof String« → s») { return «((String) o)→s».length(); } return 0;',
    ),
  },
  impure: {
    'of a call': ofInt('if (g() instanceof String« → s») { «String s = (String) g(); →»return s.length(); } return 0;'),
    'of a field that changes': ofInt(
      'if (v instanceof String« → s») { g(); «String s = (String) v; →»return s.length(); } return 0;',
      'Object v;',
    ),
    'of a variable that has changed': ofInt(
      'if (o instanceof String« → s») { o = g(); return «((String) o)→s».length(); } return 0;',
    ),
    'a cast of another object': ofInt(
      'if (o instanceof String« → s») { «String s = (String) v; →»return s.length(); } return 0;',
      'final Object v = g();',
    ),
    'a narrower test': ofInt(
      'if (o instanceof «CharSequence→String s») { «String s = (String) o; →»return s.length(); } return 0;',
    ),
    'a field is hidden': ofInt('if (o instanceof String« → s») { return s.length(); } return 0;', 'String s;'),
  },
});

cases('var', {
  pure: {
    'a generic creation': ofInt('«ArrayList<String>→var» l = new ArrayList<String>(); return l.size();'),
    'a class in place of its interface': ofInt(
      '«List<String>→var» l = new ArrayList<«→String»>(); l.add("a"); return l.size();',
    ),
    'in loops and resources': method(
      'void f(List<String> all) throws Exception',
      'for («String→var» s : all) { g(s); } for («int→var» i = 0; i < 2; i++) { g(i); } try («java.io.StringReader→var» r = new java.io.StringReader("")) { g(r); }',
    ),
  },
  impure: {
    'type arguments that reach another var':
      'import java.util.List; class A { void f(List<Integer> all) { «var→List<? extends Number>» v = all; for (var each : v) { g(each); } } void g(Object o) { } void g(Integer i) { } }',
    'a diamond gives Object': ofInt(
      '«List<String>→var» l = new ArrayList<>(); l.add("a"); return g(l.get(0));',
      'int g(String s) { return 1; } int g(Object s) { return 2; }',
    ),
    'another overload': ofInt(
      '«List<String>→var» l = new ArrayList<String>(); return g(l);',
      'int g(List<String> s) { return 1; } int g(ArrayList<String> s) { return 2; }',
    ),
    'a narrower number': ofInt('«long→var» v = n; return (int) (v * v >> 32);'),
    'a loop that no longer unboxes': method('void f(List<Integer> all)', 'for («int→var» i : all) { all.remove(i); }'),
  },
});

cases('text blocks', {
  pure: {
    'joined lines': text('"a\\n" + "  \\"b\\"\\n"', '    a\n      "b"  \n    '),
    'no newline at the end': text('"a\\nb"', '\ta\r\n\tb'),
    'continued lines and kept spaces': text('"a b \\n"', '  a \\\n  b\\s\n  '),
  },
  impure: {
    'a newline at the end': text('"a\\nb"', '  a\n  b\n  '),
    'indented against the closing quotes': text('"a\\n"', '    a\n  '),
    'a trailing space is stripped': text('"a \\n"', '  a \n  '),
    'an escape that is not one': text('"a\\\\n"', '  a\\n'),
  },
});

const visitor = (tail, extra = '') =>
  `interface V { void head(int n); default void tail(int n) { ${tail} } ${extra} } class A { void walk(V v, int n) { v.head(n); v.tail(n); } void walk(V v, String s) { }
  void f() { walk(«new V() { public void head(int n) { System.exit(n); } public void tail(int n) { } }→n -> System.exit(n)», 1); } }`;
const reference = (field, more = '') =>
  method('void f(List<String> in)', 'in.forEach(«s -> out.add(s)→out::add»);', `${field} ${more}`);

cases('functions', {
  pure: {
    'a visitor whose other method does nothing': visitor(''),
    'a reference on a final field': reference('private final List<String> out = new ArrayList<>();'),
    'a reference on a new local': method(
      'void f(List<String> in)',
      'List<String> out = new ArrayList<>(); in.forEach(«s -> out.add(s)→out::add»);',
    ),
    'a reference to a static method of the class': method(
      'void f(List<String> in)',
      'in.forEach(«s -> g(s)→A::g»);',
      'static void g(String s) { }',
    ),
    'a reference to a generic constructor': method(
      'Supplier<List<String>> f()',
      'return «() -> new ArrayList<>()→ArrayList::new»;',
    ),
  },
  impure: {
    'a visitor that silenced a default': visitor('System.gc();'),
    'a visitor whose default shows its class': visitor(
      '',
      'default String name() { return getClass().getSimpleName(); }',
    ),
    'a reference on a field that changes': reference('List<String> out = new ArrayList<>();'),
    'a reference on a final field that may be null': reference(
      'private final List<String> out;',
      'A(List<String> out) { this.out = out; }',
    ),
    'a reference on a field that is not yet set': reference(
      '{ f(List.of()); } private final List<String> out = new ArrayList<>();',
    ),
    'a reference on a parameter': method(
      'void f(List<String> in, List<String> out)',
      'in.forEach(«s -> out.add(s)→out::add»);',
    ),
    'a reference on a new object': method(
      'void f(List<String> in)',
      'in.forEach(«s -> new StringBuilder().append(s)→new StringBuilder()::append»);',
    ),
  },
});
