import { describe, expect, test } from 'vitest';
import { project, select } from './select.ts';

const POOL = 'class Pool { static int size() { return 200; } }';
const CALL = '{ Pool.size(); }';

async function named(tests: string[], others = {}, options = {}) {
  return (await select({ ...project([POOL], tests), ...others }, '200', '201', options)).names.sort();
}

describe('test classes', () => {
  test.each([
    ['JUnit 3', [`class A extends junit.framework.TestCase { public void testIt() ${CALL} }`], ['A']],
    [
      'a JUnit 3 fixture',
      [`class A extends TestCase { protected void setUp() ${CALL} public void testIt() {} }`],
      ['A'],
    ],
    ['JUnit 4', [`class A { @org.junit.Test public void it() ${CALL} }`], ['A']],
    ['a JUnit 5 fixture', [`class A { @BeforeEach void start() ${CALL} @RepeatedTest(2) void it() {} }`], ['A']],
    [
      'a factory of arguments',
      [`class A { static Object rows() ${CALL} @ParameterizedTest @MethodSource("rows") void it(int n) {} }`],
      ['A'],
    ],
    ['a composed annotation', ['@Test @interface Fast {}', `class A { @Fast void it() ${CALL} }`], ['A']],
    ['TestNG on a class', [`@Test class A { public void it() ${CALL} }`], ['A']],
    [
      'a TestNG data provider',
      [`class A { @DataProvider Object rows() ${CALL} @Test(dataProvider = "rows") void it() {} }`],
      ['A'],
    ],
    [
      'inherited tests',
      [`abstract class Base { @Test void it() ${CALL} }`, 'class A extends Base {}', 'class B extends Base {}'],
      ['A', 'B'],
    ],
    [
      "an interface's tests",
      [`interface Contract { @Test default void it() ${CALL} }`, 'class A implements Contract {}'],
      ['A'],
    ],
    [
      'an overridden test',
      [
        `abstract class Base { @Test void it() ${CALL} }`,
        'class A extends Base {}',
        'class B extends Base { @Test void it() {} }',
      ],
      ['A'],
    ],
    [
      "one subclass's hook",
      [
        'abstract class Base { abstract void hook(); @Test void it() { hook(); } }',
        `class A extends Base { void hook() ${CALL} }`,
        'class B extends Base { void hook() {} }',
      ],
      ['A'],
    ],
    [
      'a base class without tests',
      [
        `class BaseTest extends TestCase { protected void setUp() ${CALL} }`,
        'class A extends BaseTest { public void testIt() {} }',
      ],
      ['A'],
    ],
    [
      "a base class's helper",
      [
        `class BaseTest { void help() ${CALL} }`,
        'class A extends BaseTest { @Test void it() { help(); } }',
        'class B extends BaseTest { @Test void it() {} }',
      ],
      ['A'],
    ],
    ['nested tests', [`class A { @Nested class When { @Nested class Then { @Test void it() ${CALL} } } }`], ['A']],
    ['a static nested class', [`class A { static class B { @Test void it() ${CALL} } }`], ['A$B']],
    [
      'an enclosed class',
      [`@RunWith(Enclosed.class) class A { public static class B { @Test public void it() ${CALL} } }`],
      ['A'],
    ],
    [
      'disabled tests',
      [
        `@Disabled class A { @Test void it() ${CALL} }`,
        `class B { @Ignore @Test void it() ${CALL} @Test void other() {} }`,
      ],
      [],
    ],
    ['a helper that no test calls', [`class A { void unused() ${CALL} @Test void it() {} }`], []],
  ])('%s', async (_, tests, expected) => {
    expect(await named(tests)).toEqual(expected);
  });

  test('in Kotlin and Groovy are found by their words', async () => {
    const others = {
      'src/test/kotlin/app/KeptTest.kt': 'package app\nclass KeptTest { @Test fun it() { Pool.size() } }',
      'src/test/groovy/app/PoolSpec.groovy': 'package app\nclass PoolSpec { def "it"() { Pool.size() } }',
      'src/test/groovy/app/IdleSpec.groovy': 'package app\nclass IdleSpec { def "it"() { [].size() } }',
    };
    expect(await named([], others)).toEqual(['KeptTest', 'PoolSpec']);
  });

  test('follow the settings', async () => {
    const others = { 'checks/app/B.java': `package app; class B { @Test void it() ${CALL} }` };
    const config = { ignore: ['src/test/**'], tests: ['checks/**'] };
    expect(await named([`class A { @Test void it() ${CALL} }`], others, { config })).toEqual(['B']);
  });
});

describe('Spring', () => {
  const request = (name, annotation, call) =>
    `${annotation} class ${name} { @Test void it() { mvc.perform(${call}); } }`;
  const files = project(
    [
      '@SpringBootApplication class Shop {}',
      `@RestController @RequestMapping("/owners") class Owners {
        @GetMapping("/{id}") int show() { return 100; }
        @PostMapping(value = "/{id}", produces = "application/json") int save() { return 0; }
        @GetMapping("/all/export") int export() { return 500; }
      }`,
      '@RestController class Vets { @GetMapping("/vets") int list() { return 0; } }',
      '@Entity class Owner {\n@Column(length = 200)\nString name; }',
      '@Service class Mailer { Mailer() { work(300); } }',
      '@ControllerAdvice class Errors { @ExceptionHandler int handle() { return 400; } }',
    ],
    [
      request('ByIdTest', '@SpringBootTest', 'get("/owners/" + id)'),
      request('PostTest', '@WebMvcTest(Owners.class)', 'post("/owners/{id}", 1)'),
      request('ShowTest', '@WebMvcTest(Owners.class)', 'get("/owners/1?full=true")'),
      request('VetsTest', '@WebMvcTest(Vets.class)', 'get("/vets")'),
      request('WebTest', '@WebMvcTest', 'get("/")'),
      '@DataJpaTest class DataTest { @Test void it() {} }',
    ],
  );

  test('tests that request a route come before those that only load its controller', async () => {
    const { names, tests } = await select(files, '100', '101');
    expect([names.slice(0, 2).sort(), names.slice(2).sort()]).toEqual([
      ['ByIdTest', 'ShowTest'],
      ['PostTest', 'WebTest'],
    ]);
    expect(tests[0].via.map(({ relation }) => relation)).toEqual(['request', null]);
  });

  test('a route that no test requests is unreached, unless a test may put its path together', async () => {
    expect(await select(files, '500', '1')).toMatchObject({ names: [], unreached: [{ name: 'Owners.export()' }] });
    const pieced = project([], [request('PiecedTest', '@WebMvcTest(Owners.class)', 'get(ALL + "/export")')]);
    expect(await select({ ...files, ...pieced }, '500', '1')).toMatchObject({
      names: expect.arrayContaining(['PiecedTest']),
      unreached: [],
    });
  });

  test.each([
    ['an entity', '200', ['ByIdTest', 'DataTest']],
    ['a service', '300', ['ByIdTest']],
    ['advice', '400', ['ByIdTest', 'PostTest', 'ShowTest', 'VetsTest', 'WebTest']],
  ])('%s is in the contexts that load it', async (_, text, expected) => {
    expect((await select(files, text, '1')).names.sort()).toEqual(expected);
  });
});
