import { expect, test } from 'vitest';
import { offsetsOf } from '../../../src/references/mentions/occurrences.ts';
import { holdsWord } from '../../../src/references/word-filter.ts';
import { cases } from '../purity/cases.ts';
import { analyse } from '../support.ts';
import { application } from './support.ts';

const GETTER = 'public class A { public int «getFullName→getTitle»() { return 1; } }';
const PRIVATE = 'class A { private int «width→columns»; int f() { return «width→columns»; } }';
const METHOD = 'public class A { public static int «load→read»() { return 1; } }';

cases(
  'names outside Java',
  application({
    pure: {
      'in a style sheet': `${METHOD} --- site.css .load { top: 0 }`,
      'in a sentence of a page': `${METHOD} --- a.html <p>Please load it again</p>`,
      'in a sentence of a string': `${METHOD} --- U.java class U { String s = "could not load the file"; }`,
      'in a script that knows nothing of the class': `${METHOD} --- app.js image.load();`,
      "in a linter's settings": `${METHOD} --- spotbugs-exclude.xml <Class name="app.A"/><Method name="load"/>`,
      'a private name in a page': `${PRIVATE} --- a.html <img width="2">`,
      "a private name in another class's string": `${PRIVATE} --- U.java class U { String key = "width"; }`,
    },
    impure: {
      'a property in a template': `${GETTER} --- templates/a.html <p th:text="\${user.fullName}"></p>`,
      'the new property in a template': `${GETTER} --- a.ftl \${user.title}`,
      'a property in kebab case': `${GETTER} --- application.yml full-name: x`,
      'a property in an expression': `${GETTER} --- U.java class U { String key = "#p0.fullName == 1"; }`,
      'a getter that a page reads is narrowed': `public class A { «public →»int getAge() { return 1; } } --- a.jsp \${user.age}`,
      'a call in Kotlin': `${METHOD} --- U.kt fun f() = with(a) { load() }`,
      'parameters that Groovy passes':
        'public class A { static int f(«int a, int b→int b, int a») { return a - b; } } --- u.groovy A.f(1, 2)',
      'a private field in a mapping': `${PRIVATE} --- A.hbm.xml <class name="app.A"><property name="width"/></class>`,
      'a private field that any object is asked for': `${PRIVATE} --- U.java class U { Object f(Object o) throws Exception { return o.getClass().getDeclaredField("width"); } }`,
      'a name that is put together':
        'class A { void «onOpen→opened»() { System.gc(); } } --- U.java class U { Object f(Class<?> c, String e) throws Exception { return c.getMethod("on" + e); } }',
      'a parameter in a mapper':
        'interface A { int count(int «age→years»); } --- A.xml <mapper namespace="app.A"><select id="count">#{age}</select></mapper>',
      'a field of a class with native code':
        'class A { private long «handle→pointer»; long get() { return «handle→pointer»; } native void open(); }',
      'a copy of a field that a handle sets':
        'class A { private int state; static String N = "state"; int f() { «int saved = state; →»g(); return «saved→state»; } void g() { } }',
    },
  }),
);

const renamed = (members = '') =>
  `--- «Login→Entry».java public class «Login→Entry» { int one() { return 1; } int two() { return 2; } ${members} }`;
const moved = (head = 'public class Pay') =>
  `--- src/main/java/app/«core→books»/Pay.java package app.«core→books»; ${head} { int one() { return 1; } }`;

cases(
  'classes',
  application({
    pure: {
      renamed: renamed(),
      'renamed, with its logger': renamed('Logger log = LoggerFactory.getLogger(«Login→Entry».class.getName());'),
      moved: moved(),
      'moved within a configured package': `${moved()} --- application.properties logging.level.app=debug`,
      'moved, beside a class that a file names': `${moved()} --- beans.xml <bean class="app.core.Other"/>`,
    },
    impure: {
      'a resource is named after it': `${renamed()} --- src/main/resources/app/Login_de.properties a=b`,
      'a service file is named after it': `${renamed()} --- src/main/resources/META-INF/services/app.Login x`,
      'a template knows it as an attribute': `${renamed()} --- a.html <form th:object="\${login}">`,
      'it prints its name': renamed('public String toString() { return getClass().getSimpleName(); }'),
      'it is a program': renamed('public static void main(String[] all) { }'),
      'it has a management interface': `${renamed()} --- LoginMBean.java interface LoginMBean { }`,
      'it leaves a configured package': `${moved()} --- application.properties logging.level.app.core=debug`,
      'it enters a scanned package': `${moved()} --- U.java class U { String scanned = "app.books"; }`,
      'it leaves an exported package': `${moved()} --- src/main/java/module-info.java module app { opens app.core; }`,
      "it leaves a package's annotations": `${moved()} --- src/main/java/app/core/package-info.java @Magic package app.core;`,
      'it leaves a pointcut': `${moved()} --- Audit.java @Aspect class Audit { @Around("within(*..core.*)") void f() { } }`,
      'it goes to the tests':
        '--- src/«main→test»/java/app/Pay.java package app; class Pay { int one() { return 1; } }',
      'it goes to another module':
        '--- «core→extras»/src/main/java/app/Pay.java package app; class Pay { int one() { return 1; } }',
    },
  }),
);

cases('comments that are read', {
  pure: { 'a plain one': '/* «old→new» words, with @param and DEPS */ class A { }' },
  impure: {
    JBang: '//DEPS a:b:«1→2»\nclass A { }',
    'a new option': '«→//JAVA_OPTIONS -Xmx8m\n»class A { }',
    'a preprocessor': 'class A { void f() {\n//#if «A→B»\ng();\n//#endif\n} }',
    "GWT's JavaScript": 'class A { native int f() /*-{\nreturn «1→2»\n}-*/; }',
    "a Maven plugin's goal": '/**\n * @goal «pack→zip»\n */\nclass A { }',
  },
});

test('a member without a name is mentioned nowhere', () => {
  expect(offsetsOf('a = b', '')).toEqual([]);
  expect(holdsWord(Buffer.from('ab'), '')).toBe(false);
});

test('an initialiser can move in a tree that has resources', async () => {
  const block = 'static { System.setProperty("a", "b"); System.out.println("started"); }';
  const files = (a, b) => ({ 'A.java': `class A { ${a} }`, 'B.java': `class B { ${b} }`, 'app.properties': 'a = b' });
  expect((await analyse(files(block, ''), files('', block))).pure).toBe(false);
});
