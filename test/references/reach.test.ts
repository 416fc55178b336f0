import { describe, expect, test } from 'vitest';
import { project, select } from './select.ts';

const POOL = `public class Pool {
  private int size = 100;
  public int borrow() { return check() + 1; }
  private int check() { return 200; }
  public int evict() { return 300; }
  public int limit() { return size; }
}`;
const calling = (name, code) => `class ${name} { @Test void works() { ${code}; } }`;

describe('the tests that reach a change', () => {
  const files = project(
    [
      POOL,
      'class Worker { int run(Pool pool) { return pool.borrow(); } }',
      'class Library { int borrow() { return 0; } int evict() { return 0; } }',
    ],
    [
      calling('AWorkerTest', 'new Worker().run(null)'),
      calling('PoolTest', 'new Pool().borrow()'),
      calling('LimitTest', 'new Pool().limit()'),
      calling('LibraryTest', 'Pool unused = null; new Library().borrow(); new Library().evict()'),
    ],
  );

  test('are those that call it at any depth, the nearest first, each with its way', async () => {
    const { names, tests, unreached } = await select(files, '200', '201');
    expect(names).toEqual(['PoolTest', 'AWorkerTest']);
    expect(tests[1].via.map(({ name }) => name)).toEqual([
      'AWorkerTest.works',
      'Worker.run',
      'Pool.borrow',
      'Pool.check',
    ]);
    expect(tests[1].via.every(({ resolved }) => resolved)).toBe(true);
    expect(unreached).toEqual([]);
  });

  test("do not call unreached what runs through the JDK's interfaces", async () => {
    const files = {
      'src/main/java/app/Rows.java':
        'package app; class Rows implements java.sql.ResultSet { @Override public int getRow() { return count(); } int count() { return 200; } }',
      'src/test/java/app/RowsTest.java':
        'package app; class RowsTest { @Test void reads() { open("jdbc:app").getRow(); } }',
    };
    expect((await select(files, '200', '201')).unreached).toEqual([]);
  });

  test('leave a method unreached although a namesake is tested', async () => {
    expect(await select(files, '300', '301')).toMatchObject({
      names: [],
      unreached: [{ name: 'Pool.evict()', path: 'src/main/java/app/Pool.java', line: 6 }],
    });
  });

  test("include a changed field's readers", async () => {
    const { via } = (await select(files, '100', '101')).tests.find(({ name }) => name === 'app.LimitTest');
    expect(via.map(({ name }) => name)).toEqual(['LimitTest.works', 'Pool.limit', 'Pool.size']);
  });

  test('are none for a pure change', async () => {
    expect(await select(files, 'check()', 'verify()')).toMatchObject({ names: [], unreached: [] });
  });

  test('start with a test that was edited', async () => {
    const both = { ...files, ...project([], [calling('OtherTest', 'assertEquals(200, 1)')]) };
    expect((await select(both, '200', '201')).names).toEqual(['OtherTest', 'PoolTest', 'AWorkerTest']);
  });

  test('put one that mocks the changed class last', async () => {
    const mocking = 'class PoolUserTest { @Mock Pool pool; @Test void works() { when(pool.borrow()); } }';
    const { names } = await select({ ...files, ...project([], [mocking]) }, '200', '201');
    expect(names).toEqual(['PoolTest', 'AWorkerTest', 'PoolUserTest']);
  });

  test('follow an interface, and prefer the test that creates the changed class', async () => {
    const shapes = project(
      [
        'interface Shape { int area(); }',
        'class Square implements Shape { public int area() { return 200; } }',
        'class Circle implements Shape { public int area() { return 3; } }',
        'class Shapes { static Shape one() { return new Square(); } static Shape two() { return new Circle(); } }',
      ],
      [
        calling('ATest', 'Shapes.two().area()'),
        calling('BTest', 'Shapes.one().area()'),
        calling('CircleTest', 'new Circle().area()'),
      ],
    );
    expect((await select(shapes, '200', '201')).names).toEqual(['BTest', 'ATest']);
  });

  test.each([
    ['a constructor', 'class A { A() { work(200); } }', 'new A()'],
    ['an inherited constructor', 'class A { A() { work(200); } } class B extends A {}', 'new B()'],
    ["Lombok's getter", 'import lombok.Data;\n@Data class A { private static int size = 200; }', 'A.getSize()'],
    ["a class in another's file", 'class A {} class B { static int run() { return 200; } }', 'B.run()'],
    ["an object of a class in another's file", 'class A {} class B { int run() { return 200; } }', 'new B().run()'],
    ['a static initialiser', 'class A { static { work(200); } static void run() {} }', 'A.run()'],
    ['a constant', 'class A { static final int LIMIT = 200; static int run() { return LIMIT; } }', 'A.run()'],
    ['an enum', 'enum A { ONE(1); A(int n) { work(200); } }', 'use(A.ONE)'],
    ['a method reference', 'class A { static int run() { return 200; } }', 'use(A::run)'],
    [
      'a lambda',
      'class A { int run() { return 200; } static java.util.List<A> all() { return null; } }',
      'A.all().forEach(a -> a.run())',
    ],
    ['a method that a library calls', 'class A { public int hashCode() { return 200; } }', 'set.add(new A())'],
    [
      'an implementation for a library',
      'class A implements Runnable { public void run() { work(200); } }',
      'new Thread(new A())',
    ],
    ['a changed annotation', 'class A {\n@Timeout(200)\nvoid run() {} }', 'proxy(A.class)'],
    ['a changed class header', '@Timeout(200)\nclass A {\nstatic void run() {} }', 'A.run()'],
    ['a changed import', 'import v200.Clock;\nclass A { static Object run() { return Clock.now(); } }', 'A.run()'],
  ])('go through %s', async (_, source, call) => {
    const { names, unreached } = await select(
      project([source], [calling('OneTest', call), calling('IdleTest', '')]),
      '200',
      '201',
    );
    expect({ names, unreached }).toEqual({ names: ['OneTest'], unreached: [] });
  });

  test('include the users of a class that lost an override', async () => {
    const override = 'int run() { return 2; }';
    const classes = project(
      ['class A { int run() { return 1; } }', `class B extends A {\n${override}\n}`],
      [calling('OneTest', 'new B().run()')],
    );
    expect((await select(classes, override, '')).names).toEqual(['OneTest']);
  });

  test('include those that name a changed resource, and say that others may depend on it', async () => {
    const path = 'src/main/resources/limits.properties';
    const withResource = {
      ...project([], [calling('OneTest', 'load("/limits.properties")'), calling('IdleTest', '')]),
      [path]: 'a=200',
    };
    expect(await select(withResource, '200', '201')).toMatchObject({ names: ['OneTest'], notAnalysed: [path] });
  });

  test('go on by names where the binder stops', async () => {
    const chain = Array.from(
      { length: 700 },
      (_, at) => `class C${at + 1} { static int run() { return C${at}.run(); } }`,
    );
    const deep = project(
      ['class C0 { static int run() { return 9999; } }', ...chain],
      [calling('DeepTest', 'C700.run()')],
    );
    const [{ via }] = (await select(deep, '9999', '1')).tests;
    expect([via.length, via[0].resolved, via.at(-2).resolved]).toEqual([702, false, true]);
  });
});
