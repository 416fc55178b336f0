import type { LineCoverage } from '../builds/coverage/fit.ts';
import type { TestSelectionOptions } from '../changes/affected-tests.ts';
import type { ChangeModel } from '../changes/model.ts';
import type { Repository } from '../git/repository.ts';
import type { Evidence } from '../history/evidence/evidence.ts';

/** The change under review. `change` and `review` honour the `ignore` and `tests` settings; `model` does not. */
export interface CheckInput extends Evidence {
  model: ChangeModel;
  repository: Repository;
  /** Absent when the tests that reach the change are not wanted, since finding them takes a summary of every file. */
  testSearch?: TestSearch;
  /** The setting of that name. */
  releaseTags?: string;
  /** By path, for the changed files that the coverage reports have. Absent without reports. */
  coverage?: ReadonlyMap<string, LineCoverage>;
}

export type TestSearch = Omit<TestSelectionOptions, 'change'>;

/** One kind of thing to tell a reviewer. Each is a file in `rules/`, and a line in `rules.ts`. */
export interface Rule<Id extends string = string> {
  /** Kebab-case. It is the `kind` of its results and a part of what users dismiss, so it never changes. */
  id: Id;
  /** For annotations and SARIF's rules. */
  title: string;
  help: string;
  /** Results are listed by this, 1 first. */
  priority: number;
  /** Whether its warnings are annotated at low risk too. */
  annotatesLowRisk: boolean;
  /** It is run again whenever it throws `Pending`, so it must have no effects. */
  run(input: CheckInput): Finding[] | Promise<Finding[]>;
}

/** Keeps the id as a literal type, from which the union of all kinds derives. */
export function defineRule<const Id extends string>(rule: Rule<Id>): Rule<Id> {
  return rule;
}

/** A place in any file of the new version, changed or not, or a deleted file. */
export interface Location {
  path: string;
  /** Null for the file as a whole. */
  line: number | null;
  /** The last line, for a place of several. */
  endLine?: number;
}

interface Statement {
  /** Text from the repository stands between backticks, and holds none itself. */
  message: string;
  /** The main place first. */
  places: [Location, ...Location[]];
}

/** Something to act on. It can be annotated and dismissed. */
export interface WarningFinding extends Statement {
  type: 'warning';
  /**
   * Tells it from the rule's other warnings; dismissals are stored as `id:key`. It is made of names, never of the
   * message, of line numbers or of the change's own hashes, so that it survives rewording, pushes and rebases.
   */
  key: string;
  /** Whether the dismissal of another key, such as one that an earlier release gave it, covers it too. */
  isCoveredBy?(dismissedKey: string): boolean;
  nextStep: string;
}

/** How an element behaves differently. */
export interface EffectFinding extends Statement {
  type: 'effect';
  /** Such as `Pool.borrow`. */
  element: string;
}

/** A fact about the tests, about files other than Java, or about a break that is evidently meant. */
export interface FactFinding extends Statement {
  type: 'tests' | 'beyond-java' | 'contract';
  /** It only sums up the diff, or says the obvious. Reports put all such facts on one quiet line. */
  routine: boolean;
}

export type Finding = WarningFinding | EffectFinding | FactFinding;
