import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const GETTER = 'public class A { private int n; public int «getSeats→getPlaces»() { return n; } }';
const FIELD = 'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } }';
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;
const writes = (statements) => using(`void f() throws Exception { ${statements} }`);

cases(
  'objects that a library makes, or is given by a side door',
  application({
    impure: {
      'a method returns what a mapper makes': `${FIELD} ${using('A load(String s) { return new org.yaml.snakeyaml.Yaml().load(s); }')}`,
      'a field is assigned what a mapper makes': `${FIELD} ${using('A held; void load(String s) { held = new org.yaml.snakeyaml.Yaml().load(s); }')}`,
      'a field starts as what a mapper makes': `${FIELD} ${using('A held = new org.yaml.snakeyaml.Yaml().load(System.in);')}`,
      "a mapper's object is cast later": `${FIELD} ${using('int f(String s) { Object o = new com.thoughtworks.xstream.XStream().fromXML(s); return ((A) o).twice(); }')}`,
      "a generic helper returns a mapper's object": `${FIELD} ${using('<T> T load(String s) { return new org.yaml.snakeyaml.Yaml().load(s); } int f() { A a = load(""); return a.twice(); }')}`,
      "a pattern tests a mapper's object": `${FIELD} ${using('int f(String s) { return new org.yaml.snakeyaml.Yaml().load(s) instanceof A a ? a.twice() : 0; }')}`,
      "a loop runs over a query's rows": `${FIELD} ${using('void f(org.apache.ibatis.session.SqlSession s) { for (A a : s.<A>selectList("all")) System.out.println(a.twice()); }')}`,
      'a structured log takes it': `${GETTER} ${using('Logger log; void f() { log.atInfo().addKeyValue("order", new A()).log("sold"); }')}`,
      'a log message is made of the object': `${GETTER} ${using('Object f() { return new org.apache.logging.log4j.message.ObjectMessage(new A()); }')}`,
      'a driver stores it': `${GETTER} ${using('void f(java.sql.PreparedStatement s) throws Exception { s.setObject(1, new A()); }')}`,
      'a function of a library takes it': `${GETTER} ${using('void f(com.google.common.base.Function<Object, String> write) { write.apply(new A()); } void g() { f(new Gson()::toJson); }')}`,
      'an atomic reference is updated with it': `${GETTER} ${writes('var r = new java.util.concurrent.atomic.AtomicReference<Object>(); r.getAndSet(new A()); json.writeValueAsString(r.get());')}`,
      'a reactive sink emits it': `${GETTER} --- C.java @RestController class C { reactor.core.publisher.Sinks.Many<Object> sink; void g() { sink.tryEmitNext(new A()); } @GetMapping("/") Object f() { return sink.asFlux(); } }`,
      'a subscriber is given it': `${GETTER} --- C.java @RestController class C { io.reactivex.rxjava3.subjects.PublishSubject<Object> out; void g() { out.onNext(new A()); } @GetMapping("/") Object f() { return out; } }`,
      'an inherited put stores it': `${GETTER} --- R.java class R extends HashMap<String, Object> { R() { put("a", new A()); } } ${writes('json.writeValueAsString(new R());')}`,
      'double braces store it': `${GETTER} ${writes('json.writeValueAsString(new HashMap<String, Object>() {{ put("a", new A()); }});')}`,
      'a list class is made of it': `${FIELD} --- L.java class L extends ArrayList<A> {} ${writes('json.readValue("[]", L.class);')}`,
      'a type variable is bounded by it': `${FIELD} --- P.java class P<T extends A> { public T item; } ${writes('json.readValue("{}", P.class);')}`,
      'a getter turns public in what a sink emits':
        'public class A { int n; «→public »int getSecret() { return n; } } --- C.java @RestController class C { reactor.core.publisher.Sinks.Many<Object> sink; void g() { sink.tryEmitNext(new A()); } @GetMapping("/") Object f() { return sink.asFlux(); } }',
      'a setter is hidden from the mapper whose object is returned': `public class A { int n; «public →»void setPort(int p) { n = p; } } ${using('A load(String s) { return new org.yaml.snakeyaml.Yaml().load(s); }')}`,
      'Mockito injects no final field':
        'public class A { private «→final »Runnable r = new Thread(); void f() { r.run(); } } --- src/test/java/app/ATest.java package app; class ATest { @org.mockito.Mock Runnable r; @org.mockito.InjectMocks A a; }',
      "a mapper's returned object has a field that turns constant": `public class A { private «→final »int port = 80; int twice() { return 2 * port; } } ${using('A load(String s) { return new org.yaml.snakeyaml.Yaml().load(s); }')}`,
    },
  }),
);
