import { beforeAll, expect, test } from 'vitest';
import { bind, bindCall } from '../../src/java/binding.ts';
import { keyOf } from '../../src/java/elements.ts';
import { loadParser } from '../../src/java/parser.ts';
import { Program } from '../../src/java/program.ts';
import { readSourceFile } from '../../src/java/source-file.ts';
import { descendants, treeOf } from '../../src/java/tree.ts';
import { typeOf } from '../../src/java/typing.ts';

beforeAll(loadParser);

const IMPORTS =
  'package p; import java.util.*; import java.util.function.*; import java.util.stream.*; import lombok.*; import lib.Alien;';
const SHARED = `
  class Foo { void run() { } Bar bar() { return null; } }
  class Sub extends Foo { void run() { } }
  class Bar { void run() { } }
  class Box<T> { T value; T get() { return value; } void each(Consumer<? super T> c) { } }
  class FooBox extends Box<Foo> { }
  enum Colour { RED, GREEN; void run() { } }`;

/** The method `test` of `class A`, in a program that notes which classes are asked for. */
function compile(body, members = '') {
  const file = readSourceFile(
    'p/A.java',
    Buffer.from(`${IMPORTS} ${SHARED} class A { ${members} void test() { ${body} } }`),
  );
  const asked = [];
  const findClass = (_, name) => {
    asked.push(name);
    return file.members.find((each) => each.name === name) ?? null;
  };
  const program = new Program({
    findClass,
    mentioning: () => [file],
    extending: () => file.classes,
    imported: () => false,
  });
  return { program, asked, element: file.elements.at(-1) };
}

function show(binding) {
  if (binding.kind === 'generated')
    return `${binding.role} ${(binding.field ?? binding.component ?? binding.owner).name}`;
  if (binding.kind !== 'members') return binding.kind;
  return binding.members.map(keyOf).join(' | ') + (binding.open ? ' | ?' : '');
}

/** What the last use of the name means. */
function bound(name, body, members) {
  const { program, element } = compile(body, members);
  return show(bind(program, element, element.tokens.lastIndexOf(name)));
}

test.each([
  ['foos.forEach(x -> x.run());', 'Foo'],
  ['foos.stream().filter(x -> x != null).map(x -> x.bar()).forEach(x -> x.run());', 'Bar'],
  ['foos.stream().map(Foo::bar).findFirst().orElseThrow().run();', 'Bar'],
  ['foos.stream().flatMap(x -> Stream.of(x.bar())).collect(Collectors.toList()).get(0).run();', 'Bar'],
  ['foos.sort(Comparator.comparing(x -> { x.run(); return 1; }));', 'Foo'],
  ['Optional.ofNullable(new Sub()).ifPresent(x -> x.run());', 'Sub'],
  ['map.forEach((k, v) -> v.run());', 'Bar'],
  ['for (var e : map.entrySet()) e.getKey().run();', 'Foo'],
  ['for (var x : foos) x.run();', 'Foo'],
  ['for (var x : Colour.values()) x.run();', 'Colour'],
  ['Box<? extends Foo> box = null; box.get().run();', 'Foo'],
  ['new FooBox().value.run();', 'Foo'],
  ['new FooBox().each(x -> x.run());', 'Foo'],
  ['Function<Foo, Consumer<Bar>> f = x -> y -> y.run();', 'Bar'],
  ['var x = foos.isEmpty() ? new Sub() : new Foo(); x.run();', 'Foo'],
  ['make(Bar.class).run();', 'Bar'],
  ['this.<Bar>any().run();', 'Bar'],
  ['List<Foo> all = with(new Sub(), x -> x.run());', 'Foo'],
  ['foos.forEach(Foo::run);', 'Foo'],
  ['new Sub() { void f() { super.run(); } };', 'Sub'],
])('%s runs a %s', (body, owner) => {
  const members = `List<Foo> foos; Map<Foo, Bar> map; <T> T make(Class<T> c) { } <T> T any() { }
    <T> List<T> with(T t, Consumer<T> c) { }`;
  expect(bound('run', body, members)).toBe(`${owner}#run()`);
});

