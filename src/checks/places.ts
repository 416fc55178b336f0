import { lineOf, startLine } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import type { Location } from './types.ts';

export function whole({ path }: { path: string }): Location {
  return { path, line: null };
}

/** The line of its name. */
export function placeOf(element: Element): Location {
  return { path: element.file.path, line: lineOf(element, (element.variable ?? element.header).token) };
}

/** From its first annotation to its name. */
export function headOf(method: Element): Location {
  return { path: method.file.path, line: startLine(method), endLine: lineOf(method, method.header.token) };
}
