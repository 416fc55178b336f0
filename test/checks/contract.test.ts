import { bypassedProxy } from '../../src/checks/rules/bypassed-proxy.ts';
import { contract } from '../../src/checks/rules/contract.ts';
import { says } from './support.ts';

const API = '--- Api.java @RestController class Api { @GetMapping("/a") A get() { return null; } }';
const POST = '--- Api.java @RestController class Api { @PostMapping("/a") void add(@RequestBody A a) { } }';
const GETTER = 'public class A { private int n; public int «getFullName→getTitle»() { return n; } }';
const field = (annotation = '') =>
  `${annotation} private int «surname→familyName»; int twice() { return 2 * «surname→familyName»; }`;
const strategy = (folder) => `--- ${folder}/application.properties spring.jackson.property-naming-strategy=SNAKE_CASE`;
const BOOT = '--- pom.xml <artifactId>spring-boot</artifactId>';

says('JSON', contract, {
  'a getter': [`${GETTER} ${API}`, 'In `A`, the JSON key `fullName` becomes `title`.'],
  "Lombok's getter": [`@Data class A { ${field()} } ${API}`, 'In `A`, the JSON key `surname` becomes `familyName`.'],
  "a record's component": [`record A(int id, int «a→b») { } ${API}`, 'In `A`, the JSON key `a` becomes `b`.'],
  "Gson's field": [
    `class A { ${field()} } --- U.java class U { String f() { return new Gson().toJson(new A()); } }`,
    'In `A`, the JSON key `surname` becomes `familyName`.',
  ],
  'a getter that turns public': [
    `public class A { «→public »int getHash() { return 1; } } ${API}`,
    'In `A`, the JSON key `hash` is now written too.',
  ],
  'an ignored property': [`@Data class A { «→@JsonIgnore »int n; } ${API}`, 'In `A`, the JSON key `n` is gone.'],
  'a key that is kept': [`@Data class A { ${field('«→@JsonProperty("surname")»')} } ${API}`],
  'a private field under Jackson': [`class A { ${field()} } ${API}`],
  'a new property': [`@Data class A { int a; «→int b; »} ${API}`],
  'a class that no mapper sees': [GETTER],
  'a secret that is now read, and still not written': [
    `@Data class A { «@JsonIgnore→@JsonProperty(access = JsonProperty.Access.WRITE_ONLY)» String secret; } ${API}`,
  ],
  'a getter that Lombok is told to leave out': [
    `@Data class A { «→@Getter(AccessLevel.NONE) »private int n; } ${API}`,
    'In `A`, the JSON key `n` is gone.',
  ],
  'a superclass that goes': [
    `@Data class B { int id; } @Data class A «extends B →»{ int n; } ${API}`,
    'In `A`, the JSON key `id` is gone.',
  ],
  "or gives way to a library's": [`@Data class B { int id; } @Data class A extends «B→Base» { int n; } ${API}`],
  'a key that is no longer written': [
    `@Data class A { «→@JsonProperty(access = JsonProperty.Access.WRITE_ONLY) »String email; } ${API}`,
    'In `A`, the JSON key `email` is gone.',
  ],
  'a helper that is named like a getter': [
    `public class A { private int a; private int b; public String text() { return "x" + «a * b + 1→getArea()»; } «→public int getArea() { return a * b + 1; } »} ${API}`,
    'In `A`, the JSON key `area` is now written too.',
  ],
  'a new getter of a class that is only read': [`«→@Getter »@Setter class A { private int n; } ${POST}`],
  'a setter of such a class': [
    `@Setter class A { ${field()} } ${POST}`,
    'In `A`, the JSON key `surname` becomes `familyName`.',
  ],
  'an alias for its old key': [`@Setter class A { ${field('«→@JsonAlias("surname")»')} } ${POST}`],
  'what it only computes': [`${GETTER} ${POST}`],
  'a key that is now only written': [
    `«→@JsonIgnoreProperties(value = "created", allowGetters = true) »@Data class A { long created; } ${API}`,
  ],
  'a strategy of the superclass': [
    `@JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class) class B { } @Data class A extends B { ${field()} } ${API}`,
    'In `A`, the JSON key `surname` becomes `family-name`.',
  ],
  "a strategy in Spring's settings": [
    `@Data class A { ${field()} } ${API} ${strategy('src/main/resources')}`,
    'In `A`, the JSON key `surname` becomes `family_name`.',
  ],
  'a key that is kept as those settings spell it': [
    `@Data class A { «→@JsonProperty("full_name") »int «fullName→title»; } ${API} ${strategy('src/main/resources')}`,
  ],
  "another module's settings": [
    `@Data class A { ${field()} } ${API} ${strategy('b/src/main/resources')}`,
    'In `A`, the JSON key `surname` becomes `familyName`.',
  ],
  'a key in capitals': [
    `@JsonNaming(UpperSnakeCaseStrategy.class) @Data class A { ${field()} } ${API}`,
    'In `A`, the JSON key `SURNAME` becomes `FAMILY_NAME`.',
  ],
});

