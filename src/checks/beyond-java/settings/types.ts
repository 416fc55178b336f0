export interface Setting {
  value: string;
  line: number | null;
}

/** A file's settings by their full keys, such as `spring.jpa.open-in-view`. */
export type Settings = Map<string, Setting>;

/** Gives the line of an offset into a text. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [...text.matchAll(/\n/g)].map(({ index }) => index);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** A key that repeats, as in a list, gathers its values. */
export function addSetting(settings: Settings, key: string, value: string, line: number | null): void {
  const earlier = settings.get(key);
  if (earlier) earlier.value += `, ${value}`;
  else settings.set(key, { value, line });
}
