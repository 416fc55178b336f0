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

test('one field that turns up in a new class makes no extracted class', () => {
  const after = {
    'Person.java': `class Person { ${REST} }`,
    'Letter.java': 'class Letter { String postalCode; void post() { box.drop(this); } }',
  };
  expect(found({ 'Person.java': `class Person { ${REST} String postalCode; }` }, after)).toEqual([
    'Move Attribute postalCode>postalCode',
  ]);
});

test('a superclass is extracted for each class that gains it, whichever gave the members', () => {
  const after = {
    'Person.java': `class Person extends Party { ${REST} }`,
    'Firm.java': 'class Firm extends Party { }',
    'Party.java': `class Party { ${ADDRESS} }`,
  };
  expect(found({ ...PERSON, 'Firm.java': 'class Firm { }' }, after)).toContain('Extract Superclass Firm>Party');
});
