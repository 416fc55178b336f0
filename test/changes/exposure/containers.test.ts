import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const handler = (parameter) =>
  `@RestController class A { @GetMapping("/{id}") String f(${parameter} «id→key») { return "" + «id→key»; } }`;
const aspect = (pointcut) =>
  `--- Audit.java @Aspect class Audit { @Around("${pointcut}") Object f() { return null; } }`;

cases(
  'names that a container reads',
  application({
    pure: {
      'a private field of a service': '@Service class A { private int «n→count»; int f() { return ++«n→count»; } }',
      'a method of a service': '@Service class A { public int «one→unit»() { return 1; } }',
      'a parameter with an explicit name': handler('@PathVariable("id") long'),
      'a parameter with a name among its values': handler('@RequestParam(name = "id", required = false) Long'),
      "a request's body": handler('@RequestBody String'),
      "a handler's context": handler('Model'),
      'a JAX-RS parameter': 'class A { @GET String f(@PathParam("id") String «id→key») { return «id→key»; } }',
      'a qualified dependency':
        '@Service class A { Object o; A(@Qualifier("live") Object «db→source») { o = «db→source»; } }',
      'a handler': '@RestController class A { @GetMapping("/") String «f→home»() { return "a"; } }',
      'a parameter that no expression names':
        'class A { @Cacheable(key = "#p0") public int f(int «n→count») { return «n→count»; } }',
      'different annotations swapped': '«@Service →»@Transactional «→@Service »class A { }',
    },
    impure: {
      'a path variable': handler('@PathVariable long'),
      'a request parameter with other values': handler('@RequestParam(required = false) Long'),
      'a request parameter without annotation': handler('String'),
      'a handler in a generated description':
        '@RestController class A { @GetMapping("/") String «f→home»() { return "a"; } } --- pom.xml <artifactId>springdoc-openapi</artifactId>',
      'an injected field': 'class A { @Autowired Object «live→source»; Object get() { return «live→source»; } }',
      "a constructor's parameter":
        '@ApplicationScoped class A { Object o; A(Object «live→source») { o = «live→source»; } }',
      "a field that becomes Lombok's parameter":
        '@Service @RequiredArgsConstructor class A { private final Object «live→source»; Object get() { return «live→source»; } }',
      'a parameter in an expression':
        'class A { @Cacheable(key = "#n") public int f(int «n→count») { return «n→count»; } }',
      'a derived query':
        'interface A extends JpaRepository<Object, Long> { int «countByFirst→countByLast»(String s); } --- U.java class U { int f(A a) { return a.«countByFirst→countByLast»(null); } }',
      "a query's parameter": 'interface A extends JpaRepository<Object, Long> { int count(String «first→last»); }',
      'a fragment':
        '--- «FindImpl→Finder».java class «FindImpl→Finder» implements Find { public int f() { return 1; } } --- Find.java interface Find { int f(); } --- R.java interface R extends JpaRepository<Object, Long>, Find { }',
      'a class that is named after the repository, and implements nothing':
        '--- «PetsImpl→Finder».java class «PetsImpl→Finder» { public int f() { return 1; } } --- Pets.java interface Pets extends JpaRepository<Object, Long> { int f(); }',
      'an inferred destroy method':
        'class A { public void «close→stop»() { System.gc(); } } --- C.java @Configuration class C { @Bean A a() { return new A(); } }',
      'beans swapped':
        '@Configuration class A { «@Bean Object a() { return 1; } →»@Bean Object b() { return 2; } «→@Bean Object a() { return 1; } »}',
      'repeats of an annotation swapped':
        '«@PropertySource("a") →»@PropertySource("b") «→@PropertySource("a") »class A { }',
      'unknown annotations swapped': '«@Magic →»@Remote «→@Magic »class A { }',
    },
  }),
);

const CACHED = '@Cacheable("r") public int rate(int c) { return c; }';

cases(
  'proxies',
  application({
    pure: {
      'a private method turns static': `class A { ${CACHED} private «→static »int one() { return 1; } }`,
      'a method of a plain service turns final': '@Service class A { public «→final »int one() { return 1; } }',
      'a private helper is extracted': `class A { ${CACHED} int f(int c) { return «rate(c) * 31 + rate(c + 1)→sum(c)» - 1; } «→private int sum(int c) { return rate(c) * 31 + rate(c + 1); } »}`,
      'both names fit the pointcut': `@Service class A { public void «saveOne→saveOrder»() { System.gc(); } } ${aspect('execution(* save*(..))')}`,
    },
    impure: {
      'a method beside an advised one turns final': `class A { ${CACHED} public «→final »int one() { return 1; } }`,
      'a method of an advised class is narrowed': '@Transactional class A { «public →»int one() { return 1; } }',
      'an advised class turns final': `«→final »class A { ${CACHED} }`,
      'a service under an aspect has a final method': `@Service class A { public «→final »int one() { return 1; } } ${aspect('within(app..*)')}`,
      'a method leaves a pointcut': `class A { public void «saveOne→store»() { System.gc(); } } ${aspect('execution(* save*(..))')}`,
      'a method leaves a pointcut in XML':
        'class A { public void «saveOne→store»() { System.gc(); } } --- tx.xml <tx:method name="save*"/> <aop:pointcut/>',
      'an advised method no longer throws': '@Transactional class A { public void f() «throws IOException →»{ } }',
      'calls come to be on this': `class A { ${CACHED} «→public int sum(int c) { return rate(c) * 31 + rate(c + 1); } »} --- U.java class U { int f(A a, int c) { return «a.rate(c) * 31 + a.rate(c + 1)→a.sum(c)» - 1; } }`,
      'a method is pulled up out of an advised class':
        '@Transactional class A extends B { «public int one() { return 1; } →»} --- B.java class B { «→public int one() { return 1; } »}',
    },
  }),
);
