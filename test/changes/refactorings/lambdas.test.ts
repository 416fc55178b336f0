import { expect, test } from 'vitest';
import { foundInBody } from './found.ts';

const ANONYMOUS = 'sort(new Key<Item>() { @Override public int of(Item item) { return item.price(); } });';

test('an anonymous class, a lambda and a method reference', () => {
  expect(foundInBody(ANONYMOUS, 'sort(item -> item.price());')).toEqual(['Replace Anonymous With Lambda']);
  expect(foundInBody(ANONYMOUS, 'sort(item -> { return item.price(); });')).toEqual(['Replace Anonymous With Lambda']);
  expect(foundInBody('sort(item -> item.price());', 'sort(Item::price);')).toEqual([
    'Replace Lambda With Method Reference',
  ]);
  expect(foundInBody('sort(Item::price);', 'sort(item -> item.price());')).toEqual([
    'Replace Method Reference With Lambda',
  ]);
});

test('a lambda where there was no function', () => {
  expect(foundInBody('sort(BY_PRICE);', 'sort(item -> item.price());')).toEqual([]);
});
