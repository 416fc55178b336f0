import type { Local } from '../../java/locals.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import type { Partners } from './partners.ts';

/** A changed Java file, as git paired it. */
export interface FilePair {
  before: SourceFile | null;
  after: SourceFile | null;
}

/** A statement at its place. Equal declarations can share their `Statement` objects, so one alone names no place. */
export interface Site {
  element: Element;
  statement: Statement;
}

/** One element in both versions. */
export interface ElementPair {
  before: Element;
  after: Element;
  /** Their tokens are equal, and then both maps are empty. For a class this speaks of its header alone. */
  identical: boolean;
  /** It has another owner than its old owner's successor; a top-level class has another package. */
  moved: boolean;
  /** Old statements to new ones, one to one and in any order. The two headers are always paired. */
  statements: Map<Statement, Statement>;
  /** Old parameters and local variables to new ones, one to one. */
  variables: Map<Local, Local>;
}

/** Statements that left `host` for a new method, or came into it from a removed one. */
export interface Extraction {
  direction: 'extract' | 'inline';
  helper: Element;
  host: ElementPair;
  /** The host calls it only through another helper. */
  nested: boolean;
  /** The helper's statements to the host's: its old ones for `extract`, its new ones for `inline`. */
  statements: Map<Statement, Statement>;
  /** The helper's parameters and local variables to the host's, on that same side. */
  variables: Map<Local, Local>;
}

/**
 * Which old class, member and statement became which new one. It is a best guess: detectors name what it shows, and
 * the proofs decide, without trusting it, what keeps behaviour.
 */
export interface Matching {
  files: FilePair[];
  /**
   * Every pair that differs in tokens, comments, key, path or package, with classes before their members. A class is
   * listed if anything in its file changed. Pulling up or merging duplicates pairs several with one, and pushing down
   * one with several.
   */
  pairs: ElementPair[];
  /** Elements without a partner, the members of such classes included. */
  removed: Element[];
  added: Element[];
  extractions: Extraction[];
  /** Statements that no pair or extraction accounts for, and that turn up unchanged in another member. */
  moves: { before: Site; after: Site }[];
  /** Of any element of the changed files, listed in `pairs` or not. */
  partners: Partners;
}
