import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

const ENHANCED = 'for (Item item : items) { ship(item); }';

test.each([
  'for (int i = 0; i < items.length; i++) { ship(items[i]); }',
  'for (Iterator<Item> it = items.iterator(); it.hasNext();) { Item item = it.next(); ship(item); }',
  'Iterator<Item> it = items.iterator(); while (it.hasNext()) { ship(it.next()); }',
])('%s', (loop) => {
  expect(foundInBody(loop, ENHANCED)).toEqual(['Replace Loop With Enhanced For']);
  expect(foundInBody(ENHANCED, loop)).toEqual(['Replace Enhanced For With Loop']);
});

test('a loop over something else', () => {
  expect(foundInBody(ENHANCED, 'for (Item item : paid) { ship(item); }')).toEqual([]);
});
