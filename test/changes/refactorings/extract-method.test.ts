import { expect, test } from 'vitest';
import { analyseCase } from '../purity/cases.ts';
import { found } from './found.ts';

const WHOLE = 'void run(Job job) { prepare(); job.lock(owner); job.start(now()); report(job); }';
const SPLIT = `void run(Job job) { prepare(); begin(job); report(job); }
  void begin(Job task) { task.lock(owner); task.start(now()); }`;

test('statements extracted, and inlined', () => {
  expect(found(WHOLE, SPLIT)).toContain('Extract Method run>begin');
  expect(found(SPLIT, WHOLE)).toEqual(['Inline Method begin>run']);
});

test('an expression extracted', () => {
  const before = 'void f(int a) { if (a > low && a < high) go(); }';
  const after = 'void f(int a) { if (fits(a)) go(); } boolean fits(int n) { return n > low && n < high; }';
  expect(found(before, after)).toEqual(['Extract Method f>fits', 'Rename Parameter a>n']);
});

test('a helper in another class', () => {
  const before = { 'A.java': `class A { ${WHOLE} }` };
  const after = {
    'A.java': 'class A { void run(Job job) { prepare(); Jobs.begin(job); report(job); } }',
    'Jobs.java': 'class Jobs { static void begin(Job job) { job.lock(owner); job.start(now()); } }',
  };
  expect(found(before, after)).toEqual(['Extract And Move Method run>begin']);
  expect(found(after, before)).toEqual(['Move And Inline Method begin>run']);
});

test('a new method with new code is not extracted', () => {
  const after = 'void run(Job job) { prepare(); begin(job); report(job); } void begin(Job job) { queue.add(job.id); }';
  expect(found(WHOLE, after)).toEqual([]);
});

test('an expression of nothing but variables', () => {
  const before = 'void f(int a, int b) { if (a > b) go(); }';
  const after = 'void f(int a, int b) { if (over(a, b)) go(); } boolean over(int a, int b) { return a > b; }';
  expect(found(before, after)).toEqual(['Extract Method f>over']);
});

test.each([
  ['Cart cart = load();', ['Extract And Move Method f>total']],
  ['var cart = new Cart();', ['Extract And Move Method f>total']],
  ['Basket cart = load();', []],
])('the call goes to the class that its receiver is declared with: %s', (declaration, expected) => {
  const version = (value: string, members: string) => ({
    'A.java': `class A { Cart other; void f() { ${declaration} pay(${value}); } }`,
    'Basket.java': 'class Basket { }',
    'Cart.java': `class Cart { ${members} }`,
  });
  const after = version('cart.total()', 'int total() { return net + tax; }');
  expect(found(version('cart.net + cart.tax', ''), after)).toEqual(expected);
});

test('a call of a method that the class already had is not one of a new namesake', () => {
  const version = (body: string, members: string) => ({
    'A.java': `class A { B b; void f() { ${body} } void clearAll() { } }`,
    'B.java': `class B { ${members} }`,
  });
  expect(found(version('keys.clear();', ''), version('clearAll();', 'void clearAll() { keys.clear(); }'))).toEqual([]);
});

test.each([
  ['items().add(x);', ['Extract And Move Method f>put']],
  ['items().remove(x); log(x);', []],
])('a short name on an unknown receiver needs the very same code: %s', (helper, expected) => {
  const version = (body: string, members: string) => ({
    'A.java': `class A { void f(X x) { ${body} } }`,
    'P.java': `class P { ${members} }`,
  });
  const after = version('get().put(x);', `void put(X x) { ${helper} }`);
  expect(found(version('get().items().add(x);', ''), after)).toEqual(expected);
});

test('a shared helper renames its parameter once', () => {
  const version = (body: string) => `void f(Job job) { ${body} a(); } void g(Job job) { ${body} b(); }`;
  const after = `${version('begin(job);')} void begin(Job task) { task.lock(owner); task.start(now()); }`;
  expect(found(version('job.lock(owner); job.start(now());'), after)).toEqual([
    'Extract Method f>begin',
    'Extract Method g>begin',
    'Rename Parameter job>task',
  ]);
});

test('a method of which one statement is left was deleted, not inlined', () => {
  const before = `void f() { a(); old(); }
    void old() { open(path); read(buffer, 10); parse(buffer); check(sum); store(rows); index(rows); close(path); }`;
  expect(found(before, 'void f() { a(); close(path); }')).toEqual([]);
});

test("a write that went into another class's setter moved, while a read through its getter did not", () => {
  const version = (body: string, members: string) => ({
    'A.java': `class A { void f(Parcel parcel) { ${body} } }`,
    'Parcel.java': `class Parcel { int weight; ${members} }`,
  });
  const written = version('parcel.setWeight(scale.read());', 'void setWeight(int weight) { this.weight = weight; }');
  expect(found(version('parcel.weight = scale.read();', ''), written)).toContain('Extract And Move Method f>setWeight');
  const read = version('show(parcel.getWeight());', 'int getWeight() { return weight; }');
  expect(found(version('show(parcel.weight);', ''), read)).toEqual(['Encapsulate Attribute weight>weight']);
});

test('a helper that is called in place of a variable, and adds a case to its value', () => {
  const before = 'void f() { Route route = planner.shortest(Mode.ROAD).build(); driver.follow(truck, route); }';
  const after = `void f() { driver.follow(truck, plan()); }
    Route plan() { return settings.region().isIsland() ? ferries.next(port, false) : planner.shortest(Mode.ROAD).build(); }`;
  expect(found(before, after)).toEqual(['Extract Method f>plan']);
});

test('a helper with a variable number of arguments, given none', () => {
  const before = 'void f() { Info info = reader.read(Shop.class.getDeclaredMethod("open")); }';
  const after = `void f() { Info info = describe(Shop.class, "open"); }
    Info describe(Class<?> type, String name, Class<?>... kinds) { return reader.describe(type, type.getMethod(name, kinds)); }`;
  expect(found(before, after)).toEqual(['Extract Method f>describe']);
});

test('a new namesake of a method that the host always called is no helper', () => {
  const version = (value: string) => `class A { Object f() { return ${value}; } }`;
  const after = {
    'A.java': version('finder().lookUp(key)'),
    'Plain.java': 'class Plain { Object lookUp(Object key) { return Keys.normal(key); } }',
  };
  expect(found({ 'A.java': version('Finders.standard().lookUp(Keys.normal(key))') }, after)).toEqual([]);
});

test.each([
  ['audit.record(job.id, owner);', ['Extract Method run>begin', 'Extract Method run>note']],
  ['audit.record(job.name, clock.now(), level);', ['Extract Method run>begin']],
])("a helper's helper needs a statement of the host unchanged: %s", (statement, expected) => {
  const before = 'void run(Job job) { job.lock(owner); job.start(); audit.record(job.id, owner); done(); }';
  const after = `void run(Job job) { begin(job); done(); }
    void begin(Job job) { job.lock(owner); job.start(); note(job); } void note(Job job) { ${statement} }`;
  expect(found(before, after)).toEqual(expected);
});

test.each([
  ['=', true],
  ['+=', false],
])('a setter in place of `%s` on a field that became private is pure: %s', async (operator, pure) => {
  const { refactorings } = await analyseCase(
    `class A { «→private »int size; «→void setSize(int size) { this.size = size; } »} --- B.java class B { void f(A a) { a.«size ${operator} 7→setSize(7)»; } }`,
  );
  expect(refactorings).toContainEqual(expect.objectContaining({ type: 'Extract And Move Method', pure }));
});
