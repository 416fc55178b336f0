import { expect, test } from 'vitest';
import { found } from './found.ts';

const ADDRESS = 'String street; String label() { return street.trim() + ", " + city().toUpperCase(); }';
const REST = 'String name; void greet() { say(name); } void leave() { wave(); }';
const PERSON = { 'Person.java': `class Person { ${REST} ${ADDRESS} }` };

test('a class, a superclass and a subclass', () => {
  const after = (person: string, other: string) => ({
    'Person.java': `class Person ${person} ${REST} }`,
    'Other.java': `class Other ${other} ${ADDRESS} }`,
  });
  expect(found(PERSON, after('{ Other other;', '{'))).toContain('Extract Class Person>Other');
  expect(found(PERSON, after('extends Other {', '{'))).toContain('Extract Superclass Person>Other');
  expect(found(PERSON, after('{', 'extends Person {'))).toContain('Extract Subclass Person>Other');
});

test('an interface declares what the class already had', () => {
  const after = (member: string) => ({
    'Person.java': `class Person implements Other { ${REST} ${ADDRESS} }`,
    'Other.java': `interface Other { ${member} }`,
  });
  expect(found(PERSON, after('String label();'))).toEqual(['Extract Interface Person>Other']);
  expect(found(PERSON, after('default void fly() {}'))).toEqual([]);
});
