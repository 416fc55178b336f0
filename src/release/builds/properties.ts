const MAX_DEPTH = 5;
const MAX_LENGTH = 200;

/** Replaces `${name}` and `$name`. An unknown name stays as written. */
export function expand(text: string, lookUp: (name: string) => string | undefined): string {
  let result = text.slice(0, MAX_LENGTH);
  for (let depth = 0; depth < MAX_DEPTH && result.includes('$'); depth++) {
    result = result
      .replace(
        /\$\{([^{}]+)\}|\$([\w.]+)/g,
        (whole, braced?: string, bare?: string) => lookUp(braced ?? bare!) ?? whole,
      )
      .slice(0, MAX_LENGTH);
  }
  return result;
}
