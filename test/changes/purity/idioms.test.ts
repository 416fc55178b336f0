import { cases } from './cases.ts';

const VARIABLES = 'int n, double d, int[] a, boolean b, Boolean flag, String s, List<String> l';
const returning = (type, code, more = '') =>
  `import java.util.*; class A { ${type} f(${VARIABLES}) { ${code} } } ${more}`;
const ofInt = (code) => returning('int', code);
const test = (code, more) => returning('boolean', code, more);

cases('assignments', {
  pure: {
    compound: ofInt('«n = n + 2→n += 2»; «a[n] = a[n] >> 1→a[n] >>= 1»; return n;'),
    'compound with its cast': ofInt('«n = (int) (n * d)→n *= d»; return n;'),
    increments: ofInt('for (int i = 0; i < 9; «i++→++i») { «n = n + 1→n++»; «d -= 1→--d»; } return n;'),
    'a result that nothing reads': ofInt('«String old = →»l.remove(0); return n;'),
  },
  impure: {
    'compound narrows later': ofInt('«n = n * (int) d→n *= d»; return n;'),
    'compound groups the rest': ofInt('«n = n - 1 + 2→n -= 1 + 2»; return n;'),
    'compound evaluates its index once': ofInt('«a[n++] = a[n++] + 1→a[n++] += 1»; return n;'),
    'compound joins at the other end': ofInt('«s = "a" + s→s += "a"»; return s.hashCode();'),
    'an increment whose value is used': ofInt('return «n++→++n»;'),
    'an increment as the value of a case': ofInt('return switch (n) { default -> «n++→++n»; };'),
    'a result that was unboxed': 'class A { void f(java.util.List<Integer> l) { «int old = →»l.remove(0); } }',
  },
});

cases('booleans', {
  pure: {
    'a returned condition': test('«if (n > 0) { return true; } else { return false; }→return n > 0;»'),
    'a returned opposite': test('«if (n > 0) { return false; } return true;→return n <= 0;»'),
    'a chain of guards': test(
      '«if (s == null) { return false; } if (b) { return true; } return s.isEmpty();→return s != null && (b || s.isEmpty());»',
    ),
    'an assigned condition': test('boolean r; «if (n > 0) { r = true; } else { r = false; }→r = n > 0;» return r & b;'),
    'comparisons with literals': test('return «b == true && flag == false && null != s→b && !flag && s != null»;'),
    'a conditional of literals': test('return «flag ? true : false→flag»;'),
    'a negation moved inwards': test('return «!(b && n == 0)→!b || n != 0»;'),
    'a chain of returns without its else': ofInt(
      'if (b) { return 1; } «else →»if (n == 1 || n == 2) { return 2; } «else { throw new Error(); }→throw new Error();»',
    ),
    'a guard that is turned': ofInt(
      '«if (s != null) { n++; return n; } return 0;→if (s == null) { return 0; } n++; return n;»',
    ),
    'an else that goes inside a try': ofInt(
      'try { if (b) { return 1; } «else { →»if (s != null) { return 2; } return 3; «} →»} finally { l.clear(); }',
    ),
    'a guard in a loop': ofInt(
      'for (String t : l) { «if (t == null) { continue; } n++;→if (t != null) { n++; }» } return n;',
    ),
  },
  impure: {
    'the opposite is returned': test('«if (n > 0) { return false; } return true;→return n > 0;»'),
    'NaN is neither': test('«if (d > 0) { return false; } return true;→return d <= 0;»'),
    'null is no longer unboxed': returning('Boolean', '«if (flag) { return true; } return false;→return flag;»'),
    'null is now unboxed': returning('Boolean', '«if (b) { return true; } return flag;→return b || flag;»'),
    'null is no longer compared': returning('Object', 'return flag« == true→»;'),
  },
});

