import { groupBy } from '../../collections.ts';
import { reads } from '../../conventions/annotations.ts';
import { is, visibilityOf, withMembers } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { headSite } from '../matching/sites.ts';
import type { ElementPair, Extraction, Matching, Site } from '../matching/types.ts';
import type { Context } from '../purity/context.ts';
import { outOfOrder } from '../purity/declarations/member-order.ts';
import { runsElsewhere } from '../purity/normal-form/frames.ts';
import type { Verdicts } from '../purity/verdicts.ts';
import { type Altered, alterationsOf, altered, has } from './alterations.ts';
import { annotationsNotice } from './observers/annotations.ts';
import { mappersNotice } from './observers/data-binding.ts';
import { conventionsNotice, mentionsNotice } from './observers/names.ts';
import { idleDefaults, nullnessIsRead } from './observers/nullness.ts';
import { movesItsLogging, placeIsNoticed } from './observers/packages.ts';
import { parameterNamesAreRead } from './observers/parameters.ts';
import { proxiesNotice } from './observers/proxies.ts';
import { nativeCodeNotices, serialisationNotices } from './observers/runtime.ts';
import { findUnreachable } from './unreachable.ts';
import { Viewpoint } from './viewpoint.ts';

/** All that can depend on a declaration besides the repository's Java, the cheapest to ask first. */
const OBSERVERS: ((view: Viewpoint, change: Altered) => boolean)[] = [
  nativeCodeNotices,
  conventionsNotice,
  serialisationNotices,
  annotationsNotice,
  nullnessIsRead,
  placeIsNoticed,
  parameterNamesAreRead,
  mentionsNotice,
  proxiesNotice,
  mappersNotice,
];

/**
 * Takes the proof from each declaration whose change a framework, stored data or another language could notice. The
 * doubt stays on the declaration: its uses in Java keep their proofs. What nothing at all can notice gains a proof.
 */
export async function judgeExposure(context: Context, matching: Matching, verdicts: Verdicts): Promise<void> {
  const view = new Viewpoint(context);
  const { pairs, removed, added, extractions } = matching;
  // A member that only changed places is in no pair, and no proof speaks of it.
  const isProven = (element: Element): boolean =>
    verdicts.isProven(headSite(element)) || (!context.pairOf(element) && context.other(element) !== null);

  async function rejectIf(elements: readonly Element[], isNoticed: () => boolean): Promise<void> {
    if (elements.some(isProven) && (await settle(isNoticed)))
      for (const each of elements) verdicts.fail(headSite(each));
  }

  for (const pair of pairs) {
    const { before, after } = pair;
    const change = altered(before, after, ...alterationsOf(pair, context.orders.has(after)));
    if (change.alterations.size > 0)
      await rejectIf(change.versions, () =>
        [change, ...nestedIn(context, change)].some((each) => isExposed(view, each)),
      );
    for (const site of await settle(() => renamedLocalRecords(pair))) verdicts.fail(site);
    for (const member of after.kind === 'class' ? reordered(context, pair) : []) {
      const moved = altered(context.other(member), member, 'order');
      await rejectIf(moved.versions, () => isExposed(view, moved));
    }
  }
  const uses = groupBy(extractions, ({ helper }) => helper);
  for (const element of [...removed, ...added]) {
    if (!verdicts.speaksOf(element) || element.header.form === 'constructor' || context.boilerplate.has(element))
      continue;
    const isNew = context.programOf(element) === context.after;
    const change = altered(isNew ? null : element, isNew ? element : null, 'presence');
    await rejectIf(
      [element],
      () =>
        isExposed(view, change) ||
        (context.accessors.has(element) && view.isProxied(element.owner)) ||
        (uses.get(element) ?? []).some((each) => changesItsSurroundings(view, each)),
    );
  }
  if (removed.length > 0)
    for (const element of await findUnreachable(view, verdicts, (change) => isExposed(view, change)))
      verdicts.keepWhole(element);
  for (const file of matching.files)
    for (const line of await settle(() => idleDefaults(view, file))) verdicts.idleLines.add(line);
}

function isExposed(view: Viewpoint, change: Altered): boolean {
  // Only a few of those who read a declaration care for its nullness.
  if (has(change, 'nullness') && change.alterations.size === 1) return nullnessIsRead(view, change);
  return OBSERVERS.some((notices) => notices(view, change));
}

/** A nested class's binary name holds its outer class's. */
function nestedIn(context: Context, change: Altered): Altered[] {
  const { after } = change;
  if (after?.kind !== 'class' || !has(change, 'name', 'place')) return [];
  return withMembers(after)
    .filter((each) => each !== after && each.kind === 'class' && context.other(each))
    .map((each) => altered(context.other(each), each, 'place'));
}

/** A record prints its components' names, and mappers use them. One inside a method is no element, so it is found here. */
function renamedLocalRecords({ before, after, identical }: ElementPair): Site[] {
  if (identical || after.kind === 'class' || ![before, after].every(({ tokens }) => tokens.includes('record')))
    return [];
  const records = [before, after].flatMap((element) =>
    descendants(treeOf(element), 'class').flatMap(({ header, statement }) =>
      header?.form === 'record'
        ? { element, statement, names: [header, ...header.variables].map(({ name }) => name).join() }
        : [],
    ),
  );
  return records.filter(
    ({ element, names }) => !records.some((each) => each.element !== element && each.names === names),
  );
}

/** Keys, columns and generated parameters follow the order of fields, and lists of beans that of their methods. */
function reordered({ matching }: Context, pair: ElementPair): Element[] {
  return [
    ...outOfOrder(matching.partners, pair, (member) => member.variable !== null && !is(member, 'static')),
    ...outOfOrder(matching.partners, pair, (member) => reads(member, 'order')),
  ];
}

/** Whether extracting or inlining takes code to another side of a proxy, or to another logger. */
function changesItsSurroundings(view: Viewpoint, { direction, helper, host }: Extraction): boolean {
  const caller = direction === 'extract' ? host.after : host.before;
  if (!runsElsewhere(helper, caller)) return false;
  const isOuter = visibilityOf(helper) === 'private' && helper.owner !== caller.owner;
  if (!is(helper, 'static') && !isOuter && view.isProxied(helper.owner)) return true;
  return (
    helper.owner !== caller.owner && movesItsLogging(view, direction === 'extract' ? host.before : host.after, helper)
  );
}
