import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;

cases(
  'code that is found by reflection',
  application({
    impure: {
      'a script engine is given the object': `public class A { public void «send→post»() { System.out.println(1); } } ${using('void f(ScriptEngine e, String script) throws Exception { e.put("api", new A()); e.eval(script); }')}`,
      'a JSON-RPC server exports the object': `public class A { public int «sum→total»(int a, int b) { return a + b; } } ${using('Object f() { return new com.googlecode.jsonrpc4j.JsonRpcBasicServer(json, new A()); }')}`,
      "Camel chooses among a bean's public methods":
        'public class A { public String handle(String s) { return trim(s); } «private→public» String trim(String s) { return s.trim(); } } --- R.java class R extends org.apache.camel.builder.RouteBuilder { public void configure() { from("direct:a").bean(new A()); } }',
      'commands are the methods that reflection lists': `public class A { public void «status→state»() { System.out.println(1); } } ${using('void f(String word) throws Exception { for (Method m : A.class.getMethods()) if (m.getName().equals(word)) m.invoke(new A()); }')}`,
      "a class's name is put together": `class «CsvHandler→CommaHandler» {} ${using('Object f(String type) throws Exception { return Class.forName("app." + type + "Handler"); }')}`,
      "a method handle's name is put together": `public class A { public void «onSave→saved»() { System.out.println(1); } } ${using('Object f(Class<?> c, String e) throws Exception { return java.lang.invoke.MethodHandles.lookup().findVirtual(c, "on" + e, java.lang.invoke.MethodType.methodType(void.class)); }')}`,
      'a start script names the class among arguments':
        'class «Nightly→Daily» implements Runnable { public void run() {} } --- bin/run.sh java -jar app.jar run Nightly now',
      'a static field that reflection sets turns final': `class A { private static «→final »Object clock = new Object(); } ${using('void f() throws Exception { Field c = A.class.getDeclaredField("clock"); c.setAccessible(true); c.set(null, 1); }')}`,
    },
  }),
);

cases(
  'what goes by a package',
  application({
    impure: {
      'another class reads a resource beside it':
        '--- src/main/java/app/«a→b»/A.java package app.«a→b»; public class A {} --- src/main/java/app/U.java package app; import app.«a→b».A; class U { Object f() { return A.class.getResource("logo.png"); } }',
      'preferences are stored under its package':
        '--- src/main/java/app/«a→b»/A.java package app.«a→b»; public class A { Object f() { return java.util.prefs.Preferences.userNodeForPackage(A.class); } }',
      'its superclass reads a resource beside it':
        '--- src/main/java/app/«a→b»/A.java package app.«a→b»; public class A extends app.Page {} --- src/main/java/app/Page.java package app; public class Page { Object f() { return getClass().getResource("view.fxml"); } }',
      "a variable of the environment sets its logger's level":
        '--- src/main/java/app/«db→store»/A.java package app.«db→store»; @lombok.extern.slf4j.Slf4j public class A { void f() { log.debug("x"); } } --- compose.yaml LOGGING_LEVEL_APP_DB: debug',
    },
  }),
);

cases(
  'the names of parameters',
  application({
    impure: {
      'Quarkus fills a path parameter by its name':
        '@Path("/a") class A { @GET @Path("{id}") public String get(String «id→key») { return «id→key»; } }',
      "Lombok's constructor takes a field that may not be null":
        '@Service @RequiredArgsConstructor class A { @NonNull private Runnable «nightly→daily»; void f() { «nightly→daily».run(); } }',
      "reflection reads a method's parameters": `public class A { public void add(int «count→n») {} } ${using('void f(List<String> names) { for (Method m : A.class.getDeclaredMethods()) names.add(m.getParameters()[0].getName()); }')}`,
      'a cache key is a constant':
        '@Service class A { static final String KEY = "#code"; @Cacheable(value = "c", key = KEY) public int f(String «code→id») { return 1; } }',
    },
  }),
);

cases(
  'proxies of classes without annotations',
  application({
    impure: {
      "a scoped bean's method turns final":
        'public class A { int n; public «→final »int next() { return n++; } } --- C.java @Configuration class C { @Bean @org.springframework.web.context.annotation.RequestScope A a() { return new A(); } }',
      "a produced bean's method turns final":
        'public class A { int n; public «→final »int next() { return n++; } } --- C.java class C { @jakarta.enterprise.inject.Produces @ApplicationScoped A a() { return new A(); } }',
      "a lazily injected bean's method turns final":
        '@Service public class A { int n; public «→final »int next() { return n++; } } --- C.java @Service class C { C(@Lazy A a) {} }',
      'a proxy factory is given the object': `public class A { int n; public «→final »int next() { return n++; } } ${using('Object f() { return new org.springframework.aop.framework.ProxyFactory(new A()).getProxy(); }')}`,
      'a helper makes the proxy':
        'interface A { void f()« throws IOException→»; } --- B.java class B implements A { public void f() {} } --- P.java class P { static Object wrap(Class<?> type, InvocationHandler h) { return Proxy.newProxyInstance(null, new Class<?>[] { type }, h); } } --- U.java class U { Object f(InvocationHandler h) { return P.wrap(A.class, h); } }',
      'a client is made of an interface that a stub implements too':
        'interface A { void f()« throws IOException→»; } --- B.java class B implements A { public void f() {} } --- U.java class U { A f() { return feign.Feign.builder().target(A.class, "u"); } }',
    },
  }),
);

cases(
  'stored objects',
  application({
    impure: {
      "a library's serialisable class is extended":
        'public class A extends org.springframework.security.core.userdetails.User { A() { super("", "", List.of()); } public «→final »void touch() {} }',
      'a stored enum is renamed': `enum «Colour→Color» { RED } ${using('void f(java.io.ObjectOutputStream out) throws Exception { out.writeObject(«Colour→Color».RED); }')}`,
    },
  }),
);

cases(
  'annotations',
  application({
    impure: {
      'two kinds of advice are switched on in another order':
        '«@org.springframework.cache.annotation.EnableCaching @org.springframework.transaction.annotation.EnableTransactionManagement→@org.springframework.transaction.annotation.EnableTransactionManagement @org.springframework.cache.annotation.EnableCaching» @Configuration class A {}',
      'a known extension and an unknown one change places':
        '«@Magic @org.junit.jupiter.api.extension.ExtendWith(Base.class)→@org.junit.jupiter.api.extension.ExtendWith(Base.class) @Magic» class A {}',
    },
    pure: {
      'a private field of a documented controller':
        '@RestController @io.swagger.v3.oas.annotations.tags.Tag(name = "a") class A { private int «n→count»; @GetMapping("/") int f() { return «n→count»; } }',
    },
  }),
);

cases(
  'reflection that names nothing in full',
  application({
    impure: {
      'a method, by a name that starts with a literal':
        'class A { «private void spare() { }→» Object f(String s) throws Exception { return A.class.getDeclaredMethod("sp" + s); } }',
      'a static field, by a computed name':
        'class A { «private static int spare;→» Object f(String s) throws Exception { return A.class.getDeclaredField(s); } }',
      "a field's annotations, all at once": `class A { int f() throws Exception { return B.class.getDeclaredField("s").getAnnotations().length; } }
        --- B.java class B { «→@Nullable» String s; }`,
    },
  }),
);
