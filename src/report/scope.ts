import type { Gap } from '../changes/types.ts';
import type { LineCounts } from '../risk/types.ts';
import { baseName, count, list, number, quoted } from '../words.ts';

const NAMED = 3;

const PARTICIPLES: Record<string, string> = {
  Add: 'added',
  Change: 'changed',
  Encapsulate: 'encapsulated',
  Extract: 'extracted',
  'Extract And Move': 'extracted and moved',
  Inline: 'inlined',
  Modify: 'modified',
  Move: 'moved',
  'Move And Inline': 'moved and inlined',
  'Move And Rename': 'moved and renamed',
  'Pull Up': 'pulled-up',
  'Push Down': 'pushed-down',
  Remove: 'removed',
  Rename: 'renamed',
  Reorder: 'reordered',
};
const VERB_AND_NOUN = new RegExp(`^(${Object.keys(PARTICIPLES).reverse().join('|')}) ((?!.*\\bAnd\\b).+)$`);

const GAPS: Record<Gap['reason'], string> = {
  missing: 'missing from this clone, so not analysed',
  'too-large': 'too large to analyse',
  budget: 'past the budget for one change, so counted as plain adds and deletes',
  syntax: 'partly unparsable, and those parts count as edits',
  failed: 'not analysed, because of a fault in Foreshock',
};

/** `1,240 lines changed, 85 need review.` */
export function reviewSentence(counts: LineCounts, strong: (text: string) => string): string {
  const review = `${counts.review === 0 ? 'none' : number(counts.review)} ${counts.review > 1 ? 'need' : 'needs'} review`;
  const where = counts.other > 0 ? ' in production code' : '';
  return `${count(counts.changed, 'Java line')} changed, ${strong(review)}${where}.`;
}

/** `The rest is 622 lines of moved or refactored code and 40 of comments and layout.` */
export function restSentence(counts: LineCounts): string {
  const kinds: [number, string][] = [
    [counts.refactored + counts.moved, 'moved or refactored code'],
    [counts.cosmetic, 'comments and layout'],
    [counts.other, 'tests or generated code'],
  ];
  const parts = kinds
    .filter(([lines]) => lines > 0)
    .map(([lines, kind], index) => `${index === 0 ? count(lines, 'line') : number(lines)} of ${kind}`);
  return parts.length === 0 ? '' : `${counts.review > 0 ? 'The rest is' : 'That is'} ${list(parts)}.`;
}

/** `4 moved methods and 2 renamed classes`, or nothing. */
export function refactoringNames(refactorings: { type: string; count: number }[]): string {
  const named = refactorings.slice(0, NAMED).map((each) => refactoringPhrase(each.type, each.count));
  return list(refactorings.length > named.length ? [...named, 'others'] : named);
}

function refactoringPhrase(type: string, times: number): string {
  const [, verb, noun] = VERB_AND_NOUN.exec(type) ?? [];
  if (!verb || !noun) return `${number(times)} × ${type}`;
  const phrase = `${PARTICIPLES[verb]} ${noun.toLowerCase().replace(/^this\b/, quoted('this'))}`;
  if (phrase.endsWith('class')) return count(times, phrase, `${phrase}es`);
  return phrase.endsWith('s') ? phrase : count(times, phrase);
}

/** One sentence for each reason why files were not fully analysed. */
export function gapSentences(gaps: Gap[]): string[] {
  return Object.entries(GAPS).flatMap(([reason, words]) => {
    const paths = [...new Set(gaps.filter((gap) => gap.reason === reason).map((gap) => gap.path))];
    return paths.length === 0 ? [] : [`${fileNames(paths)} ${paths.length === 1 ? 'is' : 'are'} ${words}.`];
  });
}

export function fileNames(paths: string[]): string {
  return someOf(
    paths.map((path) => quoted(baseName(path))),
    'more file',
  );
}

/** `a, b, c and 9 others`. One more is named, which takes no more room than counting it. */
export function someOf(names: string[], other: string): string {
  return list(names.length > NAMED + 1 ? [...names.slice(0, NAMED), count(names.length - NAMED, other)] : names);
}
