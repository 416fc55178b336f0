// What Jackson, Lombok and Spring work out from a declaration, without a line of its own in the diff.
import { contract } from '../../src/checks/rules/contract.ts';
import { notInjected } from '../../src/checks/rules/not-injected.ts';
import { switchedOff } from '../../src/checks/rules/switched-off.ts';
import { says } from './support.ts';

const subtype = (root, own = '') =>
  `${root} abstract class A { } --- «Dog→Hound».java ${own} class «Dog→Hound» extends A { int age; int legs; int ears; }`;
const BY_NAME = '@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)';

says('type ids', contract, {
  'by name': [subtype(BY_NAME), 'The JSON type id `Dog` becomes `Hound`.'],
  'by class': [subtype('@JsonTypeInfo(use = Id.CLASS)'), 'The JSON type id `app.Dog` becomes `app.Hound`.'],
  'by deduction': [subtype('@JsonTypeInfo(use = Id.DEDUCTION)')],
  'with a name of its own': [subtype(BY_NAME, '@JsonTypeName("dog")')],
  'with a name in the list': [subtype(`${BY_NAME} @JsonSubTypes({@Type(value = «Dog→Hound».class, name = "dog")})`)],
  'listed without one': [
    subtype(`${BY_NAME} @JsonSubTypes(@Type(«Dog→Hound».class))`),
    'The JSON type id `Dog` becomes `Hound`.',
  ],
  'registered in code': [`${subtype(BY_NAME)} --- M.java class M { NamedType type; }`],
});

const entity = (root, own = '') =>
  `@Entity ${root} class A { @Id long id; } --- «Dog→Hound».java @Entity ${own} class «Dog→Hound» extends A { int age; int legs; int ears; }`;

says('discriminators', contract, {
  'in one table': [entity(''), 'The discriminator `Dog` becomes `Hound`, and no migration changes.'],
  'with a value of its own': [entity('', '@DiscriminatorValue("D")')],
});

const document = (annotation) =>
  `import org.springframework.data.mongodb.core.mapping.Document; @Document class A { ${annotation} private int «city→town»; }`;

says('stored and requested names', contract, {
  "a document's key": [
    document(''),
    'In `A`, the stored key `city` becomes `town`, so documents stored earlier load without that value.',
  ],
  'a key that is kept': [document('«→@Field("city")»')],
  'a constant in a request': [
    'enum A { «FAST, →»SLOW } --- C.java class C { @GetMapping("/a") void f(@RequestParam A speed) { } }',
    'Requests give `A` by name, and the constant `FAST` is gone.',
  ],
  'constants that only change places': [
    'enum A { «OPEN, SHUT→SHUT, OPEN» } --- E.java @Entity class E { A state; }',
    '`E.state` stores `A` by position, and `OPEN` and `SHUT` now have another.',
  ],
});

const creation = (values) => `--- S.java class S { A make() { return new A(${values}); } }`;
const RECORD = 'record A(«int from, int to→int to, int from») { }';
const SWAPPED =
  'The constructor of `A` now takes `to` in the place of `from`, but `S.java:4` still passes the old order.';

says('constructors that nobody wrote', contract, {
  "a record's components change places": [RECORD + creation('1, 2'), SWAPPED],
  "Lombok's fields do": [
    `@AllArgsConstructor class A { «int from; int to;→int to; int from;» }${creation('1, 2')}`,
    SWAPPED,
  ],
  'the caller follows': [RECORD + creation('«1, 2→2, 1»')],
  'or had that order all along': [RECORD + creation('B.to, B.from')],
  'or passes one value twice': [RECORD + creation('0, 0')],
  'a component is renamed': [`record A(int «from→start», int to) { }${creation('1, 2')}`],
  'an entity gets its first constructor': [
    '@Entity class A { @Id long id; «→A(long id) { this.id = id; } »}',
    'The entity `A` no longer has a constructor without parameters.',
  ],
  "and Lombok's beside it": [
    'import lombok.NoArgsConstructor; @Entity «→@NoArgsConstructor »class A { @Id long id; «→A(long id) { this.id = id; } »}',
  ],
});

const bean = (field, more = '') =>
  `@Service @RequiredArgsConstructor class A { ${field} int size() { return store.size(); } ${more} }`;
const UNSET = 'Nothing sets `A.store`, so it is null where it is used.';

says('injection', notInjected, {
  'a field loses its final': [bean('private «final →»Store store;'), UNSET],
  'or its annotation': [bean('«@Autowired →»private Store store;'), UNSET],
  'a field that was never set': [bean('private Store store;', '«→void f() { }»')],
  'a parameter of the same name': [
    '@Service class A { «→private Store store; »int size(Store store) { return store.size(); } }',
  ],
  'a setter takes over': [bean('private «final →»Store store;', '«→@Autowired void use(Store s) { store = s; }»')],
  "or Lombok's": [bean('«→@Setter »private «final →»Store store;')],
  'Lombok makes it final': [`«→@FieldDefaults(makeFinal = true)» ${bean('private «final →»Store store;')}`],
  'an unknown annotation may inject it': [bean('«@Autowired→@Magic» private Store store;')],
  'a static field': [
    bean('@Autowired private «→static »Store store;'),
    '`@Autowired` has no effect on `A.store`, since Spring injects no static field.',
  ],
});

const JOB = '--- Job.java @Service class Job { @Scheduled(fixedRate = 1) void run() { } }';
const moved = (more = '') =>
  `@SpringBootApplication${more} class A { }
   --- src/main/java/«app→jobs»/Job.java package «app→jobs»; @Service class Job { int a; int b; int c; }`;

says('what Spring is told to look for', switchedOff, {
  'the last switch goes': [
    `«@EnableScheduling →»@Configuration class A { } ${JOB}`,
    'No class has `@EnableScheduling` any more, which `@Scheduled` on `Job.run` needs.',
  ],
  'it moves to another class': [`«@EnableScheduling →»class A { } ${JOB} --- B.java «→@EnableScheduling »class B { }`],
  'or to Kotlin': [`«@EnableScheduling →»class A { } ${JOB} --- B.kt «→@EnableScheduling »class B`],
  'it gives way to its successor': [
    '«@EnableGlobalMethodSecurity→@EnableMethodSecurity» class A { @PreAuthorize("x") void f() { } }',
  ],
  'nothing needed it': [`«@EnableAsync →»class A { } ${JOB}`],
  'a bean leaves the scanned package': [moved(), '`Job` is no longer a bean: `A` does not scan the package `jobs`.'],
  'for one that is scanned too': [moved('«→(scanBasePackages = "jobs")»')],
  'and is imported': [moved(' «→@Import(Job.class)»')],
});
