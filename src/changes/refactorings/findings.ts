import { headOf } from '../../java/body.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import type { ElementPair, Matching, Site } from '../matching/types.ts';
import type { Finding } from './types.ts';

/** RefactoringMiner's word for each kind of element. */
export const NOUNS = { class: 'Class', method: 'Method', field: 'Attribute' } as const;

export function headSite(element: Element): Site {
  return { element, statement: headOf(element) };
}

/** The pairs whose tokens differ. */
export function edited({ pairs }: Matching): ElementPair[] {
  return pairs.filter(({ identical }) => !identical);
}

export function elementFinding(type: string, before: Element, after: Element, extent: Finding['extent']): Finding {
  return { type, oldName: before.name, newName: after.name, before: headSite(before), after: headSite(after), extent };
}

export interface LocalSite extends Site {
  local: Local;
}

export function localSite(element: Element, local: Local): LocalSite {
  return { element, statement: local.statement, local };
}

export function localFinding(type: string, before: LocalSite, after: LocalSite): Finding {
  return { type, oldName: before.local.name, newName: after.local.name, before, after, extent: 'statement' };
}
