// What a change says of itself.

import type { Difference, Step } from '../../changes/behaviour/types.ts';
import { type Category, needsReview } from '../../changes/categories.ts';
import type { Change } from '../../changes/types.ts';
import { descendants } from '../../java/tree.ts';
import { meanOf } from '../../totals.ts';
import { subjectLine } from '../../words.ts';
import type { CheckInput } from '../types.ts';

const CLEAN_UP =
  /\b(refactor\w*|simplif\w+|clean(ed|ing|s)?[ -]?ups?|tid(y|ied)|polish\w*|moderni[sz]\w+|de-?dup\w*|reformat\w*|restructur\w+|reorgani[sz]\w+|readability|optimi[sz]\w+|performance|code (smells?|style|quality)|sonar\w*|no functional changes?|remove[sd]? (unused|unnecessary|redundant|dead|duplicated?))\b/i;
/** A subject that also promises other behaviour is no mere clean-up. */
const MORE =
  /^\W*(feat|fix|bug)|\b(and|to|for) (fix|add|support|allow|ensure|prevent|handle|enable|implement)|^\W*(add|support|implement)/i;

/** Fewer lines than this are read in full, whatever they look like. */
const LEAST_REFACTORED = 10;

function subjectsOf(messages: readonly string[]): string[] {
  return messages.map((message) => subjectLine({ message })).filter((subject) => !/^Merge /.test(subject));
}

export function promisesBehaviour(messages: readonly string[]): boolean {
  return subjectsOf(messages).some((subject) => MORE.test(subject));
}

/** As Conventional Commits has it: `refactor!:`, or a `BREAKING CHANGE` footer. */
export function announcesBreak(messages: readonly string[]): boolean {
  return messages.some((message) => /^\w+(\([^)\n]*\))?!:/.test(message) || /^\W*BREAKING[ -]CHANGE/m.test(message));
}

export function presentsAsCleanUp({ messages, change }: CheckInput): boolean {
  const subjects = subjectsOf(messages);
  if (promisesBehaviour(messages) || announcesBreak(messages)) return false;
  if (subjects.filter((subject) => CLEAN_UP.test(subject)).length * 2 > subjects.length) return true;
  const code = codeCategories(change);
  const proven = code.filter((category) => !needsReview(category)).length;
  return proven >= LEAST_REFACTORED && proven * 2 >= code.length;
}

/** Counts the lines that look like a refactoring, proven or not, since a hidden edit is what spoils the proof. */
export function looksLikeRefactoring(change: Change): boolean {
  return meanOf(codeCategories(change), (category) => /Move|Refactoring|Propagation/.test(category)) >= 0.5;
}

function codeCategories({ files }: Change): Category[] {
  return files
    .flatMap(({ kind, added, deleted }) => (kind === 'production' ? added.concat(deleted) : []))
    .map(({ category }) => category)
    .filter((category) => category !== 'Cosmetic');
}

const REMOVAL = /\b(remov|drop|delet|no longer|don't|do not|stop|avoid|skip)/i;
/** The words with which authors announce each kind of difference. */
const ANNOUNCEMENTS: Partial<Record<Difference['kind'], RegExp>> = {
  throws: /\b(throw|exception|reject|validat|fail|assert|require|restrict|forbid|disallow|npe\b|null)/i,
  'throws-another': /\b(throw|exception)/i,
  'no-longer-throws': /\b(throw|exception|allow|accept|tolera|lenient|support)/i,
  'no-longer-catches': /\b(throw|exception|catch|propagat|swallow)/i,
  swallows: /\b(exception|catch|ignor|handl|tolera|fail|error)/i,
  dereferences: /\bnull/i,
  'dropped-read': REMOVAL,
  'unused-parameter': REMOVAL,
  'returns-null': /\bnull/i,
  'no-longer-null': /\b(null|npe\b)/i,
  'null-check': /\bnull/i,
  'dropped-call': REMOVAL,
  'dropped-test': REMOVAL,
  'dropped-write': REMOVAL,
  unmodifiable: /immutable|unmodifiable/i,
  unlocked: /lock|synchroni[sz]/i,
  unclosed: /\bclos/i,
  order: /\b(order|before|after|first|earlier|later)\b/i,
  'left-loop': /\b(loop|once)\b/i,
};

/** Whether the messages already tell of it: a subject speaks of its kind or its things, or a body names one exactly. */
export function isAnnounced(messages: readonly string[], difference: Difference, name: string): boolean {
  const subjects = messages.map((message) => subjectLine({ message })).join('\n');
  if (ANNOUNCEMENTS[difference.kind]?.test(subjects)) return true;
  const said = new Set(stemsOf(subjects));
  const names = difference.kind === 'initial-value' ? [name] : namesIn(difference);
  return names.some(
    (each) =>
      stemsOf(each).some((stem) => said.has(stem)) ||
      (/.[A-Z]/.test(each) && messages.some((message) => message.includes(each))),
  );
}

function namesIn(difference: Difference): string[] {
  const named = (step: Step | null | undefined): string[] =>
    step ? descendants(step.node, 'call', 'name', 'access').map(({ name }) => name) : [];
  switch (difference.kind) {
    case 'dropped-call':
      return [difference.was.node.name];
    case 'unused-parameter':
      return [difference.name];
    case 'shortcut':
      return named(difference.when.test);
    case 'narrowed':
      return named(difference.guard.test);
    case 'added-test':
      return named(difference.at);
    case 'dropped-read':
    case 'dropped-write':
      return [difference.field];
    case 'dropped-test':
    case 'boundary':
      return named(difference.was);
    case 'value':
    case 'swapped':
      return [...named(difference.at), ...named(difference.was)];
    case 'unguarded':
      return [...named(difference.at), ...named(difference.guard.test)];
    case 'throws':
    case 'no-longer-throws':
      return [...named(difference.when?.test), difference.exception.replace(/^Illegal\w+|(Exception|Error)$/, '')];
    default:
      return [];
  }
}

/** The first letters of each word, camel case taken apart, so that `closes` meets `closeQuietly`. */
function stemsOf(text: string): string[] {
  return (text.match(/[A-Z]{3,}(?![a-z])|[A-Za-z][a-z]{3,}/g) ?? []).map((word) => word.slice(0, 4).toLowerCase());
}
