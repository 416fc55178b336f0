import type { IndexedCommit, Touches } from '../types.ts';
import type { Phrases } from './code-lines.ts';
import type { Suspect } from './suspects.ts';

type Unworded = Omit<IndexedCommit, 'message' | 'reverts'>;

/** All that is known about one suspect of one fix. No message is part of it. */
export interface Dossier {
  suspect: Suspect;
  commit: Unworded;
  touches: Touches;
  /** What it did to the fixed files; null where that was not read. */
  phrases: Phrases | null;
  /** It is the newest of those that wrote a changed line or one beside it. */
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
  value(dossier: Dossier): number;
}

export const BASE = 0.11;

/**
 * What speaks for a suspect, with its log-odds. Logarithms are scaled to vary about as much as the shares, for the
 * sake of the ridge in `bench/bugs/origins.ts --fit`, which refits the weights.
 */
export const CLUES: readonly Clue[] = [
  { name: 'wrote what the fix changes', weight: 0.98, value: ({ direct }) => +direct },
  {
    name: 'share of the fixed lines',
    weight: 0.8,
    value: (dossier) => share(dossier, ({ deleted }) => deleted.length),
  },
  {
    name: 'only moved or reshaped one',
    weight: 1.4,
    value: ({ suspect }) => +(suspect.blamed > 0 && suspect.deleted.length === 0),
  },
  { name: 'wrote an earlier form of one', weight: 0.96, value: ({ suspect }) => +(suspect.earlier > 0) },
  {
    name: 'nearness to the fix',
    weight: 1.23,
    value: (dossier) => (dossier.bystander ? 0 : share(dossier, ({ nearness }) => nearness)),
  },
  {
    name: 'share of the fixed members',
    weight: 0.3,
    value: (dossier) => share(dossier, ({ authorship }) => authorship),
  },
  { name: 'created the fixed methods', weight: 0.78, value: shareCreated },
  { name: 'newest at the place of the fix', weight: 1.09, value: ({ newest }) => +newest },
  {
    name: 'removed what the fix adds',
    weight: 1.29,
    value: ({ phrases, fix }) => overlap(fix.phrases.added, phrases?.removed),
  },
  {
    name: 'added what the fix removes',
    weight: 1.21,
    value: ({ phrases, fix }) => overlap(fix.phrases.removed, phrases?.added),
  },
  {
    name: 'commits since',
    weight: -0.89,
    value: ({ commit, fix }) => Math.log(Math.max(1, fix.commit.depth - commit.depth)) / 3,
  },
  { name: 'files changed', weight: -0.91, value: ({ commit }) => Math.log1p(commit.files) / 2 },
  {
    name: 'lines to review',
    weight: 0.46,
    value: ({ commit }) => Math.log1p(commit.reviewAdded + commit.reviewDeleted) / 3,
  },
];

function share({ suspect, fix }: Dossier, amount: (suspect: Suspect) => number): number {
  return amount(suspect) && amount(suspect) / fix.suspects.reduce((sum, other) => sum + amount(other), 0);
}

function shareCreated({ touches, fix }: Dossier): number {
  const created = touches.elements.filter(({ id, status }) => status === 'added' && fix.methods.includes(id));
  return created.length / Math.max(1, fix.methods.length);
}

/** Damped, so that one shared phrase of a tiny fix is not taken for a full match. */
function overlap(ofFix: ReadonlySet<string>, ofSuspect: ReadonlySet<string> = new Set()): number {
  return Math.sqrt([...ofFix].filter((phrase) => ofSuspect.has(phrase)).length / (ofFix.size + 2));
}
