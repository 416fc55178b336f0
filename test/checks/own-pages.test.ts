import { expect, test } from 'vitest';
import { contract, contractFindings } from '../../src/checks/rules/contract.ts';
import { inApplication } from '../changes/exposure/support.ts';
import { findingsIn, says } from './support.ts';

const pages = (members, annotation = '@Controller') =>
  `--- src/main/java/app/P.java package app; import org.springframework.web.bind.annotation.*; ${annotation} class P { ${members} }`;
const REMOVED =
  '@GetMapping("/home") String f() { return "a"; } «@GetMapping("/pets/{id}/edit") →»String g() { return "b"; }';
const MOVED = '@GetMapping("«/pets→/animals»") String f() { return "a"; }';
const NEEDS = '@PostMapping("/pets") String f(«→@RequestParam int age») { return "a"; }';
const form = (inputs) => ` --- form.html <form action="/pets" method="post">${inputs}</form>`;
const AGE = '«→<input name="age">»';

test.each([
  ['a page that nothing links to is removed', pages(REMOVED), 'contract'],
  ['a page that is still linked', `${pages(REMOVED)} --- a.html <a th:href="@{/pets/{id}/edit(id=1)}">`, 'warning'],
  ['or requested by a script', `${pages(REMOVED)} --- a.js fetch('/pets/' + pet.id + '/edit')`, 'warning'],
  ['a route of an API is removed', pages(REMOVED, '@RestController'), 'warning'],
  ['a page moves with its links', `${pages(MOVED)} --- a.html <a href="«/pets→/animals»">`, 'contract'],
  ['a page moves that only outsiders link to', pages(MOVED), 'warning'],
  ['the form sends the new parameter', `${pages(NEEDS)}${form(AGE)} --- menu.html <a href="/pets">`, 'contract'],
  ['the form does not', pages(NEEDS) + form(''), 'warning'],
  ['a second form does not', pages(NEEDS) + form(AGE) + form('').replace('form.html', 'other.html'), 'warning'],
  ['others may call it too', pages(NEEDS, '@RestController') + form(AGE), 'warning'],
])('%s', async (_, text, type) => {
  expect(await findingsIn(contract, inApplication(`class A { } ${text}`))).toMatchObject([{ type }]);
});

test('a release still lists a page that is removed', async () => {
  const rule = { run: (input) => contractFindings(input, Infinity) };
  expect(await findingsIn(rule, inApplication(`class A { } ${pages(REMOVED)}`))).toMatchObject([{ type: 'warning' }]);
});

const BODY = '{ log("one"); log("two"); log("three"); return "a"; }';

says('a handler that may succeed either of two', contract, {
  'is paired with neither': [
    `class A { } ${pages(`«@GetMapping("/edit") String edit() { return null; } →»@GetMapping("«/view→/dialog»") String «view→dialog»() ${BODY}`)}`,
    'The routes `GET /view` and `GET /edit` are gone.',
  ],
});
