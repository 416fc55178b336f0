import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const N = '«→@Nullable »';
const APP = '--- App.java @SpringBootApplication class App { }';
const gone = (code) => `«${code}→»`;
const old = (path, code) =>
  `--- src/main/java/${path}.java «${code}→» --- App.java @SpringBootApplication class App { }`;
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;

cases(
  'clean-ups that something notices',
  application({
    impure: {
      'our own validator looks for it': `class A { ${N}String s; } --- V.java class V { boolean optional(Field f) { return f.isAnnotationPresent(Nullable.class); } }`,
      'a build plugin turns it into a check':
        'import org.jetbrains.annotations.NotNull; class A { int f(«→@NotNull »String s) { return 1; } } --- pom.xml <artifactId>notnull-instrumenter-maven-plugin</artifactId>',
      'a projection of Spring Data':
        '«→@NullMarked »public interface A { String getName(); } --- R.java interface R extends JpaRepository<Object, Long> { A findByName(String s); }',
      'AutoValue implements the interface': `public interface A { ${N}String name(); } --- B.java @com.google.auto.value.AutoValue abstract class B implements A { }`,
      'XML autowires the constructor': `public class A { public A(${N}Runnable job) { System.gc(); } } --- src/main/resources/beans.xml <bean class="app.A" autowire="constructor"/>`,
      'Beam infers a schema': `public class A { public ${N}String s; } --- U.java class U { void f(org.apache.beam.sdk.schemas.SchemaRegistry r) { r.registerPOJO(A.class); } }`,
      'an annotation of our own beside a wildcard import':
        'import java.io.*; class A { «→@NotNull »File s; } --- NotNull.java @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @jakarta.validation.constraints.NotNull @jakarta.validation.Constraint(validatedBy = {}) @interface NotNull { }',
      'Micronaut introspects it from elsewhere': `public class A { public A(${N}String s) { System.gc(); } } --- U.java @io.micronaut.serde.annotation.SerdeImport(A.class) class U { }`,
      'a Kotlin script sees it': `public class A { public ${N}String name() { return null; } } --- src/main/resources/run.kts val n = a.name()`,
      "a subclass inherits a handler's annotation from an interface": `public class A { public int f(${N}String s) { return 1; } } --- I.java interface I { @GetMapping("/") int f(@RequestParam("s") String s); } --- B.java @RestController class B extends A implements I { }`,
      "a builder's field gives the default": `@lombok.Builder public class A { int retries; public static class ABuilder { ${gone('private int retries = 3; ')}} }`,
      'a private command is looked up by a variable': `public class A { Object run(String c) throws Exception { return getClass().getDeclaredMethod(c).invoke(this); } ${gone('private int stop() { return 1; } ')}}`,
      "a package's classes are listed": `${old('app/rules/Late', 'package app.rules; public class Late { public int fee() { return 1; } }')} --- U.java class U { Object f(com.google.common.reflect.ClassPath p) { return p.getTopLevelClasses("app.rules"); } }`,
      'a setting names the implementation': `${old('app/Fast', 'package app; public class Fast implements Engine { public int go() { return 1; } }')} --- Engine.java public interface Engine { int go(); } --- U.java class U { Engine f() throws Exception { return (Engine) Class.forName(System.getenv("ENGINE")).getConstructor().newInstance(); } }`,
      "a class patches a library's": `${old('org/hibernate/internal/util/StringHelper', 'package org.hibernate.internal.util; public class StringHelper { public static String unqualify(String s) { return s; } }')}`,
      'a translation is a class': `${old('app/Texts_de', 'package app; public class Texts_de extends java.util.ListResourceBundle { protected Object[][] getContents() { return new Object[0][]; } }')} --- U.java class U { Object f() { return java.util.ResourceBundle.getBundle("app.Texts"); } }`,
      "a logger's argument has an effect": `class A { static String start() { System.setProperty("a", "b"); return "a"; } ${gone('private static final Logger LOG = LoggerFactory.getLogger(start()); ')}}`,
      'an initialiser loads another class': `import static app.Drivers.ALL; class A { int f() { return ALL == null ? 0 : 1; } ${gone('private static final Object LOADED = ALL; ')}} --- Drivers.java class Drivers { static Object ALL = System.setProperty("a", "b"); }`,
      'JUnitParams finds the parameters': `@org.junit.runner.RunWith(junitparams.JUnitParamsRunner.class) public class A { @org.junit.Test @junitparams.Parameters public void adds(int n) { System.gc(); } ${gone('private Object[] parametersForAdds() { return new Object[] {1}; } ')}}`,
      'CXF reads an enum through fromValue': `public enum A { ON; ${gone('public static A fromValue(String s) { return ON; } ')}} --- C.java @Path("/") class C { @GET public int f(@PathParam("a") A a) { return 1; } } ${APP}`,
      "Web Flow validates by a state's name": `public class A { int n; ${gone('public void validateEnterDetails(org.springframework.binding.validation.ValidationContext c) { c.getMessageContext().clearMessages(); } ')}} --- src/main/resources/flow.xml <flow><var name="a" class="app.A"/><view-state id="enterDetails" model="a"/></flow> ${APP}`,
      "a Tapestry page's event": `--- src/main/java/app/pages/Index.java package app.pages; public class Index { int n; ${gone('void onActivate(int id) { n = id; } ')}} --- src/main/resources/app/pages/Index.tml <html/> ${APP}`,
      'a class beside its loader': `${old('app/Csv', 'package app; public class Csv implements Runnable { public void run() { System.gc(); } }')} --- U.java class U { void f(String kind) throws Exception { ((Runnable) Class.forName(getClass().getPackageName() + "." + kind).getConstructor().newInstance()).run(); } }`,
      "a constructor starts to set the builder's defaults": `import lombok.Builder; import lombok.NoArgsConstructor; @Builder @AllArgsConstructor «→@NoArgsConstructor »public class A { @Builder.Default private int n = 3; ${gone('public A() { } ')}}`,
      "a builder's constructor is not public": `import lombok.Builder; @Builder @Getter public class A { private final int n; ${gone('public A(int n) { this.n = n; } ')}} ${using('A f() throws Exception { return json.readValue("", A.class); }')}`,
      'a static factory hides the constructor': `@Data(staticConstructor = "of") public class A { private final int n; ${gone('public A(int n) { this.n = n; } ')}} ${using('A f() throws Exception { return json.readValue("", A.class); }')}`,
      'a method in other letters holds Lombok back': `«→@Getter »public class A { private String url; public Object getURL() { return 1; } ${gone('public String getUrl() { return url; } ')}} ${using('String f() throws Exception { return json.writeValueAsString(new A()); }')}`,
      'another getter of a boolean holds Lombok back': `«→@Getter »public class A { private boolean open; public String getOpen() { return "y"; } ${gone('public boolean isOpen() { return open; } ')}} --- a.html \${a.isOpen()}`,
      'the outer class chains setters': `import lombok.experimental.Accessors; @Accessors(chain = true) public class A { «→@Setter »public static class B { private int n; ${gone('public void setN(int n) { this.n = n; } ')}} } ${using('void f() throws Exception { org.apache.commons.beanutils.BeanUtils.setProperty(new A.B(), "n", 1); }')}`,
      'an imported configuration chains setters': `«→@Setter »public class A { private int n; ${gone('public void setN(int n) { this.n = n; } ')}} --- lombok.config import shared.config --- shared.config lombok.accessors.chain=true`,
      'a field with a dollar is skipped': `«→@Getter »public class A { private String $ref; ${gone('public String get$ref() { return $ref; } ')}} ${using('String f() throws Exception { return json.writeValueAsString(new A()); }')}`,
      "a builder's constructor turns public on the way": `import lombok.Builder; @Builder «→@Getter @AllArgsConstructor »public class A { private final int n; ${gone('public int getN() { return n; } ')}} ${using('A f() throws Exception { return json.readValue("", A.class); }')}`,
    },
  }),
);
