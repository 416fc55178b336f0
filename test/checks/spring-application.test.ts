import { expect } from 'vitest';
import { contract } from '../../src/checks/rules/contract.ts';
import { lostAdvice } from '../../src/checks/rules/lost-advice.ts';
import { says } from './support.ts';

const controller = (members) => `@RestController class A { ${members} }`;
const security = (patterns) =>
  `--- S.java class S { void f(H h) { h.requestMatchers(${patterns}).authenticated().requestMatchers("/**").permitAll(); } }`;
const MOVED = controller('@GetMapping("«/admin→/staff»/users") String f() { return ""; }');

says('routes', contract, {
  'a path variable is renamed on one side': [
    controller('@GetMapping("/pets/{«id→petId»}") String f(@PathVariable long id) { return ""; }'),
    '`A.f` takes the path variable `id`, and its path has no `{id}`.',
  ],
  'or on both': [controller('@GetMapping("/pets/{«id→key»:.+}") String f(@PathVariable long «id→key») { return ""; }')],
  "or is the class's": [
    `@RequestMapping("/{shop}") ${controller('@GetMapping String f(«→@PathVariable("shop") long id») { return ""; }')}`,
  ],
  'a security rule stays behind': [
    MOVED + security('"/admin/**"'),
    'The route `GET /admin/users` becomes `GET /staff/users`. The security rule at `S.java:4` fits only the old path.',
  ],
  'or follows': [
    MOVED + security('"/admin/**", "/staff/*"'),
    'The route `GET /admin/users` becomes `GET /staff/users`.',
  ],
});

const api = (valid = '@Valid') =>
  `--- Api.java @RestController class Api { @PostMapping("/a") A add(${valid} @RequestBody A a) { return a; } }`;

says('JSON', contract, {
  'a number becomes a string': [
    `record A(«long→String» id) { } ${api()}`,
    'In `A`, the JSON for `id` is now a string instead of a number.',
  ],
  'a number widens': [`record A(«int→long» id) { } ${api()}`],
  'a body gains a required key': [
    `record A(long id«→, @NotBlank String name») { } ${api()}`,
    'A request with `A` as its body is now refused without `name`.',
  ],
  'that nothing validates': [`record A(long id«→, @NotBlank String name») { } ${api('')}`],
});

const entity = (field) => `@Entity @Table(name = "pets") class A { @Id long id; ${field} }`;
const SCHEMA = '--- db/schema.sql CREATE TABLE pets (id INT, name TEXT, kind INT);';

says('entities', contract, {
  'an enum is stored another way': [
    entity('«→@Enumerated(EnumType.STRING) »Kind kind;'),
    '`A.kind` is now stored by name instead of by position, and no migration changes.',
  ],
  'a column becomes required': [
    entity('@Column(name = "name"«→, nullable = false») String name;') + SCHEMA,
    'The column of `A.name` is now required, and no migration changes.',
  ],
  'with its migration': [
    `${entity('@Column(name = "name"«→, nullable = false») String name;')} --- db/schema.sql CREATE TABLE pets (name TEXT«→ NOT NULL»);`,
  ],
  'a new entity has no table': [
    `${entity('')} --- B.java class C { } «→@Entity class B { @Id long id; }» ${SCHEMA}`,
    'The table `B` is new, and no migration changes.',
  ],
  'where Hibernate makes the schema': [`${entity('')} --- B.java class C { } «→@Entity class B { @Id long id; }»`],
  'a derived query keeps the old name': [
    `${entity('@Column(name = "n") String «surname→family»;')} --- R.java interface R extends JpaRepository<A, Long> { A findBySurname(String s); }`,
    expect.stringContaining('R.java'),
  ],
  'and so does a written one': [
    `${entity('@Column(name = "n") String «surname→family»;')} --- R.java interface R extends JpaRepository<A, Long> { @Query("select a from A a where a.surname = ?1") A one(String s); }`,
    expect.stringContaining('R.java'),
  ],
});

const value = (key) => `@Service class A { «→@Value("\${${key}}") String host; »}`;
const SETTINGS = '--- src/main/resources/application.properties mail.port=25';

says('@Value', contract, {
  'a new key is set nowhere': [
    value('mail.host') + SETTINGS,
    'The configuration key `mail.host` is set in no file, and `A.host` has no default.',
  ],
  'it has a default': [value('mail.host:localhost') + SETTINGS],
  'it is set': [value('mail.port') + SETTINGS],
  'it comes from the environment': [`${value('mail.host')}${SETTINGS} --- compose.yml MAIL_HOST: mail`],
});

const WRITES = 'orderRepository.save(a); stockRepository.delete(b);';

says('advice', lostAdvice, {
  "a write under the class's read-only transaction": [
    '@Transactional(readOnly = true) class A { public void f() { go(); «→petRepository.save(a);» } }',
    '`A.f` calls `petRepository.save` in a read-only transaction.',
  ],
  'under its own transaction': [
    '@Transactional(readOnly = true) class A { @Transactional public void f() { go(); «→petRepository.save(a);» } }',
  ],
  'the class loses its transaction': [
    `@Service «@Transactional →»class A { public void f() { ${WRITES} } public void g() { petRepository.save(a); } }`,
    '`A.f` no longer starts a transaction around `orderRepository.save` and `stockRepository.delete`.',
  ],
  'the transaction moves to the class': [
    `«→@Transactional »class A { «@Transactional →»public void f() { ${WRITES} } }`,
  ],
  'the class loses its access check': [
    '«@PreAuthorize("a") →»class A { «→@PreAuthorize("a") »public void f() { } public void g() { go(); } }',
    "`A.g` is no longer guarded by its class's `@PreAuthorize`.",
  ],
  'the check moves into the body': ['class A { «@PreAuthorize("a") →»public void f() { «→requireAdmin();» } }'],
  'another annotation takes its place': ['class A { «@PreAuthorize("a")→@AdminOnly» public void f() { } }'],
});
