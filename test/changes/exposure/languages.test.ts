import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const TOTAL = 'public class A { public int «getTotal→getSum»() { return 1; } }';

cases(
  'templates and other languages',
  application({
    impure: {
      "a Handlebars helper's argument": `${TOTAL} --- src/main/resources/bill.hbs {{money total}}`,
      'a Pebble test': `${TOTAL} --- src/main/resources/bill.peb {% if total is even %}x{% endif %}`,
      'a mail template in a text file': `${TOTAL} --- src/main/resources/mail/bill.txt You owe [(\${bill.total})].`,
      'a template with a long extension': `${TOTAL} --- src/main/resources/bill.handlebars {{total}}`,
      'Kotlin sets a boolean property':
        'public class A { boolean b; public boolean isOpen() { return b; } public void «setOpen→markOpen»(boolean v) { b = v; } } --- src/main/kotlin/U.kt fun f() { door().isOpen = true }',
      'Kotlin lowers an acronym':
        'public class A { public String «getURLPath→getPath»() { return ""; } } --- src/main/kotlin/U.kt fun f() = page().urlPath',
      'Groovy reads a static getter as a property':
        'public class A { public static int «getLimit→getMost»() { return 1; } } --- src/main/groovy/U.groovy println A.limit',
      'Groovy calls an operator':
        'public class A { public A «plus→sum»(A o) { return o; } } --- src/main/groovy/U.groovy println(new A() + new A())',
      'Scala calls apply':
        'public class A { public int «apply→at»(int i) { return i; } } --- src/main/scala/U.scala object U { val n = new A()(1) }',
      'a Gradle script calls it':
        '--- buildSrc/src/main/java/A.java public class A { public void «sign→seal»() { System.out.println(1); } } --- build.gradle.kts release { sign() }',
      'a script that the program runs':
        'public class A { public void «send→post»() { System.out.println(1); } } --- src/main/resources/scripts/rule.js mailer.send();',
      "JRuby's spelling":
        'public class A { public void «sendMail→post»() { System.out.println(1); } } --- src/main/ruby/rule.rb mailer.send_mail',
      'a query in Java with a keyword beside it': `${TOTAL} --- Q.java class Q { String filter = "total between 1 and 5"; }`,
    },
  }),
);

cases(
  'native code',
  application({
    impure: {
      'native code calls back a private method':
        'public class A { private void «done→finished»() { System.out.println(1); } } --- N.java class N { static native void run(A a); } --- src/main/c/n.c jmethodID m = (*e)->GetMethodID(e, (*e)->GetObjectClass(e, o), "done", "()V");',
      'a library from elsewhere calls back':
        'public class A { public void «done→finished»() { System.out.println(1); } } --- N.java class N { static native void run(A a); }',
      'Rust calls it':
        'public class A { public void «done→finished»() { System.out.println(1); } } --- native/src/lib.rs env.call_method(listener, "done", "()V", &[]);',
    },
  }),
);

cases(
  'directives',
  application({
    impure: {
      'a Maven goal ceases to be an aggregator': `/**\n * @goal run\n« * @aggregator\n→» */\nclass A {}`,
      'the second line of a Maven parameter': `class A {\n/**\n * @parameter\n *   default-value="«1→2»"\n */\nint n; }`,
      "a launcher's options": `--- bin/Run.java ///usr/bin/java --source «17→21» "$0"\nclass Run {}`,
    },
  }),
);

cases(
  'files that are named like documentation',
  application({
    impure: {
      "a component's template is named like a notice": '--- ui/src/app/authors/authors.html <p>«a→b»</p>',
      "a view is named like Javadoc's overview": '--- ui/src/views/overview.html <p>«a→b»</p>',
      'a script is named like a notice': '--- scripts/changelog git log «-1→-2»',
      'a list of data is named like a notice': '--- config/license-keys.txt «a→b»',
      "a front end's site": '--- frontend/src/site/main.css p { color: «red→blue» }',
    },
  }),
);

cases(
  'a private name in a message',
  application({
    pure: {
      "a private method's name starts its log message":
        'class A { Logger log; private void «refresh→reload»() { log.info("refresh: done"); } void f() { «refresh→reload»(); } }',
      "a private field's name is in toString's label":
        'class A { private int «count→n»; void f() { if («count→n» < 0) throw new IllegalStateException("count < 0"); } }',
    },
  }),
);