const getter = (names) => `public class A { private int n; public int get«${names}»() { return n; } } ${API}`;

says('the capitals of a key', contract, {
  'Jackson 2 lowers all that lead': [getter('URL→Url')],
  'and those of the next word': [
    getter('HTTPStatus→HttpStatus'),
    'In `A`, the JSON key `httpstatus` becomes `httpStatus`.',
  ],
  'Jackson 3 keeps them': [
    `${getter('URL→Url')} --- pom.xml <groupId>tools.jackson.core</groupId>`,
    'In `A`, the JSON key `URL` becomes `url`.',
  ],
  "Lombok's getter takes the place of an editor's": [
    `«→@Getter »public class A { private int eTag; «public int geteTag() { return eTag; } →»} ${API}`,
    'In `A`, the JSON key `eTag` becomes `etag`.',
  ],
});

const body = (declaration, imports = '') =>
  `${imports} @Data class A { ${declaration}; } --- Api.java @RestController class Api { @PostMapping("/a") void add(@Valid @RequestBody A a) { } }`;

says('a required key', contract, {
  'a new constraint': [body('«→@NotNull »Integer age'), 'A request with `A` as its body is now refused without `age`.'],
  'a primitive, which is never null': [body('«→@NotNull »int age')],
  'a constraint of another group': [body('«→@NotNull(groups = Update.class) »Integer age')],
  "an editor's annotation": [body('«→@NotNull »Integer age', 'import org.jetbrains.annotations.NotNull;')],
});

says('the database', contract, {
  'a column that ends in capitals': [
    `@Entity class A { int id; «→int homeURL; »} ${BOOT} --- db/schema.sql CREATE TABLE a (id INT«→, homeurl INT»)`,
  ],
  'a column': [
    `@Entity class A { ${field()} } ${BOOT}`,
    'In `A`, the column `surname` becomes `family_name`, and no migration changes.',
  ],
  'a column with its migration': [
    `@Entity class A { ${field()} } ${BOOT} --- db/V2__rename.sql «→ALTER TABLE a RENAME surname TO family_name»`,
    'In `A`, the column `surname` becomes `family_name`, with a migration.',
  ],
  'a column that is named': [`@Entity class A { ${field('@Column(name = "last")')} }`],
  'a table': [
    '@Entity @Table(name = "«pets→animals»") class A { }',
    'In `A`, the table `pets` becomes `animals`, and no migration changes.',
  ],
  'a table that is quoted': ['@Entity @Table(name = "«Pets→`Pets`»") class A { }'],
  'a new column of a table with a schema': [
    '@Entity @Table(name = "pets") class A { int id; «→int age; »} --- db/schema.sql CREATE TABLE pets (id INT)',
    'In `A`, the column `age` is new, and no migration changes.',
  ],
  'a new column that Hibernate may add': ['@Entity class A { int id; «→int age; »}'],
  'a constant stored by name': [
    'enum A { OPEN, «SHUT→CLOSED» } --- E.java @Entity class E { @Enumerated(STRING) A state; A f() { return A.«SHUT→CLOSED»; } }',
    '`E.state` stores `A` by name, and the constant `SHUT` becomes `CLOSED`.',
  ],
  'a new constant, where the getter says to store names': [
    'enum A { «→NEW, »OPEN } --- E.java @Entity class E { A state; @Enumerated(EnumType.STRING) A getState() { return state; } }',
  ],
  'a constant stored by position': [
    'enum A { «→NEW, »OPEN } --- E.java @Entity class E { A state; }',
    '`E.state` stores `A` by position, and `OPEN` now has another.',
  ],
  'a constant that is appended': ['enum A { OPEN«→, NEW» } --- E.java @Entity class E { A state; }'],
  'a serialised field': [
    `class A implements Serializable { static final long serialVersionUID = 1L; ${field()} }`,
    'In the serialised form of `A`, the field `surname` becomes `familyName`, so objects stored earlier load without that value.',
  ],
  'a serialised field under a new version': [
    `class A implements Serializable { static final long serialVersionUID = «1L→2L»; ${field()} }`,
  ],
});

