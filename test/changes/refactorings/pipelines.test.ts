import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

const LOOP = 'for (Item item : items) { if (item.paid()) ship(item); }';

test('a loop that became a stream', () => {
  expect(foundInBody(LOOP, 'items.stream().filter(Item::paid).forEach(this::ship);')).toEqual([
    'Replace Loop With Pipeline',
  ]);
});

test('a stream that does something else', () => {
  expect(foundInBody(LOOP, 'users.stream().forEach(User::greet);')).toEqual([]);
});
