const WORD = /\w{3,}/g;
const PART = /[A-Z]{2,}(?![a-z])|[A-Za-z][a-z]+|\d{2,}/g;

/** The terms by which texts are compared: each word in lower case, and the stems of its parts. */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  for (const word of new Set(text.match(WORD))) {
    const parts = word.match(PART) ?? [];
    if (parts.length > 1) terms.add(word.toLowerCase());
    for (const part of parts) terms.add(stem(part.toLowerCase()));
  }
  return terms;
}

/** Enough to join `parse`, `parser` and `parsing`, or `deser` and `deserialize`. */
function stem(word: string): string {
  return word.length > 4 ? word.slice(0, 5) : word;
}