const handler = (path, parameters = '') =>
  `@RestController @RequestMapping("/api") class A { static final String P = "/pets"; @GetMapping(${path}) int f(${parameters}) { return 1; } }`;

says('requests', contract, {
  'a route': [
    `${handler('«P→"/animals"»')} --- a.html <a href="/api/pets">`,
    'The route `GET /api/pets` becomes `GET /api/animals`. `a.html:1` still uses the old path.',
  ],
  'a route that is removed': [
    '@RestController class A { @GetMapping("/a") int f() { return 1; } «@GetMapping("/b") →»int g() { return 2; } }',
    'The route `GET /b` is gone.',
  ],
  'a route that moves to a generated interface': [
    '@RestController class A «→implements AApi »{ @GetMapping("/a") int f() { return 1; } «@GetMapping("/b")→@Override» public int g() { return 2; } }',
  ],
  'a route that moves up to a superclass': [
    `@RestController @RequestMapping("/api") class A extends Crud { «@GetMapping("/all") public int all() { return 1; } →»}
     --- Crud.java abstract class Crud { «→@GetMapping("/all") public int all() { return 1; } »}`,
  ],
  'a prefix that moves up to a superclass': [
    `@RestController «@RequestMapping("/api") →»class A extends Api { @GetMapping("/a") int f() { return 1; } }
     --- Api.java «→@RequestMapping("/api") »abstract class Api { }`,
  ],
  'an override with another route': [
    `@RestController class A extends Crud { @GetMapping("«/all→/every»") public int all() { return 2; } }
     --- Crud.java abstract class Crud { @GetMapping("/all") public int all() { return 1; } }`,
    'The route `GET /all` becomes `GET /every`.',
  ],
  'a page whose name is not ASCII': [
    `${handler('«P→"/animals"»')} --- übersicht.html <a href="/api/pets">`,
    'The route `GET /api/pets` becomes `GET /api/animals`. `übersicht.html:1` still uses the old path.',
  ],
  'the same route, written otherwise': [handler('«P + "/{id}"→"pets/{pet}/"»')],
  'a parameter': [
    handler('P', '@RequestParam int «page→from»'),
    'The request parameter `page` of `GET /api/pets` becomes `from`.',
  ],
  'a parameter without an annotation': [
    handler('P', 'int «page→from»'),
    'The request parameter `page` of `GET /api/pets` becomes `from`.',
  ],
  'a property of an object of parameters': [
    `${handler('P', '@Valid Q q')} --- Q.java @Data class Q { int «page→from»; }`,
    'In `Q`, the request parameter `page` becomes `from`.',
  ],
  'an object that comes from elsewhere': [
    `${handler('P', '@AuthenticationPrincipal Q q')} --- Q.java @Data class Q { int «page→from»; }`,
  ],
  'a route in an unchanged file, through two constants': [
    `${handler('Paths.ALL')} --- Paths.java class Paths { static final String PETS = "«/pets→/animals»"; static final String ALL = PETS + "/all"; }`,
    'The route `GET /api/pets/all` becomes `GET /api/animals/all`.',
  ],
  'a required parameter': [
    handler('P', '«→@RequestParam int page»'),
    '`GET /api/pets` now refuses requests without `page`.',
  ],
  'an optional parameter': [handler('P', '«→@RequestParam(defaultValue = "1") int page»')],
});

