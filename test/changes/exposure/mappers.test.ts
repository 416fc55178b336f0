import { expect, test } from 'vitest';
import { analyseCase, cases } from '../purity/cases.ts';
import { categories } from '../support.ts';
import { application } from './support.ts';

const GETTER = 'public class A { private int n; public int «getSeats→getPlaces»() { return n; } }';
const FIELD = 'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } }';
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;
const writes = (statements) => using(`void f() throws Exception { ${statements} }`);

cases(
  'an object that may reach a mapper',
  application({
    pure: {
      'it is only called': `${GETTER} ${writes('json.writeValueAsString(new A().«getSeats→getPlaces»());')}`,
      'another class is written': `${FIELD} ${writes('A a = new A(); a.twice(); json.writeValueAsString(new U());')}`,
      'it is kept in a list': `${FIELD} ${writes('List<A> all = new ArrayList<>(); all.add(new A()); json.writeValueAsString(all.size());')}`,
      'it is logged': `${FIELD} ${using('Logger log; void f(A a) { log.info("{}", a); }')}`,
      'a stream turns it into a number': `${FIELD} ${using('String f(List<A> all) throws Exception { return json.writeValueAsString(all.stream().map(a -> a.twice()).toList()); }')}`,
      'a service that a controller holds': `@Service ${FIELD} --- C.java @RestController class C { private final A a; C(A a) { this.a = a; } @GetMapping("/") int f() { return a.twice(); } }`,
      'a bean that a method declares': `${FIELD} --- C.java @Configuration class C { @Bean A a() { return new A(); } }`,
      'a method that is no property': `public class A { public int «twice→doubled»(int n) { return 2 * n; } } ${writes('json.writeValueAsString(new A());')}`,
      'a private getter is extracted': `public class A { int n; int f() { return «n * 31 + 7→getMixed()» - 1; } «→private int getMixed() { return n * 31 + 7; } »} ${writes('json.writeValueAsString(new A());')}`,
      "an entity's private helper": '@Entity class A { @Id long id; private int «one→unit»() { return 1; } }',
    },
    impure: {
      directly: `${GETTER} ${writes('json.writeValueAsString(new A());')}`,
      'as a class': `${FIELD} ${writes('new Gson().fromJson("{}", A.class);')}`,
      'through a variable of another type': `${GETTER} ${writes('Object o = new A(); json.writeValueAsString(o);')}`,
      'through a map': `${GETTER} ${writes('Map<String, Object> m = new HashMap<>(); m.put("a", new A()); json.writeValueAsString(m);')}`,
      'through a wrapper of the mapper': `${GETTER} ${using('String text(Object o) throws Exception { return json.writeValueAsString(o); }')} --- V.java class V { void f(U u) throws Exception { u.text(new A()); } }`,
      'through an interface': `${GETTER} --- S.java interface S { void send(Object o); } --- T.java class T implements S { public void send(Object o) { new Gson().toJson(o); } } --- V.java class V { void f(S s) { s.send(new A()); } }`,
      'from a method, in code that never names the class': `${GETTER} --- S.java class S { A find() { return new A(); } } ${using('void f(S s) throws Exception { var found = s.find(); json.writeValueAsString(found); }')}`,
      'in a lambda': `${FIELD} ${using('void f(List<A> all) { all.forEach(a -> new Gson().toJson(a)); }')}`,
      'by a method reference': `${FIELD} ${using('void f(List<A> all, Gson gson) { all.stream().map(gson::toJson).toList(); }')}`,
      'inside another object': `${GETTER} --- H.java class H { public List<A> all; } ${writes('json.writeValueAsString(new H());')}`,
      'inside a record': `${GETTER} --- H.java record H(A a) { } --- C.java @RestController class C { @GetMapping("/") H f() { return null; } }`,
      'inside a generic envelope': `${GETTER} --- H.java class H<T> { public T data; H(T data) { this.data = data; } } --- C.java @RestController class C { @GetMapping("/") Object f() { return new H<>(new A()); } }`,
      'as a subclass': `${FIELD} --- B.java class B extends A { } ${writes('new Gson().toJson(new B());')}`,
      'by its superclass': `public class A extends B { private int «seats→places»; Object get() { return «seats→places»; } } --- B.java class B { String json() { return new Gson().toJson(this); } }`,
      'as a request': `${FIELD} --- C.java @RestController class C { @GetMapping("/") void f(@RequestBody A a) { } }`,
      'as a JAX-RS response': `${GETTER} --- C.java @Path("/") class C { @GET public Optional<A> f() { return null; } }`,
      'as a model attribute': `${GETTER} --- C.java class C { void f(Model model) { model.addAttribute("car", new A()); } }`,
      'to an unknown library': `${FIELD} --- C.java class C { void f() { Library.keep(new A()); } }`,
      'made by an unknown library': `${FIELD} --- C.java class C { int f() { return ((A) Library.load("a")).twice(); } }`,
      'under an unknown superclass':
        'class A extends Base { private int «seats→places»; Object get() { return «seats→places»; } }',
      'to MapStruct': `${GETTER} --- M.java @Mapper interface M { String map(A a); }`,
      "to the repository's own reflection": `${FIELD} --- C.java class C { int f() { return count(new A()); } int count(Object o) { return o.getClass().getDeclaredFields().length; } }`,
      'in a test': `${GETTER} --- src/test/java/app/ATest.java package app; import com.google.gson.Gson; class ATest { void f() { new Gson().toJson(new A()); } }`,
      'its fields are swapped': `class A { «int a; →»int b; «→int a; »} ${writes('new Gson().toJson(new A());')}`,
      "its constructor's parameter is renamed": `class A { int n; A(int «seats→places») { n = «seats→places»; } } ${writes('json.readValue("", A.class);')}`,
      'its getter turns public': `class A { «→public »int getSecret() { return 1; } } ${writes('json.writeValueAsString(new A());')}`,
      'its private setter is renamed': `class A { int n; private void «setSeats→setPlaces»(int v) { n = v; } } ${writes('json.readValue("", A.class);')}`,
    },
  }),
);

