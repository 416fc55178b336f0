import type { Local } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import type { Node } from '../../java/tree.ts';

/** Told where a value goes next. A value is an object of the traced class, the class itself, or a container of either. */
export interface Destinations {
  readonly program: Program;
  /** The traced class with its relatives. */
  readonly classes: readonly Element[];
  expression(element: Element, node: Node): void;
  local(element: Element, local: Local): void;
  /** A field that holds the value, or a method that returns it. */
  member(member: Element): void;
  /** With no index, any of the parameters. */
  parameter(method: Element, index: number | null): void;
  /** The value is put into a container that the method was given, so its callers have it too. */
  filled(method: Element, index: number): void;
  /** The value is put into what the expression gives. */
  container(element: Element, node: Node): void;
  holder(owner: Element): void;
  library(element: Element, library: string, treatment: 'manages' | 'reads'): void;
  /** The class's name is read. */
  named(): void;
  /** Something is looked up by the class's package. */
  located(): void;
}
