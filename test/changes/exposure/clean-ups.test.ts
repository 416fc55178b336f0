import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const N = '«→@Nullable »';
const marked =
  '--- src/main/java/app/package-info.java «→@NullMarked »package app; import org.jspecify.annotations.NullMarked;';

cases(
  'nullness annotations',
  application({
    pure: {
      'on a field, a result and a parameter': `class A { private ${N}String s; ${N}String f(${N}String t) { ${N}String u = t; return s + u; } }`,
      'in a type argument': `class A { List<${N}String> all; }`,
      'on an entity': `@Entity class A { @Id private ${N}Long id; public void setId(${N}Long id) { this.id = id; } }`,
      'on a method of a service': `@Service class A { int f(${N}String s) { return 1; } }`,
      'on a plain class': '«→@NullMarked »class A { int f(String s) { return 1; } }',
      'on a plain package': `class A { int f(String s) { return 1; } } ${marked}`,
    },
    impure: {
      'on a query': `interface A extends JpaRepository<Object, Long> { ${N}Object findByName(String s); }`,
      'on a dependency': `@Service class A { A(${N}Runnable job) { job.run(); } }`,
      'on an injected field': `class A { @Autowired ${N}Runnable job; }`,
      "on a handler's parameter": `class A { @GetMapping("/") int f(@RequestParam("s") ${N}String s) { return 1; } }`,
      "on a field of Lombok's constructor": `@RequiredArgsConstructor class A { private final ${N}Runnable job; }`,
      "Lombok's own": 'import lombok.NonNull; class A { int f(«→@NonNull »String s) { return 1; } }',
      "Bean Validation's": 'import jakarta.validation.constraints.NotNull; class A { «→@NotNull »String s; }',
      'that Kotlin sees': `public class A { public ${N}String name() { return null; } } --- U.kt val n = a.name()`,
      'from one parameter to another': `@Service class A { A(«@Nullable →»Runnable a, ${N}Runnable b) { a.run(); } }`,
      'on a package with a repository': `interface A extends JpaRepository<Object, Long> { Object findByName(String s); } ${marked}`,
    },
  }),
);

const APP = '--- App.java @SpringBootApplication class App { }';
const gone = (code) => `«${code}→»`;

cases(
  'deleting code',
  application({
    pure: {
      'a private method': `class A { int f() { return 1; } ${gone('private void g() { System.gc(); } ')}}`,
      'private members that only use each other': `class A { int f() { return 1; } ${gone('private int n = 2; private void g() { h(n); } private void h(int i) { g(); } ')}}`,
      "an application's method": `public class A { int f() { return 1; } ${gone('public void g() { System.gc(); } ')}} ${APP}`,
      "an application's class": `--- src/main/java/app/Old.java ${gone('package app; public class Old { void g() { System.gc(); } }')} ${APP}`,
    },
    impure: {
      "a library's method": `public class A { int f() { return 1; } ${gone('public void g() { System.gc(); } ')}}`,
      'an overload that a call meant': `class A { int f() { return g(1); } int g(long n) { return 1; } ${gone('private int g(int n) { throw new Error(); } ')}}`,
      'a field whose initialiser runs': `class A { int f() { return 1; } ${gone('private int n = f(); ')}}`,
      'a callback': `class A { int f() { return 1; } ${gone('@Magic private void g() { System.gc(); } ')}}`,
      'a hook of serialisation': `class A { int f() { return 1; } ${gone('private Object readResolve() { return "a"; } ')}}`,
      'a field that is written as JSON': `class A { int f() { return 1; } ${gone('private int n = 2; ')}} --- U.java class U { String f() { return new Gson().toJson(new A()); } }`,
      'a private constructor': `class A { int f() { return 1; } ${gone('private A() { } ')}}`,
      'an override': `public class A { int f() { return 1; } ${gone('public String toString() { return "a"; } ')}} ${APP}`,
      'an override of our own': `class A extends B { int f() { return 1; } ${gone('void g() { System.gc(); } ')}} --- B.java class B { void g() { } } ${APP}`,
      'a getter that a page reads': `public class A { int f() { return 1; } ${gone('public String getTitle() { return "a"; } ')}} --- a.html \${a.title} ${APP}`,
      'a bean': `--- src/main/java/app/Old.java ${gone('package app; @Service public class Old { void g() { System.gc(); } }')} ${APP}`,
      'a class that a file names': `--- src/main/java/app/Old.java ${gone('package app; public class Old { void g() { System.gc(); } }')} --- beans.xml <bean class="app.Old"/> ${APP}`,
    },
  }),
);

const getter = (code) => `class A { «→@Getter »private boolean open; ${gone(code)} }`;

cases(
  'Lombok',
  application({
    pure: {
      'for a getter': getter('public boolean isOpen() { return open; }'),
      'for all accessors': `«→@Getter @Setter »class A { private int n; ${gone('public int getN() { return n; } public void setN(int n) { this.n = n; }')} }`,
      'for a constructor': `«→@RequiredArgsConstructor »class A { private final int n; ${gone('public A(int n) { this.n = n; }')} }`,
      'written out again': 'class A { «@Getter →»private int n; «→public int getN() { return n; }» }',
      'extends Object': 'class A «extends Object →»implements Cloneable { }',
    },
    impure: {
      'a getter that did more': getter('public boolean isOpen() { return !open; }'),
      'a getter of another name': getter('public boolean getOpen() { return open; }'),
      'a getter that locked': getter('public synchronized boolean isOpen() { return open; }'),
      'an annotated getter': getter('@JsonIgnore public boolean isOpen() { return open; }'),
      'a getter more': `«→@Getter »class A { private int n; private int secret; ${gone('public int getN() { return n; }')} }`,
      'parameters in another order': `«→@AllArgsConstructor »class A { int a; int b; ${gone('public A(int b, int a) { this.a = a; this.b = b; }')} }`,
      'with equals too': `«→@Data »class A { private final int n = 1; ${gone('public int getN() { return n; }')} }`,
      'under a configuration': `${getter('public boolean isOpen() { return open; }')} --- lombok.config lombok.accessors.fluent=true`,
    },
  }),
);

cases(
  'wildcard imports',
  application({
    pure: {
      'of the JDK':
        '«import java.time.Duration; import java.time.Instant;→import java.time.*;» class A { Duration d; Instant i; }',
      'of a library, written out': '«import org.x.*;→import org.x.Tool;» class A { Tool t; }',
      'of static members':
        '«import static org.x.Tool.run;→import static org.x.Tool.*;» class A { void f() { run(); } }',
      'of annotations':
        '«import org.x.*; import org.y.*;→import org.x.Fast; import org.y.Safe;» @Fast class A { @Safe int n; }',
    },
    impure: {
      'that a neighbour beats': '«import org.x.Tool;→import org.x.*;» class A { Tool t; } --- Tool.java class Tool { }',
    },
  }),
);