cases(
  'annotated data',
  application({
    impure: {
      'on the class': `@Entity ${GETTER}`,
      'on another member':
        'class A { @JsonProperty int id; private int «seats→places»; Object get() { return «seats→places»; } }',
      'on a subclass': `${FIELD} --- B.java @Entity class B extends A { }`,
      'on a superclass':
        'class A extends B { private int «seats→places»; Object get() { return «seats→places»; } } --- B.java @MappedSuperclass class B { }',
      'on the class that holds it': `${GETTER} --- P.java @ConfigurationProperties("p") class P { private A a; }`,
      'an unknown one': '@Magic class A { private int «one→unit»() { return 1; } }',
      "the project's own, with a known name":
        '@Component class A { private int «n→count»; Object get() { return «n→count»; } } --- Component.java @interface Component { }',
      'on the method that is overridden':
        'class A implements I { public «→final »int f() { return 1; } } --- I.java interface I { @Magic int f(); }',
      'a subtype that is tagged by its name':
        '--- «Cat→Feline».java class «Cat→Feline» implements I { int one() { return 1; } } --- I.java @JsonTypeInfo interface I { }',
    },
  }),
);

cases(
  'Java serialisation',
  application({
    pure: {
      'a method, under a fixed version':
        'class A implements Serializable { static final long serialVersionUID = 1L; int «one→unit»() { return 1; } }',
      'a private method': 'class A implements Serializable { private int «one→unit»() { return 1; } }',
      'a transient field':
        'class A implements Serializable { private transient int «n→count»; Object get() { return «n→count»; } }',
    },
    impure: {
      'a field':
        'class A implements Serializable { static final long serialVersionUID = 1L; private int «n→count»; Object get() { return «n→count»; } }',
      "an exception's field":
        'class A extends RuntimeException { private int «n→count»; Object get() { return «n→count»; } }',
      'a method, under a computed version': 'class A implements Serializable { int «one→unit»() { return 1; } }',
      'a nested class, with its outer one':
        '--- «Box→Crate».java class «Box→Crate» { int f() { return 1; } static class B implements Serializable { } }',
    },
  }),
);

test('the doubt stays on the declaration', async () => {
  const text = `@Entity class A { int «getSeats→getPlaces»() { return 4; } }
    --- U.java class U { int f(A a) { return a.«getSeats→getPlaces»() + 1; } }`;
  const change = await analyseCase(text);
  expect(Object.values(categories(change))).toEqual(['Add_Refactoring_Edit']);
  expect(Object.values(categories(change, 'added', 'U.java'))).toEqual(['Add_Propagation']);
  expect(change.refactorings).toMatchObject([{ type: 'Rename Method', pure: false }]);
});

const mixedIn = (name) =>
  `class A { int «size→length»() { return 1; } int f() { return «size→length»(); } }
   --- Mix.java abstract class Mix { @JsonProperty("n") abstract int ${name}(); } ${writes('json.addMixIn(A.class, Mix.class);')}`;

cases(
  'a mix-in',
  application({
    pure: { 'a method that it does not name': mixedIn('other') },
    impure: { 'a method that it annotates': mixedIn('size'), 'a method that it would now annotate': mixedIn('length') },
  }),
);
