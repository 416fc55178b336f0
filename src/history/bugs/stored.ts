import type { History } from '../types.ts';

/** JSON that an earlier run left in the index, which vouches for its integrity. */
export function readStored<T>(history: History, name: string): T | null {
  const bytes = history.derived.read(name);
  return bytes && JSON.parse(bytes.toString());
}
