import type { ChangeModel } from '../../changes/model.ts';
import type { Element } from '../../java/source-file.ts';
import type { Location } from '../types.ts';

/** A name by which something outside the code knows a declaration: a key, a column, a route. */
export interface PublicName {
  name: string;
  /** The declaration that gives it. For a record's component, the record. */
  element: Element;
}

/** One version of a changed class on each side; null where the class is new or gone. */
export interface ClassChange {
  before: Element | null;
  after: Element | null;
}

/** Something that a framework, stored data or a client sees differently. */
export interface ContractChange {
  /** Tells it from the class's other changes. Made of names, since warnings are dismissed by it. */
  key: string;
  /** The new declaration, or the old one if it is gone. */
  element: Element;
  /** A sentence. */
  message: string;
  /** Null where nothing is left to do, as when a migration follows the change. */
  nextStep: string | null;
  /** Only the application's own pages depend on it, and they follow the change. */
  isFollowed?: boolean;
  related?: Location[];
}

/** Finds one kind of contract change in a class. May throw `Pending`. */
export type Contract = (model: ChangeModel, change: ClassChange) => ContractChange[];
