import { cases } from './cases.ts';

const body = (code, members = '') =>
  `import java.util.*; import java.util.function.Supplier; class A { <T> T any() { return null; } ${members}
  void f(SortedSet<String> in, String s, org.lib.Json json) { ${code} } }`;
const box = (constructors) => `static class Box<T> { ${constructors} }`;
const overloaded = (code) => body(code, 'void g(Object v) { } void g(String v) { } void g(Collection<Object> v) { }');
const supplier = (type = 'Supplier<String>') => `«new ${type}() { public String get() { return →() -> »"x"«; } }→»`;

cases('type arguments and inference', {
  pure: {
    'a wider receiver with the same result': overloaded('«Set<?> v = in; →»g(«v→in».toString());'),
    'the same type arguments': overloaded('«SortedSet<String> v = in; →»g(«v→in».first());'),
    'a diamond for the arguments of the variable': body('Set<String> out = new TreeSet<«String→»>(in);'),
    'a diamond with one constructor': body('Box<?> b = new Box<«Object→»>(s);', box('Box(T one) { }')),
    'a diamond inside a view': body('List<String> l = Collections.unmodifiableList(new ArrayList<«String→»>(in));'),
    'a diamond in a branch': body('Collection<String> l = s == null ? new ArrayList<«String→»>() : in;'),
    'a diamond that a loop runs over': body('for (String each : new ArrayList<«String→»>(in)) each.trim();'),
    'a raw list gains a diamond': body('List<String> l = new ArrayList«→<>»(in);'),
    "a getter's result as a vararg": body('«String v = json.getName(); →»Arrays.asList(«v→json.getName()»);'),
    'a generic result for a method without overloads': body(
      '«String v = any(); →»g(«v→any()»);',
      'void g(String v) { }',
    ),
    'a reference whose class has the only overload': body(
      'in.stream().reduce(«(x, y) -> x.concat(y)→String::concat»);',
    ),
  },
  impure: {
    "a lambda's parameter gets a narrower type": overloaded(
      '«List<Object> v = Arrays.asList(s); →»«v→Arrays.asList(s)».forEach(x -> g(x));',
    ),
    'an element gets a narrower type': overloaded('«SortedSet<?> v = in; →»g(«v→in».first());'),
    "an array's element gets a narrower type": overloaded('String[] all = { s }; «Object[] v = all; →»g(«v→all»[0]);'),
    'a raw variable picked another overload': overloaded('«SortedSet v = in; →»g(«v→in»);'),
    'a covariant result': `${overloaded('C c = any(); «B v = c; →»g(«v→c».get());')}
      class B { Object get() { return 1; } } class C extends B { String get() { return ""; } }`,
    "a lambda's result gets a narrower type": overloaded('«Object v = s; →»g(Optional.of(1).map(x -> «v→s»).get());'),
    'a reference names a private method': body(
      'java.util.function.ToIntFunction<C> size = «c -> c.size()→B::size»;',
      'static class B { private int size() { return 1; } } static class C extends B { int size() { return 2; } }',
    ),
    'a diamond loses its target': body(
      '«Box<Object> b = new Box<>(s); →»«b→new Box<>(s)».hashCode();',
      box('Box(T... all) { }'),
    ),
    'a diamond inside a view keeps the comparator': body(
      'Set<?> out = Collections.unmodifiableSet(new TreeSet<«Object→»>(in));',
    ),
    'a diamond narrows the elements of a view': overloaded(
      'g(Collections.unmodifiableList(new ArrayList<«Object→»>(in)).get(0));',
    ),
    "a diamond narrows a loop's var": overloaded('for (var each : new ArrayList<«Object→»>(in)) g(each);'),
    'a diamond in a branch narrows a var': overloaded(
      'var l = s == null ? new ArrayList<«Object→»>(in) : null; g(l.get(0));',
    ),
    'a diamond narrows a var': overloaded('var l = new ArrayList<«Object→»>(in); g(l.get(0));'),
    "a diamond narrows a lambda's result": overloaded(
      'g(Optional.of(1).map(x -> { return new ArrayList<«Object→»>(in); }).get().get(0));',
    ),
    'a diamond keeps the comparator': body('Set<?> out = new TreeSet<«Object→/*!*/»>(in);'),
    'a raw queue kept the comparator': body('Queue<Object> out = new PriorityQueue«→<Object>»(in);'),
    'a diamond in a return': `import java.util.*; class A { Collection<?> f(SortedSet<String> in) { return new TreeSet<«Object→»>(in); } }`,
    'a diamond changes the array of varargs': body('Box<?> b = new Box<«Object→»>(s);', box('Box(T... all) { }')),
    'an empty array of varargs': body('Box<String> b = new Box«→<>»();', box('Box(T... all) { }')),
    'other type arguments pick another constructor': body(
      'Object b = new Box<«Object→Integer»>(s);',
      box('Box(T one) { } Box(Object one, int... more) { }'),
    ),
    'a wildcard ends the erasure of a member': body(
      'Box«→<?>» b = any(); String.valueOf(b.texts.get(0));',
      box('List<char[]> texts;'),
    ),
    'a generic result becomes the varargs': body('«String v = any(); →»Arrays.asList(«v→/*!*/any()»);'),
    'the same with var': body('«var v = any(); →»Arrays.asList(«v→any()»);'),
    "a library's generic result": body('«String v = json.read(s); →»String.format("%s", «v→json.read(s)»);'),
    'a generic result picks an overload': body(
      '«String v = any(); →»g(«v→any()»);',
      'void g(Object v) { } void g(List<?> v) { }',
    ),
    'a method that fixed the type is inlined': body(
      'System.gc(); Arrays.asList(«text(json, s)→json.read(s.trim())»);',
      '«private String text(org.lib.Json json, String s) { return json.read(s.trim()); }→»',
    ),
    'a narrower type passes through a generic method': body(
      '«Object v = s; →»g(same(«v→s»));',
      '<T> T same(T v) { return v; } void g(Object v) { } void g(String v) { }',
    ),
    'a narrower type in brackets': body('«Object v = s; →»g((«v→s»));', 'void g(Object v) { } void g(String v) { }'),
    'a reference removes a value': body(
      'java.util.function.ObjIntConsumer<List<Integer>> drop = «(l, i) -> l.remove(i)→/*!*/Collection::remove»;',
    ),
    "a reference misses a subclass's overload": body(
      'java.util.function.BiConsumer<C, String> put = «(c, v) -> c.put(v)→B::put»;',
      'static class B { void put(Object v) { } } static class C extends B { void put(String v) { } }',
    ),
    "this picks a library's overload": `class A extends B implements Runnable { «void h(org.lib.Pool p) { p.add(this); } →»public void run() { } }
      class B { «→void h(org.lib.Pool p) { p.add(this); } »}`,
  },
});

