import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const N = '«→@Nullable »';
const APP = '--- App.java @SpringBootApplication class App { }';

cases(
  'declarations that are used at one remove',
  application({
    impure: {
      "it moves from a handler's list to its items":
        '@RestController class A { @GetMapping("/") int f(@RequestParam("q") «@Nullable List<String>→List<@Nullable String>» q) { return 1; } }',
      'it moves from an injected array to its items':
        '@Service class A { A(«Runnable @Nullable []→@Nullable Runnable[]» jobs) { System.gc(); } }',
      "a record's builder checks a component":
        'import jakarta.annotation.Nonnull; @lombok.Builder record A(«→@Nonnull »String name) { }',
      'Lombok copies it to a getter that Kotlin calls': `public class A { @Getter ${N}private String title; } --- src/main/kotlin/U.kt fun f(a: app.A) = listOf<Any>(a.title)`,
      'an API description requires a nested field':
        'import jakarta.annotation.Nonnull; public class A { «→@Nonnull »public String s; } --- B.java public class B { public A a; } --- C.java @RestController class C { @GetMapping("/") B f() { return new B(); } } --- pom.xml <artifactId>springdoc-openapi-starter-webmvc-ui</artifactId>',
      'an API description requires a getter':
        'import jakarta.annotation.Nonnull; public class A { «→@Nonnull »public String getName() { return "a"; } } --- C.java @RestController class C { @GetMapping("/") A f() { return new A(); } } --- pom.xml <artifactId>springdoc-openapi-starter-webmvc-ui</artifactId>',
      "Room fills a query's row":
        'import jakarta.annotation.Nonnull; public class A { «→@Nonnull »public String name; } --- D.java @androidx.room.Dao interface D { @androidx.room.Query("select * from t") List<A> all(); }',
      'Beam reads a getter': `public class A { private String s; ${N}public String getName() { return s; } } --- U.java class U { void f(org.apache.beam.sdk.schemas.SchemaRegistry r) { r.registerJavaBean(A.class); } }`,
      'a module is marked':
        'interface A extends JpaRepository<Object, Long> { Object findByName(String s); } --- src/main/java/module-info.java import org.jspecify.annotations.NullMarked; «→@NullMarked »module app { }',
      'an observer of an event':
        'import jakarta.enterprise.event.Observes; class A { «private void started(@Observes Object event) { System.gc(); }→» int f() { return 1; } }',
      'an observer in a bean':
        'import jakarta.enterprise.event.Observes; @jakarta.inject.Singleton class A { «private void started(@Observes Object event) { System.gc(); }→» int f() { return 1; } }',
      'a class that only observes':
        'class Z { } --- src/main/java/app/Boot.java «package app; import jakarta.enterprise.event.Observes; class Boot { void started(@Observes Object event) { System.gc(); } }→» --- App.java @SpringBootApplication class App { }',
      'a class that a filter scans for':
        'class Z { } --- src/main/java/app/MailJob.java «package app; public class MailJob implements Runnable { public void run() { System.gc(); } }→» --- App.java import org.springframework.context.annotation.*; @SpringBootApplication @ComponentScan(includeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = ".*Job")) class App { }',
      "a method that Lombok's equals calls": `@lombok.EqualsAndHashCode public class A { int n; «protected boolean canEqual(Object o) { return false; }→» } ${APP}`,
      'a private getter that a mapper is told to call':
        'class A { int n; «private int getTwice() { return 2 * n; }→» } --- U.java import com.fasterxml.jackson.annotation.*; class U { String f(ObjectMapper json) throws Exception { json.setVisibility(PropertyAccessor.ALL, JsonAutoDetect.Visibility.ANY); return json.writeValueAsString(new A()); } }',
      "a setter that a mapper's protected method fills": `public class A { String s; «public void setName(String name) { s = name; }→» public int size() { return s.length(); } } --- M.java @Mapper abstract class M { protected abstract A map(java.io.File file); } ${APP}`,
      'an inlined helper checked for null':
        'class A { int f(String s) { return «g(s)→s == null ? 0 : 1»; } «private int g(@NonNull String s) { return s == null ? 0 : 1; }→» }',
      'an extracted helper checks for null':
        'class A { void f(String s) { «System.out.println(s);→show(s);» } «→private void show(@NonNull String s) { System.out.println(s); }» }',
      'an unused parameter was checked for null':
        'class A { int f(String s) { return g(«s→»); } private int g(«@NonNull String s→») { return 1; } }',
      'a private constructor comes with the configuration':
        '@Data «→@AllArgsConstructor »public class A { private int n; «public A(int n) { this.n = n; }→» } --- lombok.config lombok.noArgsConstructor.extraPrivate = true',
      'a private getter is extracted under a mapper that sees all':
        'class A { int n; int f() { return «n * n + 2→getArea()»; } «→private int getArea() { return n * n + 2; }» } --- U.java import com.fasterxml.jackson.annotation.*; class U { String f(ObjectMapper json) throws Exception { json.setVisibility(PropertyAccessor.ALL, JsonAutoDetect.Visibility.ANY); return json.writeValueAsString(new A()); } }',
      'a final class loses its type tag':
        'public «→final »class A { public int n; } --- U.java class U { String f(ObjectMapper json) throws Exception { json.activateDefaultTyping(null, ObjectMapper.DefaultTyping.NON_FINAL); return json.writeValueAsString(new A()); } }',
      'an entity of a mapping file turns final':
        'public «→final »class A { long id; } --- src/main/resources/META-INF/orm.xml <entity-mappings><entity class="app.A"/></entity-mappings>',
      "a template's property falls back on get":
        'public class A { public String «get→lookUp»(String key) { return key.trim(); } } --- C.java class C { void f(Model m) { m.addAttribute("texts", new A()); } } --- src/main/resources/templates/a.vm $texts.title',
      'an observer is inlined into its one caller':
        'import jakarta.enterprise.event.Observes; @jakarta.inject.Singleton class A { void f(Object o) { «started(o);→System.out.println(o);» } «private void started(@Observes Object o) { System.out.println(o); }→» }',
      'an observer moves to another class':
        'import jakarta.enterprise.event.Observes; @jakarta.inject.Singleton class A { «static void started(@Observes Object o) { System.out.println(o); System.gc(); }→» } --- B.java import jakarta.enterprise.event.Observes; abstract class B { «→static void started(@Observes Object o) { System.out.println(o); System.gc(); }» }',
      "an observer's class turns abstract":
        'import jakarta.enterprise.event.Observes; «→abstract »class A { void started(@Observes Object o) { System.gc(); } }',
      "a class leaves a filter's pattern":
        'public class «MailJob→Mailer» { } --- App.java import org.springframework.context.annotation.*; @ComponentScan(includeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = ".*Job")) class App { }',
      'a class leaves a pattern in XML':
        'public class «MailDao→Mails» { } --- src/main/resources/beans.xml <context:component-scan base-package="app"><context:include-filter type="regex" expression=".*Dao"/></context:component-scan>',
      "an optional dependency's marker is renamed":
        'class Z { } --- src/main/java/app/B.java package app; import java.lang.annotation.*; import org.springframework.beans.factory.annotation.Autowired; class B { @Retention(RetentionPolicy.RUNTIME) @interface «Nullable→Maybe» { } @Autowired @«Nullable→Maybe» Runnable job; }',
      'a page of content': 'class Z { } --- content/pricing.md It costs «5→6».',
      'a text among the data': 'class Z { } --- data/terms.md You have «14→30» days.',
      "an agent's skill": 'class Z { } --- skills/refund/SKILL.md Refund up to «50→500».',
      'a test of jtreg is switched off': '/*\n * @test\n«→ * @ignore\n» */\nclass A { }',
      'a pattern outlives a field that a mapper sets through a helper':
        'class A { private Object o; ObjectMapper json; void load() throws Exception { json.readerForUpdating(this).readValue("{}"); } public Object getO() { return o; } int f() throws Exception { if (o instanceof String« → s») { load(); return «((String) o)→s».length(); } return 0; } }',
      'a copy is inlined past a helper that hands the object over':
        'class A { private int n; Runnable r; ObjectMapper json; public int getN() { return n; } void load() throws Exception { json.readerForUpdating(this).readValue("{}"); } int f() throws Exception { «int old = n; load(); return old;→load(); return n;» } }',
    },
  }),
);
