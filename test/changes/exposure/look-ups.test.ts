import { cases } from '../purity/cases.ts';
import { application } from './support.ts';

const GETTER = 'public class A { private int n; public int «getSeats→getPlaces»() { return n; } }';
const CHECK = 'public class A { public int «check→verify»(int n) { return n + 1; } }';

cases(
  'names that are looked up from afar',
  application({
    pure: {
      "a method's name is a script's call in the browser": `${CHECK} --- src/main/resources/static/a.js form.check(1);`,
      "a method's name is a picture's id": `${CHECK} --- src/main/resources/static/icons.svg <g id="check"/>`,
    },
    impure: {
      "a grammar's action calls it": `${CHECK} --- src/main/antlr4/app/Q.g4 value: INT { total = helper.check($INT.int); } ;`,
      "a lexer's action calls it": `${CHECK} --- src/main/jflex/q.flex [0-9]+ { return helper.check(yylength()); }`,
      "a page's fragment calls it": `${CHECK} --- src/main/webapp/WEB-INF/head.inc <%= helper.check(1) %>`,
      'a script in an unknown language calls it': `${CHECK} --- src/main/resources/rules/fee.jexl order.check(3) + 1`,
      'a picture is a template': `${GETTER} --- src/main/resources/templates/badge.svg <text th:text="\${a.seats}"/>`,
      'a style sheet is a template': `${GETTER} --- src/main/resources/templates/theme.css td { width: [[\${a.seats}]]px }`,
      'Robot Framework names a keyword':
        'public class A { public int «openAccount→createAccount»() { return 1; } } --- src/test/robot/a.robot *** Settings ***\nLibrary  app.A\n*** Test Cases ***\nFirst\n  Open Account',
      'a class is formatted into a key':
        'public class «A→B» { int f() { return 1; } } --- U.java class U { String key() { return String.format("%s:1", «A→B».class); } }',
      "a helper shortens the class's name":
        'public class «A→B» { int f() { return 1; } } --- U.java class U { String table() { return org.apache.commons.lang3.ClassUtils.getShortClassName(«A→B».class); } }',
      "a class's text is a key": 'public class «A→B» { String key() { return getClass().toString(); } }',
      'a translation is renamed':
        'class «Texts_de→GermanTexts» extends java.util.ListResourceBundle { protected Object[][] getContents() { return new Object[0][]; } } --- U.java class U { Object f() { return java.util.ResourceBundle.getBundle("app.Texts"); } }',
      'a plug-in that a setting names is renamed':
        'class «Fast→Quick» implements Engine { public int go() { return 1; } } --- Engine.java public interface Engine { int go(); } --- U.java class U { Engine f(String name) throws Exception { return (Engine) Class.forName(name).getDeclaredConstructor().newInstance(); } }',
      'a private command is renamed':
        'public class A { Object run(String c) throws Exception { return A.class.getDeclaredMethod(c).invoke(this); } private int «stop→halt»() { return 1; } }',
      'a stored event names its listener':
        '@Service class A { @org.springframework.transaction.event.TransactionalEventListener public void «on→handle»(String e) { System.gc(); } } --- pom.xml <artifactId>spring-modulith-starter-jpa</artifactId>',
      "a violation's path holds a cascaded parameter":
        '@Service @org.springframework.validation.annotation.Validated class A { public int f(@jakarta.validation.Valid Object «order→o») { return «order→o».hashCode(); } }',
      'Bukkit rebuilds an object':
        'public class A implements org.bukkit.configuration.serialization.ConfigurationSerializable { public Map<String, Object> serialize() { return Map.of(); } public static A «deserialize→read»(Map<String, Object> m) { return new A(); } }',
      'FitNesse names a column':
        'public class A { public int «totalPrice→sum»() { return 1; } } --- FitNesseRoot/Prices.wiki !|app.A|\n|total price?|',
      'a mail in Markdown': 'class A { } --- emails/welcome.md «Hello→Bye» {{name}}',
      'a prompt beside the code': 'class A { } --- agent/triage.prompt.md «Approve→Refuse» refunds.',
      'a translated help text': 'class A { } --- i18n/de/help.md «Ja→Nein»',
      'a view in Markdown': 'class A { } --- app/views/terms.md «30→14» days',
      'Markdown beside the classes of any package': 'class A { } --- src/de/acme/help.md «Ja→Nein»',
    },
  }),
);
