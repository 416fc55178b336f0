/** Returns numbers in [0, 1). */
export type Random = () => number;

/** Mulberry32: the same seed gives the same model on every machine. */
export function seededRandom(seed: number): Random {
  let state = seed | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** `count` draws with replacement from 0 to `count` - 1. */
export function resample(count: number, random: Random): number[] {
  return Array.from({ length: count }, () => Math.floor(random() * count));
}
