const MAX_DEPTH = 8;
const MAX_LENGTH = 200;

/** Replaces each match of `placeholder`, whose one group that matches is the name. Null if a name is unknown. */
export function expand(
  text: string,
  placeholder: RegExp,
  lookUp: (name: string) => string | null | undefined,
): string | null {
  let result = text;
  for (let depth = 0; depth < MAX_DEPTH && result.length <= MAX_LENGTH; depth++) {
    if (!result.includes('$')) return result;
    result = result.replace(placeholder, (whole, first, second) => lookUp(first ?? second) ?? whole);
  }
  return null;
}
