import { headOf } from '../../java/body.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import type { Site } from '../matching/types.ts';
import type { Detection } from './types.ts';

/** RefactoringMiner's word for each kind of element. */
export const NOUNS = { class: 'Class', method: 'Method', field: 'Attribute' } as const;

/** Where a detection shows on one side, and the name that it has there. */
export interface Subject {
  site: Site;
  name: string | null;
}

export function detection(
  type: string,
  before: Subject | null,
  after: Subject | null,
  extent: Detection['extent'] = 'statement',
): Detection {
  const [oldName, newName] = [before?.name ?? null, after?.name ?? null];
  return { type, oldName, newName, before: before?.site ?? null, after: after?.site ?? null, extent };
}

export function ofElement(element: Element): Subject {
  return { site: { element, statement: headOf(element) }, name: element.name };
}

export function ofLocal(element: Element, { statement, name }: Local): Subject {
  return { site: { element, statement }, name };
}

export function unnamed(site: Site): Subject {
  return { site, name: null };
}

/** A clean-up of one statement, which concerns no named element. */
export function cleanUp(
  type: string,
  { before, after }: { before: Site; after: Site },
  extent?: Detection['extent'],
): Detection {
  return detection(type, unnamed(before), unnamed(after), extent);
}