says('configuration and old names', contract, {
  'a key': [
    `@Data @ConfigurationProperties("mail") class A { ${field()} } --- application.yml mail:\n  surname: 3`,
    'The configuration key `mail.surname` becomes `mail.family-name`. `application.yml:2` still sets `mail.surname`.',
  ],
  'a key whose new name holds the old one': [
    `class A { @Value("\${ui.«tile→tiles».url:1}") int n; } --- application.properties ui.tiles.url=3`,
    'The configuration key `ui.tile.url` becomes `ui.tiles.url`.',
  ],
  'a key whose last part stands under another parent': [
    `class A { @Value("\${«mail→smtp».host:1}") int n; } --- application.yml a: 1\nmail:\n  port: 1\nsmtp:\n  host: 3`,
    'The configuration key `mail.host` becomes `smtp.host`.',
  ],
  'a key in nested and inline maps': [
    `class A { @Value("\${app.mail.«host→name»:1}") int n; } --- application.yml a: 1\napp:\r\n  b:\n    c: 1\n  mail: { port: 1, host: 3 }`,
    'The configuration key `app.mail.host` becomes `app.mail.name`. `application.yml:5` still sets `app.mail.host`.',
  ],
  ...Object.fromEntries(
    [
      ['app.name', 'application.properties app.name              = x'],
      ['app.baseURL', 'application.properties app.baseURL=x'],
      ['app.name', 'application.yml a: 1\n"app":\n  "name": x'],
    ].map(([key, file]) => [`a new key in ${file}`, [`class A { «→@Value("\${${key}}") »String s; } --- ${file}`]]),
  ),
  'a new key that no file sets': [
    `class A { «→@Value("\${app.name}") »String s; } --- application.properties app.names=x`,
    'The configuration key `app.name` is set in no file, and `A.s` has no default.',
  ],
  'an injected key': [`class A { @Value("\${«a.b→a.c»:1}") int n; }`, 'The configuration key `a.b` becomes `a.c`.'],
  'a template': [
    `${GETTER} --- templates/list.html <p th:text="\${user.fullName}">`,
    '`A.getFullName` is renamed, but `list.html:1` still uses `fullName`.',
  ],
  'a template that may mean another class': [
    `${GETTER} --- B.java class B { public int getFullName() { return 1; } } --- list.html \${b.fullName}`,
  ],
  'a template that may mean a key of a map': [
    `${GETTER} --- B.java class B { void f(Map m) { m.put("fullName", 1); } } --- list.html \${b.fullName}`,
  ],
  'a template that follows': [`${GETTER} --- list.html \${a.«fullName→title»}`],
  'a query': [
    `@Entity class A { ${field('@Column(name = "last")')} } --- R.java class R { String q = "select x from A x where x.surname = 1"; }`,
    '`A.surname` is renamed, but `R.java:3` still uses `surname`.',
  ],
  'a class in a list of providers': [
    '--- «Zip→Packer».java class «Zip→Packer» { int one() { return 1; } } --- META-INF/spring.factories x=app.Zip',
    '`Zip` is renamed, but `spring.factories:1` still uses `app.Zip`.',
  ],
  ...Object.fromEntries(
    [
      'B.java class B { @Bean("live") int other() { return 2; } }',
      'B.java class B { @Bean @Qualifier("live") int other() { return 2; } }',
      'Live.java @Service class Live { }',
      'beans.xml <bean id="live"/>',
    ].map((other) => [
      `a bean whose name is defined by ${other}`,
      [
        `class A { @Bean int «live→primary»() { return 1; } } --- U.java class U { @Qualifier("live") int n; } --- ${other}`,
      ],
    ]),
  ),
  'a bean': [
    'class A { @Bean int «live→primary»() { return 1; } } --- U.java class U { @Qualifier("live") int n; }',
    'The bean `live` becomes `primary`, but `U.java:4` still uses `live`.',
  ],
});

const SAVE = '@Transactional public void save() { System.gc(); }';
const NEW = '@Transactional(propagation = Propagation.REQUIRES_NEW)';
const cached = (name) =>
  `class A { @Cacheable("pets") public int find() { return 1; } @CacheEvict(cacheNames = "${name}") public void save() { «→find(); »} }`;

says('proxies', bypassedProxy, {
  'a private method': [
    'class A { @Transactional «public→private» void save() { } }',
    '`@Transactional` has no effect on `A.save`, since a proxy cannot intercept a private method.',
  ],
  'a final method of an annotated class': [
    '@Transactional class A { public «→final »void save() { } }',
    '`@Transactional` has no effect on `A.save`, since a proxy cannot intercept a final method.',
  ],
  'a new call on this': [
    `class A { ${SAVE} public void all() { «→save(); »} }`,
    '`A.all` calls `save` on `this`, past the proxy, so its `@Transactional` does not apply.',
  ],
  'a call inside a transaction': [`class A { ${SAVE} @Transactional public void all() { «→save(); »} }`],
  'a new transaction inside an ordinary one': [
    `class A { ${NEW} public void save() { } @Transactional public void all() { «→save(); »} }`,
    '`A.all` calls `save` on `this`, past the proxy, so its `@Transactional` does not apply.',
  ],
  'a new transaction inside its like': [
    `class A { ${NEW} public void save() { } ${NEW} public void all() { «→save(); »} }`,
  ],
  'a read of the cache that the caller empties': [cached('pets')],
  'a read of another cache': [
    cached('owners'),
    '`A.save` calls `find` on `this`, past the proxy, so its `@Cacheable` does not apply.',
  ],
  'an old call on this': [`class A { ${SAVE} public void all() { save(); «→System.gc(); »} }`],
});
