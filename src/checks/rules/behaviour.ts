import { compareBehaviour } from '../../changes/behaviour/compare.ts';
import { outermost } from '../../changes/behaviour/flow.ts';
import type { Difference, Step } from '../../changes/behaviour/types.ts';
import { Versions } from '../../changes/behaviour/versions.ts';
import type { HiddenEdit } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { lineOf, titleOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import { type Callers, callersAffected } from '../effects/callers.ts';
import { isAnnounced, presentsAsCleanUp } from '../effects/intent.ts';
import { describe, describeCallers, nameOf } from '../effects/sentences.ts';
import { bySurprise, type Candidate, isAlarming, isSurprising } from '../effects/surprise.ts';
import { type CheckInput, defineRule, type Finding, type Location } from '../types.ts';
import { undoneFix } from './undone-fix.ts';

const MOST_EFFECTS = 5;
const MOST_ALIKE = 3;
const MOST_RELATED = 5;
/** These bound the time that a huge change takes: the members that are compared, and the searches for callers. */
const MOST_COMPARED = 200;
const MOST_SEARCHED = 10;

/** The kind of `hidden-edit` warning that says the same. */
const HIDDEN_AS: Partial<Record<Difference['kind'], HiddenEdit['kind']>> = {
  unlocked: 'lock',
  unguarded: 'guard',
  narrowed: 'guard',
  swapped: 'edit',
  'added-test': 'edit',
  'null-check': 'guard',
  skipped: 'finally',
  order: 'order',
  value: 'edit',
  boundary: 'edit',
  'initial-value': 'edit',
};

export const behaviour = defineRule({
  id: 'behaviour',
  title: 'Behaves differently',
  help: 'The code does something else than it did, and the change does not say so or a caller counts on the old behaviour. Check that the difference is meant.',
  priority: 3,
  annotatesLowRisk: true,
  run: findEffects,
});

type Told = Candidate & { callers: Callers };

async function findEffects(input: CheckInput): Promise<Finding[]> {
  const candidates = input.review.elements.length > 0 ? await findCandidates(input) : [];
  if (candidates.length === 0) return [];
  const isCleanUp = presentsAsCleanUp(input);
  const told: Told[] = [];
  for (const candidate of candidates.slice(0, MOST_SEARCHED)) {
    const { element, difference } = candidate;
    const alike = told.filter((each) => each.difference.kind === difference.kind);
    if (alike.some((each) => each.element === element)) continue;
    const callers = await settle(() => callersAffected(input.model.context, element, difference));
    const isNews =
      isSurprising(candidate, callers, isCleanUp) && !isAnnounced(input.messages, difference, element.name);
    if ((isNews && alike.length < MOST_ALIKE) || callers.relying.length > 0) told.push({ ...candidate, callers });
  }
  const isReliedOn = ({ callers }: Told): number => Number(callers.relying.length > 0);
  told.sort((a, b) => isReliedOn(b) - isReliedOn(a));
  const alarming = told.find((each) => isReliedOn(each) || isAlarming(each, isCleanUp));
  const warnings = alarming && !(await undoesFix(input, alarming)) ? [warningOf(alarming, isCleanUp)] : [];
  return [...warnings, ...told.slice(0, MOST_EFFECTS).map(effectOf)];
}

/** The differences in production code, the most surprising first, and each told once. */
async function findCandidates({ model, change, review }: CheckInput): Promise<Candidate[]> {
  const versions = new Versions(model);
  const hidden = new Set(change.hiddenEdits.map(({ element, kind }) => `${element} ${kind}`));
  const edited = review.elements.filter(({ kind, before, after }) => kind !== 'class' && before && after);
  const found: Candidate[] = [];
  for (const { index, added, deleted } of edited.slice(0, MOST_COMPARED)) {
    const element = model.elements[index]!.after!;
    const pair = model.context.pairOf(element)!;
    for (const difference of await settle(() => compareBehaviour(versions, pair))) {
      const isTold = [element, difference.at.element].some((each) =>
        hidden.has(`${titleOf(each)} ${HIDDEN_AS[difference.kind]}`),
      );
      if (!isTold) found.push({ element, difference, lines: added.length + deleted.length });
    }
  }
  // One edit that is repeated, or a helper that several methods share, is one piece of news.
  return [...groupBy(found, ({ difference }) => describe(difference)).values()]
    .map(([first]) => first!)
    .sort(bySurprise);
}

/** That warning says more, and one for the file is enough. */
async function undoesFix(input: CheckInput, { element }: Told): Promise<boolean> {
  return (await undoneFix.run(input)).some(({ places }) => places[0].path === element.file.path);
}

function effectOf(told: Told): Finding {
  return { type: 'effect', element: titleOf(told.element), ...statementOf(told) };
}

function warningOf(told: Told, isCleanUp: boolean): Finding {
  const { element, difference, callers } = told;
  const nextStep =
    callers.relying.length > 0
      ? 'Update those callers, or keep the old behaviour.'
      : `${isCleanUp ? 'This change reads as a clean-up' : 'No commit subject mentions it'}, so check that the difference is meant.`;
  return { type: 'warning', key: `${titleOf(element)}:${difference.kind}`, nextStep, ...statementOf(told) };
}

function statementOf({ element, difference, callers }: Told): Pick<Finding, 'message' | 'places'> {
  const { at } = difference;
  const related = [...(at.via ? [outermost(at)] : []), ...callers.relying].slice(0, MOST_RELATED);
  return {
    message: `${nameOf(element)} ${describe(difference)}.${describeCallers(element, callers)}`,
    places: [placeOf(at), ...related.map(placeOf)],
  };
}

function placeOf({ element, node }: Step): Location {
  return { path: element.file.path, line: lineOf(element, node.start) };
}
