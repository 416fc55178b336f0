import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const GETTER = 'public class A { private int n; public int «getSeats→getPlaces»() { return n; } }';
const FIELD = 'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } }';
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;
const writes = (statements) =>
  using(`void f(List<Object> out, Map<String, List<Object>> by) throws Exception { ${statements} }`);

cases(
  'objects in shared containers, and beyond the trace',
  application({
    pure: {
      "a plain helper kept in a service's list": `${FIELD} --- S.java @Service class S { private final List<A> all = new ArrayList<>(); void f() { all.add(new A()); } }`,
    },
    impure: {
      'a list is filled under another name': `${FIELD} ${writes('List<Object> rows = out; rows.add(new A()); json.writeValueAsString(out);')}`,
      "a group's list is filled": `${FIELD} ${writes('List<Object> rows = by.computeIfAbsent("a", k -> new ArrayList<>()); rows.add(new A()); json.writeValueAsString(by);')}`,
      'a loop fills each list': `${FIELD} ${writes('for (List<Object> rows : by.values()) rows.add(new A()); json.writeValueAsString(by);')}`,
      'a lambda fills each list': `${FIELD} ${writes('by.forEach((k, rows) -> rows.add(new A())); json.writeValueAsString(by);')}`,
      "a response's list is fetched and filled": `${FIELD} --- R.java public class R { public List<Object> rows = new ArrayList<>(); } ${writes('R r = new R(); var rows = r.rows; rows.add(new A()); json.writeValueAsString(r);')}`,
      'a collector fills the list': `${FIELD} ${writes('java.util.stream.Stream.of(new A()).collect(java.util.stream.Collectors.toCollection(() -> out)); json.writeValueAsString(out);')}`,
      'a list is copied over another': `${FIELD} ${writes('java.util.Collections.copy(out, List.of(new A())); json.writeValueAsString(out);')}`,
      'a cache loads it': `${FIELD} ${using('com.google.common.cache.Cache<String, Object> c; void f() throws Exception { c.get("a", () -> new A()); json.writeValueAsString(c.asMap()); }')}`,
      'observers are told of it': `${FIELD} ${using('void f(java.util.Observable o) { o.addObserver((s, x) -> new Gson().toJson(x)); o.notifyObservers(new A()); }')}`,
      'a field shares a list with its caller': `${FIELD} --- S.java class S { final List<Object> rows; S(List<Object> rows) { this.rows = rows; } void fill() { rows.add(new A()); } } ${writes('new S(out).fill(); json.writeValueAsString(out);')}`,
      'either of two lists takes it': `${FIELD} ${writes('(out.isEmpty() ? out : by.get("a")).add(new A()); json.writeValueAsString(out);')}`,
      'a cast map takes it': `${FIELD} ${using('void f(Object body) throws Exception { ((Map<String, Object>) body).put("a", new A()); json.writeValueAsString(body); }')}`,
      "a model's map takes it": `${FIELD} --- C.java @RestController class C { @GetMapping("/") void f(jakarta.servlet.http.HttpSession s) { List<Object> cart = (List<Object>) s.getAttribute("cart"); cart.add(new A()); } }`,
      'an anonymous object holds it': `${FIELD} ${writes('json.writeValueAsString(new Object() { public final A order = new A(); });')}`,
      'Kotlin sends what a service returns': `${FIELD} --- S.java public class S { public A find() { return new A(); } } --- src/main/kotlin/app/C.kt class C(val s: S) { fun get() = Gson().toJson(s.find()) }`,
      'a page inlines what a bean returns': `${FIELD} --- S.java @Service public class S { public A latest() { return new A(); } } --- src/main/resources/templates/a.html <script th:inline="javascript">var a = [[\${@s.latest()}]]</script>`,
      'Log4j writes the message as JSON': `${GETTER} ${using('org.apache.logging.log4j.Logger log; void f() { log.info(new A()); }')} --- src/main/resources/log4j2.xml <JsonLayout objectMessageAsJsonObject="true"/>`,
      "an aspect writes a service's arguments": `${GETTER} --- S.java @Service public class S { public int book(A a) { return 1; } } --- L.java @Aspect class L { @Around("execution(* app.S.*(..))") Object f(org.aspectj.lang.ProceedingJoinPoint p) throws Throwable { System.out.println(new Gson().toJson(p.getArgs())); return p.proceed(); } }`,
      'XML exports the service that returns it': `${FIELD} --- S.java public class S { public A find() { return new A(); } } --- src/main/resources/ws.xml <jaxws:endpoint implementor="app.S" address="/s"/>`,
      'an RPC server is given the service that returns it': `${FIELD} --- S.java public class S { public A find() { return new A(); } } ${using('Object f() { return new com.googlecode.jsonrpc4j.JsonRpcServer(new S()); }')}`,
      'a generic base class loads it': `${FIELD} --- Dao.java abstract class Dao<T> { Object load(String s) { return new Gson().fromJson(s, ((java.lang.reflect.ParameterizedType) getClass().getGenericSuperclass()).getActualTypeArguments()[0]); } } --- ADao.java class ADao extends Dao<A> { }`,
      'a table shows it by a capitalised name': `${FIELD} ${using('void f(javafx.scene.control.TableColumn<A, Integer> c) { c.setCellValueFactory(new javafx.scene.control.cell.PropertyValueFactory<>("Seats")); }')}`,
    },
  }),
);
