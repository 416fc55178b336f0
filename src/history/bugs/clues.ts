import type { IndexedCommit, Touches } from '../types.ts';
import type { Phrases } from './repairs.ts';
import type { Suspect } from './suspects.ts';

type Unworded = Omit<IndexedCommit, 'message' | 'reverts'>;

/** All that is known about one suspect of one fix. No message is part of it. */
export interface SuspectFacts {
  suspect: Suspect;
  commit: Unworded;
  touches: Touches;
  /** What it did to the fixed files; null where that was not read. */
  phrases: Phrases | null;
  /** It is the newest of those, bystanders apart, that wrote a changed line or one beside it. */
  newest: boolean;
  /** It wrote a fixed line, and if it only edited that line, then in the part that the fix changes. */
  direct: boolean;
  /** Another suspect is direct, and this one wrote no fixed line. */
  bystander: boolean;
  fix: { commit: Unworded; methods: number[]; phrases: Phrases; suspects: readonly Suspect[] };
}

export interface Clue {
  name: string;
  weight: number;
  value(facts: SuspectFacts): number;
}

export const BASE = 0.21;

/**
 * What speaks for a suspect, with its log-odds. Logarithms are scaled to vary about as much as the shares, for the
 * sake of the ridge in `bench/bugs/origins.ts --fit`, which refits the weights.
 */
export const CLUES: readonly Clue[] = [
  { name: 'wrote what the fix changes', weight: 0.72, value: ({ direct }) => +direct },
  {
    name: 'share of the fixed lines',
    weight: 0.51,
    value: (facts) => share(facts, ({ deleted }) => deleted.length),
  },
  {
    name: 'only moved or reshaped one',
    weight: 1.75,
    value: ({ suspect }) => +onlyCarried(suspect),
  },
  { name: 'wrote an earlier form of one', weight: 1.16, value: ({ suspect }) => +(suspect.earlier > 0) },
  {
    name: 'nearness to the fix',
    weight: 1.15,
    value: (facts) => (facts.bystander ? 0 : share(facts, ({ nearness }) => nearness)),
  },
  {
    name: 'share of the fixed members',
    weight: 0.31,
    value: (facts) => share(facts, ({ authorship }) => authorship),
  },
  { name: 'created the fixed methods', weight: 0.76, value: shareCreated },
  { name: 'newest at the place of the fix', weight: 1.41, value: ({ newest }) => +newest },
  {
    name: 'removed what the fix adds',
    weight: 1.23,
    value: ({ phrases, fix }) => overlap(fix.phrases.added, phrases?.removed),
  },
  {
    name: 'added what the fix removes',
    weight: 1.35,
    value: ({ suspect, phrases, fix }) => (onlyCarried(suspect) ? 0 : overlap(fix.phrases.removed, phrases?.added)),
  },
  {
    name: 'commits since',
    weight: -0.96,
    value: ({ commit, fix }) => Math.log(Math.max(1, fix.commit.depth - commit.depth)) / 3,
  },
  { name: 'files changed', weight: -0.87, value: ({ commit }) => Math.log1p(commit.files) / 2 },
  {
    name: 'lines to review',
    weight: 0.42,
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

function shareCreated({ touches, fix }: SuspectFacts): number {
  const created = touches.elements.filter(({ id, status }) => status === 'added' && fix.methods.includes(id));
  return created.length / Math.max(1, fix.methods.length);
}

/** Damped, so that one shared phrase of a tiny fix is not taken for a full match. */
function overlap(ofFix: ReadonlySet<number>, ofSuspect: ReadonlySet<number> = new Set()): number {
  return Math.sqrt([...ofFix].filter((phrase) => ofSuspect.has(phrase)).length / (ofFix.size + 2));
}
