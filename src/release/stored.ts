import type { History } from '../history/types.ts';
import { packageVersion } from '../package-path.ts';
import { fingerprint } from '../risk/context.ts';

/** Keeps plain data in the index. `name` carries the caller's version, and `inputs` all else that the result depends on. */
export async function stored<Value>(
  { derived }: History,
  name: string,
  inputs: unknown[],
  compute: () => Promise<Value>,
): Promise<Value> {
  const file = `${name}-${fingerprint([packageVersion(), ...inputs])}`;
  const known = derived.read(file);
  if (known) return JSON.parse(known.toString());
  const value = await compute();
  derived.write(file, JSON.stringify(value));
  return value;
}
