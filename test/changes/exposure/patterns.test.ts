import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const TOTAL = 'public class A { public int «getTotal→getSum»() { return 1; } }';
const using = (members) => `--- U.java public class U { ObjectMapper json; ${members} }`;

cases(
  'names in patterns, scripts and other files',
  application({
    pure: {
      "a private method's name with brackets in its log message":
        'class A { Logger log; private void «refresh→reload»() { log.debug("refresh() called"); } void f() { «refresh→reload»(); } }',
    },
    impure: {
      'Velocity capitalises a property': `${TOTAL} --- src/main/resources/mail.vm Due: $order.Total`,
      'Groovy reads a private field':
        'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } } --- src/main/groovy/R.groovy def f(order) { order.room.seats }',
      'a Python script beside the program':
        'public class A { public int «total→sum»() { return 1; } } --- scripts/report.py print(gateway.entry_point.total())',
      'a Kotlin script':
        'public class A { public int «total→sum»() { return 1; } } --- scripts/report.main.kts println(shop.order().total())',
      'Unity calls a plug-in':
        'public class A { public int «vibrate→buzz»() { return 1; } } --- Assets/Phone.cs plugin.Call("vibrate");',
      'a style sheet of XSLT calls it':
        'public class A { public int «total→sum»() { return 1; } } --- src/main/resources/bill.xsl <xsl:value-of select="java:total($order)"/>',
      'a Closure template': `${TOTAL} --- src/main/resources/bill.soy {$order.total}`,
      "a rule's condition in YAML": `${TOTAL} --- src/main/resources/rules.yml condition: "order.total > 100"`,
      'Kotlin destructures it':
        'public class A { public int «component4→fourth»() { return 1; } } --- src/main/kotlin/K.kt fun f(a: A) { val (_, _, _, d) = a }',
      'Kotlin divides in place':
        'public class A { int n; public void «timesAssign→scale»(int k) { n *= k; } } --- src/main/kotlin/K.kt fun f(a: A) { a *= 2 }',
      'a shrinker keeps a field':
        'public class A { int «seats→places»; int twice() { return 2 * «seats→places»; } } --- proguard-rules.pro -keepclassmembers class ** { int seats; }',
      "a sealed type's classes are listed": `sealed interface I {} final class «Add→Plus» implements I { int n() { return 1; } } ${using('void f(List<String> l) { for (Class<?> c : I.class.getPermittedSubclasses()) l.add(c.getSimpleName()); }')}`,
      'a scanner finds the subtypes': `public class «Add→Plus» implements I { public int n() { return 1; } } --- I.java interface I { int n(); } ${using('void f(List<String> l, org.reflections.Reflections r) { for (Class<?> c : r.getSubTypesOf(I.class)) l.add(c.getSimpleName()); }')}`,
      "a class's name is formatted": `public class «CsvExporter→CsvWriter» { public int n() { return 1; } } ${using('Object f(String s) throws Exception { return Class.forName(String.format("app.%sExporter", s)); }')}`,
      'a class is joined to a key': 'public class «A→B» { String key(int id) { return getClass() + ":" + id; } }',
      'mappers are scanned by a wildcard':
        '--- src/main/java/app/shop/«mapper→dao»/M.java package app.shop.«mapper→dao»; public interface M { int count(); } --- C.java @org.mybatis.spring.annotation.MapperScan("app.**.mapper") class C {}',
      'a shrinker keeps a package by a wildcard':
        '--- src/main/java/app/«model→data»/M.java package app.«model→data»; public class M { int count() { return 1; } } --- proguard-rules.pro -keep class **.model.** { *; }',
      'a filter names a package by a regular expression':
        '--- src/main/java/app/«jobs→tasks»/M.java package app.«jobs→tasks»; public class M { int count() { return 1; } } --- src/main/resources/beans.xml <context:include-filter type="regex" expression="app\\.jobs\\..*"/>',
      'a package is scanned by its marker':
        '--- src/main/java/app/«mapper→dao»/M.java package app.«mapper→dao»; public interface M { int count(); } --- src/main/java/app/mapper/Here.java package app.mapper; public interface Here {} --- C.java @org.mybatis.spring.annotation.MapperScan(basePackageClasses = app.mapper.Here.class) class C {}',
      "J2ObjC's native body": 'class A { native int f() /*-[ return «1→2»\n]-*/; }',
      "a preprocessor's condition": '//#condition «MIDP1→MIDP2»\nclass A {}',
      "jtreg's modules": '/*\n * @test\n * @modules java.«sql→xml»\n */\nclass A {}',
      "a page of Eclipse's web folder": '--- WebContent/docs/help.html <p>«a→b»</p>',
      'Markdown that a front end serves': '--- frontend/public/terms.md «a→b»',
      'Markdown beside the classes of an Ant build': '--- src/com/acme/help.md «a→b»',
      'a licence key': '--- conf/license.txt «a→b»',
    },
  }),
);