test.each([
  'Alien.all().forEach(x -> x.run());',
  'new Foo() { void run() { } }.run();',
  'class Foo { void run() { } } new Foo().run();',
  'Box<? super Foo> box = null; box.get().run();',
  'Stream.of(new Sub(), Alien.foo()).forEach(x -> x.run());',
  'var x = x.bar(); x.run();',
])('%s is unknown', (body) => {
  expect(bound('run', body)).toBe('unknown');
});

test.each([
  ['f(1)', 'long, Integer, Object', 'long'],
  ["f('c')", 'short, int, double', 'int'],
  ['f(1)', 'Long, Object, int...', 'Object'],
  ['f(Integer.valueOf(1))', 'int, Number', 'Number'],
  ['f(new Sub())', 'Object, Foo, Bar', 'Foo'],
  ['f(null)', 'Object, Foo, int', 'Foo'],
  ['f(new ArrayList<Foo>())', 'Iterable<Foo>, Collection<Foo>, Set<Foo>', 'Collection'],
  ['f(new int[0])', 'Object[], Object', 'Object'],
  ['f(1, 2)', 'int..., long...', 'int[]'],
  ['f("a" + Alien.x())', 'Object, String', 'String'],
  ['f(() -> { })', 'Runnable, Supplier<Foo>, Consumer<Foo>, Foo', 'Runnable'],
  ['f(Alien.x())', 'Foo, Bar', 'Foo | Bar'],
  ['f(new Alien())', 'Foo, Object, String', 'Foo | Object'],
  ['f(new ArrayList<Bar>() { })', 'List<Foo>, Object', 'List | Object'],
])('%s among (%s) takes %s', (call, overloads, expected) => {
  const members = overloads.split(', ').map((type) => `void f(${type} a) { }`);
  expect(bound('f', `${call};`, members.join(' ')).replace(/A#f\((.*?)\)/g, '$1')).toBe(expected);
});

test.each([
  ['f', 'new B().f(1L);', 'class G<T> { void f(T t) { } } class B extends G<Long> { void f(int i) { } }', 'A.G#f(T)'],
  [
    'f',
    'new B().f(1L);',
    'class G<T> { void f(T t) { } } class B extends G<Long> { void f(Long l) { } }',
    'A.B#f(Long)',
  ],
  ['f', 'new B().f(new Sub());', 'class B extends Alien { void f(Foo a) { } }', 'A.B#f(Foo) | ?'],
  ['f', 'new B().f(new Foo());', 'class B extends Alien { void f(Foo a) { } }', 'A.B#f(Foo)'],
  ['f', 'new Alien() { { f(); } };', 'void f() { }', 'A#f() | ?'],
  ['size', 'new ArrayList<Foo>() { { size(); } };', 'int size() { }', 'unknown'],
  ['equals', 'new B().equals("b");', 'class B { boolean equals(B b) { } }', 'unknown'],
  ['f', 'Consumer<Bar> c = this::f;', 'void f(Foo a) { } void f(Bar a) { }', 'A#f(Bar)'],
  ['RED', 'switch (c) { case GREEN, RED -> { } }', 'Colour c; static final int RED = 1;', 'Colour#RED'],
  ['RED', 'switch (c) { case RED: }', 'int c; static final int RED = 1;', 'A#RED'],
  ['RED', 'switch (Alien.c()) { case RED: }', 'static final int RED = 1;', 'A#RED | ?'],
  ['value', 'int value = 0; new FooBox() { { use(value); } };', '', 'Box#value'],
  ['x', 'if (o instanceof Foo x) { } use(x);', 'Bar x;', 'A#x'],
  ['x', 'if (o instanceof Foo x) use(x);', 'Bar x;', 'local'],
])('%s in %s', (name, body, members, expected) => {
  expect(bound(name, body, members)).toBe(expected);
});

test.each([
  ['foo', 'r.foo().run();', 'getter foo'],
  ['run', 'r.foo().run();', 'Foo#run()'],
  ['getFoo', 'd.getFoo();', 'getter foo'],
  ['run', 'd.withOn(true).getFoo().run();', 'Foo#run()'],
  ['isOn', 'd.isOn();', 'getter on'],
  ['setOn', 'd.setOn(true);', 'setter on'],
  ['getOwn', 'd.getOwn();', 'A.D#getOwn()'],
  ['getHidden', 'd.getHidden();', 'unknown'],
  ['foo', 'D.builder().on(true).foo(null);', 'builder foo'],
  ['run', 'D.builder().on(true).build().getFoo().run();', 'Foo#run()'],
  ['run', 'f.bar(null).bar().run();', 'Bar#run()'],
  ['run', 'S.builder().bar(null).n(1).build().bar().run();', 'Bar#run()'],
])('the generated %s in %s', (name, body, expected) => {
  const members = `R r; D d; F f; record R(Foo foo) { }
    @Data @With @Builder static class D { Foo foo; boolean on; int own; int getOwn() { } @Getter(AccessLevel.NONE) int hidden; }
    @Getter @Setter @Accessors(fluent = true) @SuperBuilder static class F { Bar bar; }
    @SuperBuilder static class S extends F { int n; }`;
  expect(bound(name, body, members)).toBe(expected);
});

test('constructors are bound wherever they are called', () => {
  const { program, element } = compile(
    'new B("b"); new B(1) { }; new Foo(); new R(1); new Alien(); IntFunction<B> f = B::new;',
    `class B { B(int i) { this("i"); } B(String s) { } } class C extends B { C() { super(1); } }
     enum E { X(1), Y; E() { } E(int i) { } } record R(int i) { R { } }`,
  );
  const found = element.file.elements.flatMap((each) =>
    descendants(treeOf(each), 'new', 'constructorCall', 'constant', 'methodReference').map((node) =>
      show(bindCall(program, each, node)),
    ),
  );
  expect(found.slice(2)).toEqual([
    'A.B#B(String)',
    'A.B#B(int)',
    'A.E#E(int)',
    'A.E#E()',
    'A.B#B(String)',
    'A.B#B(int)',
    'constructor Foo',
    'A.R#R()',
    'foreign',
    'A.B#B(int)',
  ]);
});

test('choosing among the overloads of a visitor looks for none of their classes', () => {
  const members = Array.from({ length: 300 }, (_, i) => `void visit(Node${i} n) { }`).join(' ');
  const { program, element, asked } = compile('visit(new Sub());', `${members} void visit(Foo f) { }`);
  expect(show(bind(program, element, element.tokens.indexOf('visit')))).toBe('A#visit(Foo)');
  expect(asked.filter((name) => name.startsWith('Node'))).toEqual([]);
});

test.each([
  ["(byte) 1 + 'c'", 'int'],
  ['1 << 2L', 'int'],
  ['b ? 1 : 2.0', 'double'],
  ["b ? 1 : 'c'", null],
  ['b ? null : 1', 'java.lang.Integer'],
  ['"s".toCharArray().length', 'int'],
  ['new Box<Foo>().get()', 'p.Foo'],
  ['Objects.requireNonNull("s")', null],
  ['switch (1) { case 1 -> "a"; default -> { yield "b"; } }', 'java.lang.String'],
])('the type of %s is %s', (text, expected) => {
  const { program, element } = compile(`use(${text});`, 'boolean b;');
  expect(typeOf(program, element, descendants(treeOf(element), 'call')[0].arguments[0])?.name ?? null).toBe(expected);
});

test('a very long chain of calls is unknown, and overflows no stack', () => {
  expect(bound('run', `me()${'.me()'.repeat(500)}.run();`, 'A me() { } void run() { }')).toBe('unknown');
});
