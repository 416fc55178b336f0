import { contract } from '../../src/checks/rules/contract.ts';
import { says } from './support.ts';

const renamed = (more = '') =>
  `@Entity class A { @Id long id; @Column(name = "last") private String «surname→familyName»; ${more} }`;
const repository = (methods = '') => `--- R.java interface R extends JpaRepository<A, Long> { ${methods} }`;
const stillUsed = (place, spelling = 'surname') =>
  `\`A.surname\` is renamed, but \`${place}\` still uses \`${spelling}\`.`;
const sorted = `${repository()} --- S.java class S { Object all(R r) { return r.findAll(Sort.by("surname")); } }`;

says("an entity's attribute", contract, {
  'a derived query, although the getter stays': [
    renamed('public String getSurname() { return «surname→familyName»; }') + repository('A findBySurname(String s);'),
    stillUsed('R.java:4', 'findBySurname'),
  ],
  'a query of a subclass': [
    `${renamed().replace('@Entity', '@MappedSuperclass')} --- B.java @Entity class B extends A { }
     --- R.java interface R extends JpaRepository<B, Long> { B findBySurname(String s); }`,
    stillUsed('R.java:4', 'findBySurname'),
  ],
  "a query of another module's class of that name": [
    `${renamed()} --- b/src/main/java/b/A.java package b; class A { }
     --- b/src/main/java/b/R.java package b; interface R extends JpaRepository<A, Long> { A findBySurname(String s); }`,
  ],
  'the other side of a relation': [
    `${renamed()} --- B.java class B { @OneToMany(mappedBy = "surname") List<A> all; }`,
    stillUsed('B.java:4'),
  ],
  'a relation to another class': [
    `${renamed()} --- B.java class B { A a; @OneToMany(mappedBy = "surname") List<C> all; }`,
  ],
  'a graph': [
    renamed() + repository('@EntityGraph(attributePaths = {"surname.parts"}) A findById(long id);'),
    stillUsed('R.java:4'),
  ],
  'a sort': [renamed() + sorted, stillUsed('S.java:4')],
  'a sort that may mean another entity': [`${renamed()}${sorted} --- B.java @Entity class B { String surname; }`],
  'a string that is no attribute': [
    `${renamed()} --- S.java class S { Object f(A a, Map m) { return m.get("surname"); } }`,
  ],
});

const entity = (annotation, query) =>
  `--- «Owner→Keeper».java ${annotation} @Table(name = "owners") class «Owner→Keeper» { @Id long id; int a; int b; }
   --- R.java interface R { @Query(${query}) long count(); }`;
const form = (annotation) =>
  `--- «Draft→Entry».java class «Draft→Entry» { int a; int b; int c; }
   --- C.java @Controller class C { @PostMapping("/a") String add(${annotation} «Draft→Entry» e) { return "page"; } }
   --- templates/page.html <form th:object="\${draft}">`;

says("a class's name", contract, {
  'a query': [
    entity('@Entity', '"select count(o) from Owner o"'),
    '`Owner` is renamed, but `R.java:3` still uses `Owner`.',
  ],
  'an entity that keeps its name': [entity('@Entity«→(name = "Owner")»', '"select count(o) from Owner o"')],
  SQL: [entity('@Entity', 'value = "select count(*) from Owner", nativeQuery = true')],
  'a form': [form('@Valid'), '`Draft` is renamed, but `page.html:1` still uses `draft`.'],
  'a form with a name of its own': [form('@ModelAttribute("draft")')],
});

const beans = (other, parameter = 'Client slow') =>
  `class A { @Bean Client «slow→patient»() { return new Client(9); } ${other} } --- S.java @Service class S { S(${parameter}) { } }`;
const FAST = '@Bean Client fast() { return new Client(); }';

says('a bean that is picked by the name of a variable', contract, {
  'one of two': [beans(FAST), 'The bean `slow` becomes `patient`, but `S.java:4` still uses `slow`.'],
  'the only one': [beans('')],
  'beside a primary one': [beans(`@Primary ${FAST}`)],
  'with a qualifier': [beans(FAST, '@Qualifier("fast") Client slow')],
});

const method = (annotation, parameter = 'long «id→key»') =>
  `class A { ${annotation} public long find(${parameter}) { return 1; } }`;
const lost = (annotation, text) =>
  `\`A.find\` has no parameter \`id\` any more, but its \`${annotation}\` still uses \`${text}\`.`;

says('a parameter', contract, {
  'the key of a cache': [method('@Cacheable(value = "a", key = "#id")'), lost('@Cacheable', '#id')],
  'an access check': [method('@PreAuthorize("#id == principal.id")'), lost('@PreAuthorize', '#id')],
  'a query': [method('@Query("from A where id = :id")'), lost('@Query', ':id')],
  'a query that follows': [method('@Query("from A where id = :«id→key»")')],
  'a name that is kept': [method('@Query("from A where id = :id")', '«→@Param("id") »long «id→key»')],
  "Postgres's cast": [method('@Query("select x::id")')],
});

const copied = (other, more = '') =>
  `@Data class A { private int «city→town»; } --- B.java @Data class B { private int ${other}; }
   --- S.java class S { void copy(A a, B b) { BeanUtils.copyProperties(a, b); ${more} } }`;

says('a property that is copied by name', contract, {
  'on one side': [
    copied('city'),
    '`A.city` is renamed and `B.city` is not, so `copyProperties` at `S.java:4` no longer copies it.',
  ],
  'on both': [copied('«city→town»')],
  'and now by hand': [copied('city', '«→b.setCity(a.getTown());»')],
});
