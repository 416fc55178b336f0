import { groupBy, memoised } from '../../collections.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { type Difference, differences } from '../matching/differences.ts';
import { inverse } from '../matching/pairing.ts';
import type { ElementPair, Extraction, Matching, Site } from '../matching/types.ts';

/** Two versions of some code: of one member, or of a helper and the host that it came from or went to. */
export interface Versions {
  before: Element;
  after: Element;
  statements: Map<Statement, Statement>;
  variables: Map<Local, Local>;
  /** Null for a helper and its host. */
  pair: ElementPair | null;
  /** Null for one member. */
  extraction: Extraction | null;
  edits: Edit[];
}

/** A paired statement whose own tokens differ. */
export interface Edit {
  before: Site;
  after: Site;
  differences: Difference[];
}

/** All code that has two different versions, worked out once for all detectors. */
export const versionsIn = memoised((matching: Matching): Versions[] => {
  const all: Versions[] = [];
  for (const pair of matching.pairs) {
    if (pair.identical || pair.statements === all.at(-1)?.statements) continue;
    all.push({ ...versions(pair.before, pair.after, pair.statements, pair.variables), pair, extraction: null });
  }
  for (const extraction of firstExtractions(matching)) {
    const { direction, helper, host, statements, variables } = extraction;
    const both =
      direction === 'inline'
        ? versions(helper, host.after, statements, variables)
        : versions(host.before, helper, inverse(statements), inverse(variables));
    all.push({ ...both, pair: null, extraction });
  }
  return all;
});

/** One for each host and helper, however often the one calls the other. */
export function firstExtractions({ extractions }: Matching): Extraction[] {
  const byHost = [...groupBy(extractions, ({ host }) => host).values()];
  return byHost.flatMap((all) => [...groupBy(all, ({ helper }) => helper).values()].map(([first]) => first!));
}

/** Whether the helper is in another class than its host. */
export function crossesClasses({ direction, helper, host }: Extraction): boolean {
  return helper.owner !== (direction === 'extract' ? host.after : host.before).owner;
}

/**
 * The extractions in which a helper's variables count as the host's own. A helper's variable has one past, however
 * many hosts share it; and one in another class, or behind another helper, is named for its own surroundings.
 */
export const closeExtractions = memoised((matching: Matching): Set<Extraction> => {
  const close = firstExtractions(matching).filter((each) => !each.nested && !crossesClasses(each));
  return new Set([...groupBy(close, ({ helper }) => helper).values()].map(([first]) => first!));
});

export const editsIn = memoised((matching: Matching): Edit[] => versionsIn(matching).flatMap(({ edits }) => edits));

/** Whether one of the words is among the tokens that differ. */
export function differsIn({ before, after, differences }: Edit, ...words: string[]): boolean {
  const holds = ({ element }: Site, places: number[]): boolean =>
    places.some((at) => words.includes(element.tokens[at]!));
  return differences.some((difference) => holds(before, difference.before) || holds(after, difference.after));
}

function versions(
  before: Element,
  after: Element,
  statements: Versions['statements'],
  variables: Versions['variables'],
): Omit<Versions, 'pair' | 'extraction'> {
  const edits: Edit[] = [];
  for (const { 0: old, 1: current } of statements) {
    if (old.text === current.text) continue;
    edits.push({
      before: { element: before, statement: old },
      after: { element: after, statement: current },
      differences: differences(before, old, after, current),
    });
  }
  return { before, after, statements, variables, edits };
}
