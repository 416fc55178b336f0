import { cases } from './cases.ts';

const NAME = 'String name() { return "n"; }';
const extracted = (outer, inner, code = 'System.gc(); System.out.println(name());') =>
  `class A ${outer} «→private void show() { ${code} } »class In ${inner} void go() { System.exit(1); «${code}→/*!*/show();» } } }
  class Base { int n; ${NAME} }`;
const harmless = (text) => text.replace('/*!*/', '');

cases('inner and enclosing objects', {
  pure: {
    'extracted to the class that supplied the name': harmless(extracted(`{ ${NAME}`, '{')),
    'a method moves out that uses nothing of the inner class': `class A { int n; «→int twice(int v) { return v * 2 + n; } »
      class In { «int twice(int v) { return v * 2 + n; } →»int go() { return twice(1); } } }`,
    "a field is renamed inside a JDK class's subclass": `class A { private int «n→total»;
      Object o = new java.util.ArrayList<String>() { int g() { return «n→total»; } }; }`,
  },
  impure: {
    'both declare the method': extracted(`{ ${NAME}`, `{ ${NAME}`),
    'both inherit the method': extracted('extends Base {', 'extends Base {'),
    'both inherit the field': extracted('extends Base {', 'extends Base {', 'System.gc(); n += 2;'),
    'the inner class extends the outer, and the helper is private': extracted(`{ ${NAME}`, 'extends A {'),
    'the inner class inherits a helper that reads a private field': extracted(
      '{ private int n;',
      'extends A {',
      'System.gc(); n += 2;',
    ).replace('private void', 'void'),
    'the inner class inherits from a library': extracted(`{ ${NAME}`, 'extends org.lib.Named {'),
    'a new inner object belongs to another': extracted(
      '{ class X { }',
      'extends A {',
      'System.gc(); System.out.println(new X());',
    ),
    'a static helper': extracted(`{ static ${NAME}`, `{ ${NAME}`).replace('private', 'static'),
    'inlined where the name is taken': `class A { ${NAME} «String loud() { return name() + "!"; } →»
      class In { ${NAME} String go() { System.gc(); return «loud()→/*!*/name() + "!"»; } } }`,
    'a helper of a helper': `class A extends Base { «→private void one() { System.gc(); two(); } private void two() { System.exit(2); n += 2; } »
      class In extends Base { void go() { System.exit(1); «System.gc(); System.exit(2); n += 2;→one();» } } } class Base { int n; }`,
    'a field moves to the enclosing object': 'class A { «→int n; »class In { «int n; →»int next() { return n++; } } }',
    'a field is pulled up to a class that the inner one extends too': `class A extends Base { «int n; →»
      class In extends Base { int next() { return n++; } } } class Base { «→int n; »}`,
    'a method is pulled up, and an anonymous class now has its own': `class A extends Base { «int next() { return n++ + 1; } →»
      Object o = new Base() { int go() { return next(); } }; } class Base { int n; «→int next() { return n++ + 1; } »}`,
    'a method moves out, and both inherit its field': `class A extends Base { «→int next() { return n++ + 1; } »
      class In extends Base { «int next() { return n++ + 1; } →»int go() { return next(); } } } class Base { int n; }`,
    "a library's method takes the new name": `class A { private int «count→size»() { return 7; }
      Object o = new java.util.ArrayList<String>() { int g() { return «count→/*!*/size»(); } }; }`,
    "a library's field takes the new name of a field": `class A { private int «total→count»;
      Object o = new java.io.ByteArrayOutputStream() { int g() { return «total→/*!*/count»; } }; }`,
    "a library's field takes the new name of a variable": `class A { Object f(java.io.OutputStream «sink→out») {
      return new java.io.FilterOutputStream(null) { Object g() { return «sink→out»; } }; } }`,
  },
});