cases('what can tell a lambda from an anonymous class', {
  pure: {
    'it is only called': body(`Supplier<String> v = ${supplier()}; v.get();`),
    'a method of ours only calls it': body(
      `g(${supplier()});`,
      'void g(Supplier<String> v) { if (v != null) v.get(); }',
    ),
    'a field that is only called holds it': body(
      `new B(${supplier()});`,
      'static class B { private final Supplier<String> v; B(Supplier<String> v) { this.v = v; } String g() { return v.get(); } }',
    ),
    'the JDK only calls it': body(`Optional.of(s).orElseGet(${supplier()});`),
  },
  impure: {
    'its type argument is read': body(
      `Supplier<String> v = ${supplier()}; g(v);`,
      'Object g(Supplier<?> v) { return v.getClass().getGenericInterfaces(); }',
    ),
    'an override reads it': `${body(`g(${supplier()});`, 'void g(Supplier<String> v) { v.get(); }')}
      class B extends A { void g(Supplier<String> v) { v.getClass(); } }`,
    'a library gets it': body(`json.register(${supplier()});`),
    'a set holds it': body(`all.add(${supplier()});`, 'Set<Supplier<String>> all;'),
    'it is returned': body('', `Supplier<String> make() { return ${supplier()}; }`),
    'it is compared': body(`Supplier<String> v = ${supplier()}; if (v == last) System.gc();`, 'Object last;'),
  },
});
