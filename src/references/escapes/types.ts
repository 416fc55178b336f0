import type { Element } from '../../java/source-file.ts';

/** Where something that reads objects by reflection is given one. */
export interface Reader {
  /** A library's class, or an annotation with its `@`. Empty where the trace lost the object. */
  library: string;
  /** Where that happens. */
  element: Element;
}

/** How far a class's objects get beyond the repository's own code. */
export interface Escape {
  reader: Reader | null;
  /** A container creates or runs them. Like `named`, it is not looked for once there is a reader. */
  managed: boolean;
  /** Code reads the class's name, as with `getSimpleName()`. */
  named: boolean;
  /** Code looks something up by the class's package, as with `getResource("logo.png")`. */
  located: boolean;
  /** Code makes them with `new`. */
  made: boolean;
  /** Code does more with them than keep them in a local variable and use their members. */
  shared: boolean;
  /** The public methods that return them, perhaps to callers other than Java. */
  givers: Set<Element>;
}