cases('emptiness and strings', {
  pure: {
    'a list': test('return «l.size() == 0 || 0 < l.size()→l.isEmpty() || !l.isEmpty()»;'),
    'a string': test('return «s.length() >= 1→!s.isEmpty()»;'),
    'beside a list that passes both on': test(
      'return l.«size() == 0→isEmpty()»;',
      'abstract class View extends AbstractList<String> { List<String> a; public int size() { return a.size(); } public boolean isEmpty() { return a.isEmpty(); } }',
    ),
    'an optional': 'class A { boolean f(java.util.Optional<String> o) { return «!o.isPresent()→o.isEmpty()»; } }',
    'a search': test('return «s.indexOf("a") != -1→s.contains("a")»;'),
    'a format': returning('String', 'return «String.format("%d", n)→"%d".formatted(n)»;'),
    'joined literals': returning('String', 'return n + «"a" + "b"→"ab"»;'),
    'a cast to the same type': ofInt('return («(String) →»s).length() + «(int) →»n;'),
  },
  impure: {
    'the opposite': test('return «l.size() > 0→l.isEmpty()»;'),
    'another bound': test('return «l.size() > 1→!l.isEmpty()»;'),
    'a class of the repository':
      'class A { int size() { return 0; } boolean isEmpty() { return false; } boolean f(A a) { return a.«size() == 0→isEmpty()»; } }',
    'a list of the repository that says otherwise': test(
      'return l.«size() == 0→isEmpty()»;',
      'class Lazy extends ArrayList<String> { public int size() { return 1; } }',
    ),
    'a list whose isEmpty asks one of its parts': test(
      'return l.«size() == 0→isEmpty()»;',
      'abstract class Both extends AbstractList<String> { List<String> a, b; public int size() { return a.size() + b.size(); } public boolean isEmpty() { return a.isEmpty(); } }',
    ),
    'a list that inherits isEmpty from a plain class': test(
      'return l.«size() == 0→isEmpty()»;',
      'class P { public boolean isEmpty() { return true; } } abstract class Q extends P implements List<String> { }',
    ),
    'a search that skips the start': test('return «s.indexOf("a") > 0→s.contains("a")»;'),
    'numbers that were added': returning('String', 'return «n + 1 + "a"→n + "1a"»;'),
    'a cast that widens': ofInt('return (int) («(long) →»n * n >> 32);'),
  },
});

cases('other spellings', {
  pure: {
    numbers: returning('double', 'return «0xFF + 010L + 1.50f + 2 * n + .5→255 + 8L + 1.5F + n * 2 + 0.5d»;'),
    boxing: returning('Object', 'Integer i = «Integer.valueOf(n)→n»; int j = i«.intValue()→»; return b ? i : j;'),
    'a number as text': returning('String', 'return «"" + n→String.valueOf(n)»;'),
    'a null test': test(
      'return «s == null→Objects.isNull(s)» || l.stream().anyMatch(«t -> t != null→Objects::nonNull»);',
    ),
    "a lambda's types": ofInt('l.forEach(«(String t)→t» -> t.trim()); return n;'),
    "an array's type": ofInt('int[] all = «new int[] →»{1, 2}; return all[n] + all[0];'),
    'a default before a choice': ofInt('«int r = 3; if (b) { r = n; }→int r = b ? n : 3;» return r * r;'),
    'guards with the same result': ofInt(
      '«if (b) { return 1; } if (n > 0) { return 1; }→if (b || n > 0) { return 1; }» return 2;',
    ),
    'an iterator in a while': ofInt(
      '«Iterator<String> it = l.iterator(); while (it.hasNext()) { String t = it.next();→for (String t : l) {» s += t; } return n;',
    ),
    "a field's default": 'class A { private int n« = 0→»; }',
  },
  impure: {
    'an octal number': ofInt('return «010→10»;'),
    'a float': returning('double', 'return «0.1f→0.1»;'),
    'another box': returning('Object', 'return «Long.valueOf(n)→n»;'),
    'boxing that chose an overload': ofInt('l.remove(«Integer.valueOf(n)→n»); return n;'),
    'null as text': returning('String', 'return «s.toString()→"" + s»;'),
    'a null string is not empty': test('return «"".equals(s)→s.isEmpty()»;'),
    'an array of a subclass': ofInt('Object[] all = «new String[] →»{s}; all[0] = n; return n;'),
    'a default that is read': ofInt('«int r = 3; if (b) { r += n; }→int r = b ? n : 3;» return r * r;'),
    'an iterator that is used afterwards': test(
      '«Iterator<String> it = l.iterator(); while (it.hasNext()) { String t = it.next(); it.remove();→for (String t : l) {» s += t; } return b;',
    ),
    'a default that undid what a superclass set':
      'class B { B() { set(); } void set() { } } class A extends B { int n« = 0→»; void set() { n = 1; } }',
  },
});
