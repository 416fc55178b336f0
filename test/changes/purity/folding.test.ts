import { cases } from './cases.ts';

const body = (code, members = '') =>
  `class A { ${members} Object f(boolean b, String s, char c, byte[] bytes, int i, StringBuilder text) { ${code} } }`;

cases('what the compiler folds', {
  pure: {
    'this before a field that varies': body('return b ? «this.→»none : c;', 'int none = 45;'),
    'final beside an int': body('«→final »int none = 0; return b ? none : s.length();'),
    'final on a long beside a char': body('«→final »long none = 0; return b ? none : c;'),
    'final where only numbers are compared': body('«→final »String p = "a"; return i == s.length() ? p + s : s;'),
    'a final variable for a literal': body('«→final int none = 0; »return b ? «0→none» : c;'),
    'final on a field that is only joined': body('return prefix + s;', 'private static «→final »String prefix = "a";'),
  },
  impure: {
    'a field above reads it': 'class A { static int a = A.b + 1; static «→final »int b = 5; }',
    "an enum's constant reads it":
      'enum A { X; int v = get(); static int get() { return b; } private static «→final »int b = 5; }',
    'another method compares the joined string': body(
      'return joined() == s;',
      'private static «→final »String p = "a"; String joined() { return p + "b"; }',
    ),
    'this before a constant': body('return b ? «this.→»none : c;', 'final int none = 45;'),
    'final in an arm of a switch': body(
      '«→final »int none = 45; return "" + switch (i) { case 0 -> none; default -> c; };',
    ),
    "final on a sum in an anonymous class's field":
      'class A { Object f() { return new B() { «→final »int n = 1 + 2; int g() { return n; } }; } } abstract class B { B() { g(); } abstract int g(); }',
    'final beside a call for a char': body('«→/*!*/final »int none = 45; return b ? none : s.charAt(0);'),
    'final beside a call of unknown type': body('«→final »int none = 45; return b ? text.charAt(0) : none;'),
    'final beside a byte': body('«→final »int none = 1; return b ? bytes[0] : -none + 2;'),
    'final beside a boxed char': body('Character d = c; «→final »int none = 45; return b ? d : (none);'),
    'final reaches a second variable': body('«→final »int a = 45; final int d = a + 1; return b ? d : c;'),
    'final on a value from a constant in lower case': body('final int a = 45; «→final »int d = a; return b ? d : c;'),
    'a variable for a literal': body('«→int none = 0; »return b ? «0→/*!*/none» : s.charAt(0);'),
    'a parameter for a literal': body(
      'System.gc(); return «"is " + (b ? 0 : s.charAt(0))→first(b, s, 0)»;',
      '«→private String first(boolean b, String s, int none) { return "is " + (b ? none : s.charAt(0)); }»',
    ),
    'a method for a constant': body(
      'return b ? «40 + 5→none()» : s.charAt(0);',
      '«→private int none() { return 40 + 5; }»',
    ),
    'final on a field beside a char': body('return b ? none : c;', 'private «→/*!*/final »int none = 45;'),
    'final on a field that another file uses so': `class A { static «→final »int none = 45; }
      --- B.java class B { Object f(boolean b, char c) { return b ? A.none : c; } }`,
    'final on a field in a joined string': body(
      'return (prefix + "b") == "ab";',
      'private static «→final »String prefix = "a";',
    ),
    'final on a number in a joined string': body('«→final »int n = 1; String t = "a" + n; return t != s;'),
    'a variable in a joined string': body('«→String p = "a"; »return («"a"→p» + "b") == s;'),
    'a method for a joined string': body(
      'return «("a" + "b" + "c")→suffixed("a")» == s;',
      '«→private String suffixed(String v) { return v + "b" + "c"; }»',
    ),
  },
});
