import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const GETTER = 'public class A { private int n; public int «getSeats→getPlaces»() { return n; } }';
const FIELD = 'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } }';
const TOTAL = 'public class A { public int «getTotal→getSum»() { return 1; } }';
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;
const writes = (statements) => using(`void f() throws Exception { ${statements} }`);

cases(
  'the ways of an object to a mapper',
  application({
    impure: {
      'a generic controller takes it': `${FIELD} --- C.java abstract class C<T> { @PostMapping("/") public void save(@RequestBody T body) {} } --- D.java @RestController class D extends C<A> {}`,
      'a bean is written under its interface':
        '@Service public class A implements I { private int n; public int «getSeats→getPlaces»() { return n; } } --- I.java interface I {} --- C.java @RestController class C { @Autowired I status; @GetMapping("/") I f() { return status; } }',
      'a helper fills the map that its caller writes': `${GETTER} ${using('void fill(Map<String, Object> m) { m.put("a", new A()); } String f() throws Exception { Map<String, Object> out = new HashMap<>(); fill(out); return json.writeValueAsString(out); }')}`,
      'a method reference stores it': `${GETTER} ${writes('List<Object> out = new ArrayList<>(); List.of(new A()).forEach(out::add); json.writeValueAsString(out);')}`,
      'a function bean takes it': `${GETTER} --- C.java @Configuration class C { @Bean Consumer<A> orders() { return a -> {}; } }`,
      'a component is a function of it': `${GETTER} --- C.java @Service class C implements Consumer<A> { public void accept(A a) {} }`,
      'it is published to a listener that writes any event': `${GETTER} ${using('org.springframework.context.ApplicationEventPublisher bus; void f() { bus.publishEvent(new A()); } @org.springframework.context.event.EventListener void on(Object e) throws Exception { json.writeValueAsString(e); }')}`,
      'it is thrown, and written where it is caught': `public class A extends RuntimeException { private static final long serialVersionUID = 1; public int «getCode→getStatus»() { return 4; } } ${using('void g() { throw new A(); } void f() throws Exception { try { g(); } catch (RuntimeException e) { json.writeValueAsString(e); } }')}`,
      'a lambda implements the interface that takes it': `${GETTER} --- S.java interface S { void put(Object o); } --- N.java class N implements S { public void put(Object o) {} } ${using('S sink = o -> new Gson().toJson(o); void f() { sink.put(new A()); }')}`,
      "a local record's component":
        'class A { String f(ObjectMapper json) throws Exception { record Row(int «seats→places») {} return json.writeValueAsString(new Row(1)); } }',
      'a queue is drained into the list': `${GETTER} ${using('void f(java.util.concurrent.BlockingQueue<A> q) throws Exception { List<Object> out = new ArrayList<>(); q.drainTo(out); json.writeValueAsString(out); }')}`,
      'the identity function maps it': `${GETTER} ${using('String f(List<A> all) throws Exception { return json.writeValueAsString(all.stream().map(Function.identity()).toList()); }')}`,
      'a switch binds it under a supertype': `public class A implements I { public int «getSeats→getPlaces»() { return 1; } } --- I.java interface I {} ${writes('Object o = new A(); switch (o) { case I i -> json.writeValueAsString(i); default -> {} }')}`,
      "a generic class's public field gives it back": `${GETTER} --- Box.java class Box<T> { T held; } ${using('String f(Box<A> box) throws Exception { return json.writeValueAsString(box.held); }')}`,
      'a field with a generated setter turns final':
        'class A { @Setter private List<String> tags = new ArrayList<>(); } --- B.java class B { @Setter private «→final »List<String> tags = new ArrayList<>(); } --- src/main/resources/beans.xml <bean class="app.B"><property name="tags"><list/></property></bean>',
      "a getter turns public in a function bean's result":
        'public class A { «→public »String getHash() { return "x"; } } --- C.java @Configuration class C { @Bean Supplier<A> users() { return () -> new A(); } }',
      "a record's accessor gives it back": `${GETTER} --- R.java record R(A a) {} ${using('String f(R r) throws Exception { return json.writeValueAsString(r.a()); }')}`,
    },
  }),
);

cases(
  'properties that are bound by name',
  application({
    impure: {
      "MapStruct's presence check":
        'public class A { private String name; public String getName() { return name; } public boolean «hasName→named»() { return !name.isEmpty(); } } --- M.java @Mapper interface M { B map(A a); } --- B.java class B { public String name; }',
      'an indexed getter': `public class A { public String «getLine→getRow»(int i) { return ""; } } ${using('Object f(String p) throws Exception { return org.apache.commons.beanutils.PropertyUtils.getIndexedProperty(new A(), p, 0); }')}`,
      'an expression in a flow definition': `${TOTAL} --- src/main/resources/flows/pay.xml <if test="#{cart.total > 0}" then="pay"/>`,
      "Camel's simple language in YAML": `${TOTAL} --- src/main/resources/routes.yaml - log: "\${body.total}"`,
      'a MyBatis statement with no parameter type': `${TOTAL} --- src/main/resources/Orders.xml <insert id="add">insert into t values (#{total})</insert>`,
    },
  }),
);
