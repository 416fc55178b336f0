// Totals over lists of any length, which are 0 for an empty one.

export function sumOf<Item>(items: readonly Item[], value: (item: Item) => number | boolean): number {
  let sum = 0;
  for (const item of items) sum += Number(value(item));
  return sum;
}

export function meanOf<Item>(items: readonly Item[], value: (item: Item) => number | boolean): number {
  return sumOf(items, value) / Math.max(1, items.length);
}

export function maxOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  return items.reduce((max, item) => Math.max(max, value(item)), 0);
}

export function distinct<Item>(items: readonly Item[], key: (item: Item) => unknown): number {
  return new Set(items.map(key)).size;
}

/** The first item with the highest value. */
export function highest<Item>(items: readonly Item[], value: (item: Item) => number): Item | undefined {
  const values = items.map(value);
  return items[values.indexOf(values.reduce((max, each) => Math.max(max, each), -Infinity))];
}
