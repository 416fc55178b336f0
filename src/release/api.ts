import type { ApiChange } from '../changes/types.ts';
import { inApplication } from '../checks/application.ts';
import type { History } from '../history/types.ts';
import { baseName } from '../words.ts';
import { type Code, titleOf, type Unit } from './code/code.ts';
import type { Span } from './timeline/span.ts';
import type { ApiBreak } from './types.ts';

const REACH = { private: 0, package: 0, protected: 1, public: 2 };
const INTERNAL = /(^|\.)internal(\.|$)|\..+\.(examples?|samples?)(\.|$)/;
/** A class that was ported to one of these may well keep its API. */
const OTHER_JVM = /\.(kt|groovy|scala)$/;

/**
 * What the previous release's callers can no longer use. The two outlines give the net effect, and the commits'
 * analyses say which members matter: a removed override, for one, breaks nobody.
 */
export async function apiBreaks(history: History, span: Span, before: Code, after: Code): Promise<ApiBreak[]> {
  const released = elements(before).filter((unit) => reach(unit) > 0 && !INTERNAL.test(unit.file.packageName));
  const flagged = await flaggedChanges(history, span, new Set(released.map((unit) => unit.id)));
  const byName = new Map(elements(after).map((unit) => [qualified(unit), unit]));
  const byId = new Map(elements(after).map((unit) => [unit.id, unit]));
  const ported = new Set(
    after.tree.filter(({ path }) => OTHER_JVM.test(path)).map(({ path }) => baseName(path).replace(OTHER_JVM, '.java')),
  );
  const unknown = ({ path }: Unit): boolean => after.unread.has(path) || ported.has(baseName(path));
  const broken = new Map<Unit, ApiBreak>();
  const covered = (unit: Unit | null): boolean => !!unit && (broken.has(unit) || covered(unit.owner));
  for (const unit of released) {
    const flag = flagged.get(unit.id);
    if (covered(unit.owner) || unknown(unit) || (!flag && unit.key.includes('#'))) continue;
    const [same, heir] = [byName.get(qualified(unit)), byId.get(unit.id)];
    const base = { name: titleOf(unit), path: unit.path, now: null };
    if (same && reach(same) < reach(unit)) broken.set(unit, { ...base, change: 'narrowed' });
    else if (same && flag === 'signature' && heir === same && unit.key.includes('#'))
      broken.set(unit, { ...base, change: flag });
    else if (!same) broken.set(unit, { ...base, ...fate(unit, heir) });
  }
  const paths = [...new Set([...broken.values()].map(({ path }) => path))];
  const programs = await Promise.all(
    paths.map((path) => inApplication(history.repository, span.previous!.commit, path)),
  );
  const libraries = new Set(paths.filter((_, place) => !programs[place]));
  return [...broken.values()].filter(({ path }) => libraries.has(path));
}

function fate(unit: Unit, heir: Unit | undefined): Pick<ApiBreak, 'change' | 'now'> {
  if (!heir || reach(heir) === 0) return { change: 'removed', now: null };
  if (heir.key === unit.key) return { change: 'moved', now: `${heir.file.packageName}.${titleOf(heir)}` };
  const change = heir.name !== unit.name ? 'renamed' : heir.owner!.id === unit.owner!.id ? 'signature' : 'moved';
  return { change, now: titleOf(heir) };
}

async function flaggedChanges(
  history: History,
  span: Span,
  released: Set<number>,
): Promise<Map<number, ApiChange['change']>> {
  const flagged = new Map<number, ApiChange['change']>();
  for (const { id } of span.commits) {
    const suspect = history.touches(id).elements.some((touch) => {
      const declaration = touch.aspects.some(
        (aspect) => !['body', 'comment', 'documentation', 'annotations'].includes(aspect),
      );
      return released.has(touch.id) && (touch.status === 'deleted' || declaration);
    });
    if (!suspect) continue;
    const { change, touches } = await history.record(id);
    for (const each of change.apiChanges) flagged.set(touches.elements[each.element]!.id, each.change);
  }
  return flagged;
}

/** Classes come first, and each before those inside it. */
function elements({ classes, methods, fields }: Code): Unit[] {
  return [...classes, ...methods, ...fields];
}

function reach(unit: Unit): number {
  return Math.min(REACH[unit.visibility], unit.owner ? reach(unit.owner) : REACH.public);
}

function qualified({ file, key }: Unit): string {
  return `${file.packageName}.${key}`;
}
