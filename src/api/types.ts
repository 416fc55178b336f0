import type { Visibility } from '../java/elements.ts';
import type { Program } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';

/** One version of the repository. */
export interface Version {
  /** A commit or tree. */
  root: string;
  program: Program;
}

/** A class or member by the names that outlast one reading of its file. */
export interface Named {
  packageName: string;
  /** `Outer.Inner`, `Outer.Inner#put(String,int)` or `Outer.Inner#size`. */
  key: string;
}

/** What an element of the old version became, where that is known. */
export type HeirOf = (element: Element) => Named | undefined;

/** Something that code outside the repository could do with the old version, and cannot do with the new one. */
export interface Break extends Named {
  /** `signature` is any other change to a declaration that stays: its types, modifiers, supertypes or form. */
  change: 'removed' | 'renamed' | 'moved' | 'narrowed' | 'signature';
  /** What happened, as a clause that follows the name: `is now final`. */
  reason: string;
  /** An abstract method that is new, which subclasses must implement. Their binaries still link. */
  isNewAbstract?: boolean;
  /** The file in the old version. */
  path: string;
  /** Its name now, where that differs. */
  heir: Named | null;
  /** The lines to look at in the new version, if any are left. */
  place: { path: string; line: number; endLine: number } | null;
}

/** A type as a declaration writes it, with type variables replaced. */
export interface Type {
  /** Without arguments or package: `List[]`. */
  erased: string;
  /** With its arguments, or null if it has none, or has wildcards or type variables among them. */
  generic: string | null;
  /** For an argument of a supertype, the erasure of its parameter: the type that binaries see. */
  bound?: string;
  /** The type variable that it is the erasure of, which is what a reader knows it by. */
  variable?: string;
  /** Where it is written, and how. Null for one that no source spells out. */
  source: { context: Element; tokens: readonly string[] } | null;
}

/** A method, constructor or field, whether it is written, implied by the language or generated. */
export interface Member {
  kind: 'method' | 'constructor' | 'field';
  name: string;
  parameters: Type[];
  isVarargs: boolean;
  /** Null for a constructor. */
  type: Type | null;
  thrown: Type[];
  visibility: Visibility;
  isStatic: boolean;
  isFinal: boolean;
  /** Also true of an annotation's element without a default. */
  isAbstract: boolean;
  /** The class that declares it. */
  owner: Element;
  /** Null if it is implied or generated. */
  element: Element | null;
}
