import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;

cases(
  'conventions, proxies and the runtime',
  application({
    pure: {
      'a field with a named qualifier':
        '@Service class A { @Autowired @Qualifier("main") private Runnable «r→task»; void f() { «r→task».run(); } }',
      'a private field of an advice with a scope':
        '@Service @org.springframework.context.annotation.Scope("prototype") class A { private int «n→count»; int f() { return «n→count»++; } }',
      'a private field of a lazy service':
        '@Service @Lazy class A { private int «n→count»; int f() { return «n→count»++; } }',
      "an entity manager's field":
        '@Service class A { @jakarta.persistence.PersistenceContext private jakarta.persistence.EntityManager em; private int «n→count»; public int getTotal() { return «n→count»; } }',
      'a private constant of a servlet':
        '@jakarta.servlet.annotation.WebServlet("/a") class A { private static final int «MAX→MOST» = 3; int f() { return «MAX→MOST»; } }',
    },
    impure: {
      "JavaFX finds a property's method": `public class A { private final javafx.beans.property.StringProperty n = null; public javafx.beans.property.StringProperty «titleProperty→headingProperty»() { return n; } } ${using('Object f() { return new javafx.scene.control.cell.PropertyValueFactory<>("title"); }')}`,
      'an animator names a property':
        'public class A { int n; public void «setLevel→setHeight»(int v) { n = v; } } --- src/main/res/animator/a.xml <objectAnimator android:propertyName="level" />',
      "MapStruct uses a helper's public method":
        'public class A { «public→private» String trim(String s) { return s.trim(); } } --- M.java @Mapper(uses = A.class) interface M { List<String> map(List<String> all); }',
      'MapStruct comes to use an extracted method':
        'public class A { public int size(String s) { return «s.trim().toLowerCase()→clean(s)».length(); } «→public String clean(String s) { return s.trim().toLowerCase(); } »} --- M.java @Mapper(uses = A.class) interface M { List<String> map(List<String> all); }',
      "a cache key holds the method's name":
        '@Service class A { @Cacheable(value = "c", key = "#root.methodName") public int «total→sum»() { return 1; } }',
      'a key generator is given the method':
        '@Service class A { @Cacheable(value = "c", keyGenerator = "byMethod") public int «total→sum»() { return 1; } }',
      'Lombok completes a builder by its name':
        '@lombok.Builder public class A { String n; public static class «ABuilder→Maker» { private String n = "none"; } }',
      'Ant runs a task':
        'public class A { public void «execute→perform»() { System.out.println(1); } } --- build.xml <taskdef name="a" classname="app.A"/>',
      "a listener adapter's default method": `public class A { public void «handleMessage→receive»(String s) { System.out.println(s); } } ${using('Object f() { return new org.springframework.jms.listener.adapter.MessageListenerAdapter(new A()); }')}`,
      "a bean's only method is a service activator":
        'public class A { «public →»String shout(String s) { return s.trim(); } } --- src/main/resources/flow.xml <int:service-activator input-channel="in"><bean class="app.A"/></int:service-activator>',
      "a validated method's name is in the violation":
        '@Service @org.springframework.validation.annotation.Validated class A { public int «book→reserve»(@jakarta.validation.constraints.Min(1) int n) { return n; } }',
      "Micronaut's cache key is a list of parameters":
        '@jakarta.inject.Singleton class A { @io.micronaut.cache.annotation.CachePut(parameters = { "code" }) public int f(String «code→id», int n) { return n; } }',
      'Micronaut binds a part of the body by name':
        '@io.micronaut.http.annotation.Controller class A { @io.micronaut.http.annotation.Post int f(B «buyer→customer», B seller) { return 1; } } --- B.java class B {}',
      "an aspect reads the parameters' names":
        '@Service class A { public int f(int «userId→id») { return 1; } } --- S.java @Aspect class S { @Around("within(app..*)") Object f(org.aspectj.lang.ProceedingJoinPoint p) { return ((org.aspectj.lang.reflect.MethodSignature) p.getSignature()).getParameterNames(); } }',
      'a scoped proxy in XML':
        'public class A { int n; public «→final »int next() { return n++; } } --- src/main/resources/beans.xml <bean class="app.A" scope="session"><aop:scoped-proxy/></bean>',
      'Guice intercepts it':
        'public class A { int n; public «→final »int next() { return n++; } } --- M.java class M extends com.google.inject.AbstractModule { protected void configure() { bind(A.class); bindInterceptor(null, null); } }',
      'an advisor chooses methods by a regular expression':
        '@Service public class A { int n; public «→final »int next() { return n++; } } --- C.java @Configuration class C { @Bean Object advisor() { return new org.springframework.aop.support.RegexpMethodPointcutAdvisor(".*next.*", null); } }',
      'code moves into a bean with a scoped proxy':
        'public class A { «→public int mix(int n) { return n * 31 + 7; } »} --- src/main/resources/beans.xml <bean class="app.A" scope="session"><aop:scoped-proxy/></bean> --- U.java class U { final A a = new A(); int f(int n) { return «n * 31 + 7→a.mix(n)»; } }',
      "a remote service's class declares a fault": `public class A { public int f()« throws IOException→» { return 1; } } ${using('void f() { org.apache.cxf.frontend.ServerFactoryBean s = new org.apache.cxf.frontend.ServerFactoryBean(); s.setServiceBean(new A()); }')}`,
      'an interface is proxied in XML':
        'public interface A { int f()« throws IOException→»; } --- B.java class B implements A { public int f() { return 1; } } --- src/main/resources/rpc.xml <dubbo:reference id="a" interface="app.A"/>',
      'native code makes the object':
        'public class A { private int «width→w»; int twice() { return 2 * «width→w»; } } --- N.java class N { static native A measure(); }',
      "a subclass's native method reads the field":
        'public class A { private long «handle→peer»; long twice() { return 2 * «handle→peer»; } } --- N.java class N extends A { native void free(); }',
      'a version that is not final does not count':
        'class A implements Serializable { private static long serialVersionUID = 1; public int «total→sum»() { return 1; } }',
      'a class in a signature changes the default version':
        'class «Rate→Tariff» { int n() { return 1; } } --- S.java class S implements Serializable { public int f(«Rate→Tariff» r) { return 1; } }',
      'an atomic number is extended':
        'class A extends java.util.concurrent.atomic.AtomicLong { private int «seats→places»; int twice() { return 2 * «seats→places»; } }',
      'sources are swapped while a constant is renamed':
        '«@PropertySource(A.ONE) @PropertySource("b")→@PropertySource("b") @PropertySource(A.FIRST)» @Configuration class A { static final String «ONE→FIRST» = "a"; }',
      'a method reads its own name':
        'class A { String «total→sum»() { return new Object() {}.getClass().getEnclosingMethod().getName(); } }',
    },
  }),
);
