import { expect, test } from 'vitest';
import { application } from '../exposure/support.ts';
import { analyseCase, cases } from './cases.ts';

const GETTER = 'public int getTotal() { return total; }';

function pulledUp({ method = GETTER, parent = 'abstract', inherited = '', use = '', more = '' }) {
  return `class A { String f(ObjectMapper m) throws Exception { ${use} return m.writeValueAsString(new Account()); } }
    --- Entry.java public ${parent} class Entry { int total; ${inherited} «→${method}» }
    --- Account.java public class Account extends Entry { «${method}→» } ${more}`;
}

cases(
  'pulling up a method of an object that a mapper reads',
  application({
    pure: {
      'every object has it as before': pulledUp({}),
      'a private setter becomes protected': pulledUp({ method: 'private void setTotal(int v) { total = v; }' }).replace(
        '«→private',
        '«→protected',
      ),
      'it passes no other getter': pulledUp({ method: 'public int getRank() { return 4; }' }),
    },
    impure: {
      'it becomes public': pulledUp({}).replace('«public', '«private'),
      'the superclass has objects': pulledUp({ parent: '' }),
      'another subclass gains it': pulledUp({ more: '--- Loan.java public class Loan extends Entry { }' }),
      'an anonymous subclass gains it': pulledUp({ use: 'm.writeValueAsString(new Entry() { });' }),
      'a local subclass gains it': pulledUp({ use: 'class Loan extends Entry { } m.writeValueAsString(new Loan());' }),
      'the mapper is given the superclass': pulledUp({ use: 'm.addMixIn(Entry.class, A.class);' }),
      'JAXB pairs accessors class by class': pulledUp({ use: 'javax.xml.bind.JAXB.marshal(new Account(), "a");' }),
      'its key leaves another behind': pulledUp({ method: 'public int getRank() { return 4; }' }).replace(
        'extends Entry {',
        'extends Entry { public int getAge() { return 7; }',
      ),
      'its key comes to follow another': pulledUp({
        method: 'public int getRank() { return 4; }',
        inherited: 'public int getAge() { return 7; }',
      }),
    },
  }),
);

const loaded = (user) => `class Top { «→static int one() { return 1; }» }
  class Low extends Top { static { System.out.println(); } «static int one() { return 1; }→» int own() { return one(); } }
  class User { int f() { return ${user}; } }`;

cases('pulling up a static method of a class that acts when it is initialised', {
  pure: { 'only the class calls it': loaded('new Low().own()') },
  impure: { 'a call from outside initialised the class': loaded('Low.one()') },
});

const helper = (head, access, more = '') =>
  `import lib.*; ${head} { void f() { «g(1); g(2);→part();» } void g(int x) { } «→${access} void part() { g(1); g(2); }» } ${more}`;

cases('a helper that could override', {
  pure: {
    "protected, under a library's interface": helper('class A implements Listener', 'protected'),
  },
  impure: {
    "public, under a library's interface": helper('class A implements Listener', 'public'),
    "protected, under a library's class": helper('class A extends B', 'protected', 'class B extends Widget { }'),
  },
});

test('a helper is proven when its interface comes to declare it', async () => {
  const { refactorings } = await analyseCase(
    helper('class A implements I', 'public', 'interface I { «→void part();» }'),
  );
  expect(refactorings).toMatchObject([{ type: 'Extract Method', pure: true }]);
});

const DEFAULT = 'interface Top { default Object label() { return "top"; } }';
const between = (sibling, top = 'interface Top { Object label(); }') => `${top}
  abstract class Middle implements Top { «→public Object label() { return "low"; }» }
  class Low extends Middle { «public Object label() { return "low"; }→» }
  class Sibling extends Middle { ${sibling} } class User { Object f(Middle m) { return m.label(); } }`;

cases('a call that is bound to another declaration of its method', {
  pure: { 'every class runs the same override': between('public Object label() { return "own"; }') },
  impure: {
    'a class inherits the other': between('', DEFAULT),
    'it is a call on super': between('public Object label() { return super.label(); }', DEFAULT),
  },
});

const overloaded = (type) => `class A { void take(String s) { } void take(Object o) { } void end() { }
  void f() { «take(null); end();→part(null);» } «→private void part(${type} v) { take(v); end(); }» }`;
const delegate = (value) => `class A { B b; int f() { return «${value.replaceAll('#', 'b.')}→b.part()»; } }
  class B { int n; int next() { return n++; } «→int part() { return ${value.replaceAll('#', '')}; }» }`;

cases('what an extracted method is given', {
  pure: {
    'a null that picks the same overload': overloaded('String'),
    'the object itself': `class A { void g() { } void h() { } void f() { «g(); h();→B.part(this);» } }
      class B { «→static void part(A a) { a.g(); a.h(); }» }`,
    'a receiver that may change, used once': delegate('#next() * 2 + 1'),
  },
  impure: {
    'a null that picks another overload': overloaded('Object'),
    'a receiver that may change, used twice': delegate('#next() * 2 + #n'),
    "an inner object, for its outer one's private method": `class A { int n; private void g() { n++; }
      class In extends A { void f() { «g(); g();→part(this);» } } «→static void part(A a) { a.g(); a.g(); }» }`,
  },
});

test('fields that are pulled up in two like files are not said to mean something else', async () => {
  const file = (name) => `--- ${name}.java class ${name} { «→static class Both { byte[] body; }»
    static class One «→extends Both» { «byte[] body;→» int one() { return body.length; } }
    static class Two «→extends Both» { «byte[] body;→» int two() { return body[0]; } } }`;
  expect((await analyseCase(`${file('A')} ${file('B')}`)).hiddenEdits).toEqual([]);
});

const setter = (value, more = '') => `class A { void f(B b, int v) { «b.size = v→b.setSize(${value})»; } }
  --- B.java class B { int size; «→void setSize(int size) { this.size = size; }» } ${more}`;

cases('a setter for a field that others can still reach', {
  pure: { 'it stands for the assignment': setter('v') },
  impure: {
    'it is given another value': setter('v + 1'),
    'a subclass had a method of its name': setter('v', 'class C extends B { void setSize(int size) { } }'),
    'nothing calls it': 'class B { int size; «→void setSize(int size) { this.size = size; }» }',
  },
});

test.each([
  ['v', true],
  ['v + 1', false],
])('an assignment that becomes a setter given %s is a pure extraction: %s', async (value, pure) => {
  const { refactorings } = await analyseCase(setter(value));
  expect(refactorings.some((each) => each.type === 'Extract And Move Method' && each.pure)).toBe(pure);
});
