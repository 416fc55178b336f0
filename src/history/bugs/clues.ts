import type { FileTouch, IndexedCommit, Touches } from '../types.ts';
import type { Phrases } from './repairs.ts';
import type { Suspect } from './suspects.ts';

type Unworded = Omit<IndexedCommit, 'message' | 'reverts'>;

/** All that is known about one suspect of one fix. No message is part of it. */
export interface SuspectFacts {
  suspect: Suspect;
  commit: Unworded;
  touches: Touches;
  /** What it did to the fixed files; null if it only created them. */
  phrases: Phrases | null;
  /** It is the newest of those, bystanders apart, that changed the place of the fix or a line beside it. */
  newest: boolean;
  /** It wrote no fixed line, and another suspect wrote the very part that the fix changes, or removed what it puts back. */
  bystander: boolean;
  fix: {
    commit: Unworded;
    methods: number[];
    phrases: Phrases;
    suspects: readonly Suspect[];
    /** When the fixed methods last changed before the fix; null if no suspect changed them. */
    changedAt: number | null;
  };
}

export interface Clue {
  name: string;
  weight: number;
  value(facts: SuspectFacts): number;
}

const YEAR_SECONDS = 365 * 86_400;
const MONTH_SECONDS = 30 * 86_400;

export const BASE = -0.58;

/**
 * What speaks for a suspect, with its log-odds. Logarithms are scaled to vary about as much as the shares, for the
 * sake of the ridge in `bench/bugs/fit-clues.ts`, which refits the weights.
 */
export const CLUES: readonly Clue[] = [
  { name: 'wrote a fixed line', weight: 1.55, value: ({ suspect }) => +(suspect.deleted.length > 0) },
  { name: 'only moved or reshaped one', weight: 0.62, value: ({ suspect }) => +onlyCarried(suspect) },
  { name: 'wrote an earlier form of one', weight: 0.6, value: ({ suspect }) => +(suspect.earlier > 0) },
  {
    name: 'nearness to the fix',
    weight: 0.64,
    value: (facts) => (facts.bystander ? 0 : share(facts, ({ nearness }) => nearness)),
  },
  { name: 'share of the fixed members', weight: 0.75, value: (facts) => share(facts, ({ authorship }) => authorship) },
  { name: 'changed the fixed methods', weight: 1.49, value: shareChanged },
  { name: 'newest at the place of the fix', weight: 0.72, value: ({ newest }) => +newest },
  {
    name: 'removed what the fix adds',
    weight: 1.6,
    value: ({ phrases, fix }) => overlap(fix.phrases.added, phrases?.removed),
  },
  {
    name: 'the fix restores all that it removed',
    weight: 1.01,
    value: ({ phrases, fix }) => (phrases ? overlap(phrases.removed, fix.phrases.added) : 0),
  },
  {
    name: 'added what the fix removes',
    weight: 1.16,
    value: ({ suspect, phrases, fix }) => (onlyCarried(suspect) ? 0 : overlap(fix.phrases.removed, phrases?.added)),
  },
  // So rare that the ridge would all but erase it at a value of 1.
  { name: 'left a fixed method behind', weight: 1.21, value: ({ suspect }) => 2 * +suspect.leftBehind },
  {
    name: 'edited the same code in a neighbour, long after the fixed methods',
    weight: 0.87,
    value: (facts) => sharedWithNeighbour(facts) * lateness(facts),
  },
  {
    name: 'commits since',
    weight: -0.67,
    value: ({ commit, fix }) => Math.log(Math.max(1, fix.commit.depth - commit.depth)) / 3,
  },
  { name: 'changes of the file since', weight: -0.61, value: ({ suspect }) => Math.log1p(suspect.changesSince) / 2 },
  {
    name: 'years since',
    weight: -1.32,
    value: ({ commit, fix }) => Math.sqrt(Math.max(0, fix.commit.committedAt - commit.committedAt) / YEAR_SECONDS) / 2,
  },
  {
    name: 'production files changed',
    weight: -1.17,
    value: ({ touches }) => Math.log1p(touches.files.filter(changesProduction).length) / 2,
  },
  {
    name: 'lines to review',
    weight: 0.57,
    value: ({ commit }) => Math.log1p(commit.reviewAdded + commit.reviewDeleted) / 3,
  },
];

/** Plain blame names it, but the line is older. A move into a file looks like an addition to that file. */
function onlyCarried({ blamed, deleted }: Suspect): boolean {
  return blamed > 0 && deleted.length === 0;
}

function share({ suspect, fix }: SuspectFacts, amount: (suspect: Suspect) => number): number {
  return amount(suspect) && amount(suspect) / fix.suspects.reduce((sum, other) => sum + amount(other), 0);
}

function shareChanged({ touches, fix }: SuspectFacts): number {
  return countChanged(touches, fix.methods) / Math.max(1, fix.methods.length);
}

export function countChanged({ elements }: Touches, methods: readonly number[]): number {
  return elements.filter(({ id, behaviour }) => behaviour && methods.includes(id)).length;
}

/** How much of its edit to a caller or callee is code that the fix changes too. */
function sharedWithNeighbour({ suspect, phrases, fix }: SuspectFacts): number {
  if (!phrases || !suspect.editedNeighbour || suspect.methods.length > 0) return 0;
  const all = ({ added, removed }: Phrases): Set<number> => new Set([...added, ...removed]);
  return overlap(all(phrases), all(fix.phrases));
}

/** Code that has worked for years is more often broken from outside. The logarithm of how much younger a suspect is. */
function lateness({ commit, fix }: SuspectFacts): number {
  const age = (time: number): number => Math.max(0, fix.commit.committedAt - time) + MONTH_SECONDS;
  return fix.changedAt === null ? 0 : Math.max(0, Math.log(age(fix.changedAt) / age(commit.committedAt)));
}

function changesProduction({ kind, reviewAdded, reviewDeleted }: FileTouch): boolean {
  return kind === 'production' && reviewAdded + reviewDeleted > 0;
}

/** The share of some phrases that others hold too. Damped, so that one phrase of a tiny edit is no full match. */
function overlap(phrases: ReadonlySet<number>, others: ReadonlySet<number> = new Set()): number {
  return Math.sqrt([...phrases].filter((phrase) => others.has(phrase)).length / (phrases.size + 2));
}
