import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const FIELD = 'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } }';

cases(
  'objects that pass through functions and generated code',
  application({
    pure: {
      'a collector only reads a property':
        'public class A { private int «seats→places»; int twice() { return 2 * «seats→places»; } } --- U.java class U { Object f() { return List.of(new A()).stream().collect(java.util.stream.Collectors.groupingBy(A::twice)).size(); } }',
      'a class keeps the ending that a filter asks for':
        'class «MailDao→PostDao» { int f(int n) { return n + 1; } } --- src/main/resources/beans.xml <context:include-filter type="regex" expression=".*Dao"/>',
    },
    impure: {
      'a collector keys it by its class':
        'class «Card→Credit» { } --- U.java class U { Object f() { return List.of(new «Card→Credit»()).stream().collect(java.util.stream.Collectors.toMap(p -> p.getClass().getSimpleName(), p -> 1)); } }',
      'a comparator sorts by its class':
        'class «Card→Credit» { } --- U.java class U { void f(List<Object> all) { all.add(new «Card→Credit»()); all.sort(java.util.Comparator.comparing(p -> p.getClass().getName())); } }',
      "method references give its class's name":
        'class «Card→Credit» { } --- U.java class U { Object f() { return java.util.stream.Stream.of(new «Card→Credit»()).map(Object::getClass).map(Class::getSimpleName).toList(); } }',
      "a collector's function writes it": `${FIELD} --- U.java class U { Object f(Gson gson) { return List.of(new A()).stream().collect(java.util.stream.Collectors.mapping(gson::toJson, java.util.stream.Collectors.joining())); } }`,
      'a consumer in a field writes it': `${FIELD} --- U.java class U { Gson gson; Consumer<Object> send = o -> System.out.println(gson.toJson(o)); void f() { List.of(new A()).forEach(send); } }`,
      'a function in a parameter writes it': `${FIELD} --- U.java class U { Object f(Function<Object, String> write) { return Optional.of(new A()).map(write); } Object g(Gson gson) { return f(gson::toJson); } }`,
      'an anonymous consumer writes it': `${FIELD} --- U.java class U { void f(Gson gson) { List.of(new A()).forEach(new Consumer<Object>() { public void accept(Object o) { System.out.println(gson.toJson(o)); } }); } }`,
      'Guava prints its class':
        'class «Card→Credit» { public String toString() { return com.google.common.base.MoreObjects.toStringHelper(this).toString(); } }',
      'Commons Lang prints its class':
        'import org.apache.commons.lang3.builder.*; class «Card→Credit» { public String toString() { return new ToStringBuilder(this, ToStringStyle.SHORT_PREFIX_STYLE).toString(); } }',
      'a lookup gives its class':
        'import java.lang.invoke.MethodHandles; class «Card→Credit» { static String key() { return MethodHandles.lookup().lookupClass().getSimpleName(); } }',
      "an enum's key holds its class":
        'enum «Size→Fit» { S; String key() { return getDeclaringClass().getSimpleName() + "." + name(); } }',
      'its class is appended to a key':
        'class «Card→Credit» { String key(String key) { key += getClass(); return key; } }',
      'its class is printed': 'class «Card→Credit» { void show(java.io.PrintWriter out) { out.println(getClass()); } }',
      "a mapper's protected method makes it":
        'public class A { String s; public void «setName→setTitle»(String name) { s = name; } public int size() { return s.length(); } } --- M.java @Mapper abstract class M { protected abstract A map(java.io.File file); }',
      "a mapper's inherited method makes it":
        'public class A { String s; public void «setName→setTitle»(String name) { s = name; } public int size() { return s.length(); } } --- From.java interface From { A map(java.io.File file); } --- M.java @Mapper interface M extends From { }',
      "a service's inherited method returns it": `${FIELD} --- Lookup.java public class Lookup { public A find() { return new A(); } } --- S.java @com.vaadin.hilla.Endpoint public class S extends Lookup { }`,
      'a package-private tool returns it': `${FIELD} --- S.java @Magic class S { A find() { return new A(); } }`,
    },
  }),
);
