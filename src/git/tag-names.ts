/** A preview is a published alpha, beta or milestone. */
export type Stage = 'release' | 'preview' | 'candidate';

export interface Version {
  /** The words before the number, without those that every product shares. Empty for `v1.2`. */
  product: string[];
  numbers: number[];
  stage: Stage;
  /** Orders the tags of one number: the step, its count, then the candidate for that step. */
  qualifier: [number, number, number];
}

// Maven's order, with the spellings that projects use.
const STEPS = [
  /^(a|alpha|ea)$/,
  /^(b|beta)$/,
  /^(m|am|milestone|jsr|preview|pre)$/,
  /^(rc|cr|candidate)$/,
  /^(final|ga|release|incubating|incubator|stable|lts)$/,
  /^(sp|sr|sec|p|patch|hotfix|u|update)$/,
];
const CANDIDATE = 3;
const FINAL = 4;
const NO_CANDIDATE = Number.MAX_SAFE_INTEGER;

const SHARED_WORDS = /^(v|r|rel|releases?|released|ver|version|tags?|project|parent|root|apache)$/;
const OTHER_PURPOSE = /^(pre|post|before|after|archive|backup|old|wip|tmp|snapshot|nightly|branch|docs?|site)$/;
// The number starts a word or follows `v` or `r`, so the 2 of `vfs2-2.1` belongs to the name.
const NUMBERED = /^(|.*?[-_/@ ])(?:v|r|rel|release)?\.?(\d+(?:[._]\d+)+|\d+(?:-\d+){2})(.*)$/;
const GLUED = /^([a-z]+)(\d+(?:\.\d+)+)(.*)$/;
const SINGLE = /^()(?:v|r|release[-_/]?)(\d+)(|-\D.*)$/;

/** Null for a tag that is no release, such as `sandbox`, `2.2-broken` or `2.4.1-SNAPSHOT`. */
export function parseVersion(tag: string): Version | null {
  const name = tag.toLowerCase().replace(/\+.*/, '');
  const match = NUMBERED.exec(name) ?? GLUED.exec(name) ?? SINGLE.exec(name);
  if (!match) return null;
  const product = (match[1]!.match(/[a-z]+/g) ?? []).filter((word) => !SHARED_WORDS.test(word));
  const qualifier = parseQualifier(match[3]!);
  if (!qualifier || product.some((word) => OTHER_PURPOSE.test(word))) return null;
  const [step, , candidate] = qualifier;
  const stage = step === CANDIDATE || candidate !== NO_CANDIDATE ? 'candidate' : step < FINAL ? 'preview' : 'release';
  return { product, numbers: match[2]!.split(/[._-]/).map(Number), stage, qualifier };
}

function parseQualifier(suffix: string): Version['qualifier'] | null {
  // ZooKeeper numbers its candidates without a word: `3.9.5-0`.
  if (/^-\d+$/.test(suffix)) return [CANDIDATE, Number(suffix.slice(1)), NO_CANDIDATE];
  const qualifier: Version['qualifier'] = [FINAL, 0, NO_CANDIDATE];
  for (const [, word, digits] of suffix.matchAll(/([a-z]+)[-_.#]?(\d*)/g)) {
    const step = STEPS.findIndex((spelling) => spelling.test(word!));
    if (step < 0) return null;
    if (step === CANDIDATE && qualifier[0] !== FINAL) qualifier[2] = Number(digits);
    else if (step !== FINAL) qualifier.splice(0, 2, step, Number(digits));
  }
  return qualifier;
}

/** Negative when `a` is the lower version. `2.4` and `2.4.0` are equal. */
export function compareVersions(a: Version, b: Version): number {
  return compareNumbers(a.numbers, b.numbers) || compareNumbers(a.qualifier, b.qualifier);
}

export function compareNumbers(a: number[], b: number[]): number {
  for (let place = 0; place < Math.max(a.length, b.length); place++) {
    const difference = (a[place] ?? 0) - (b[place] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export function sameProduct(a: Version, b: Version): boolean {
  return a.product.join() === b.product.join();
}

/** One name holds the other, as when `vfs` became `commons-vfs`. They may still be two products. */
export function relatedProduct(a: Version, b: Version): boolean {
  return a.product.every((word) => b.product.includes(word)) || b.product.every((word) => a.product.includes(word));
}

/** What a tag's name says that it is; null when it is no release. */
export function tagStage(tag: string): Stage | null {
  return parseVersion(tag)?.stage ?? null;
}
