import { posix } from 'node:path';
import { nameOf } from '../../changes/review-lines.ts';
import type { ApiChange, Change, ElementVersion } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import type { Repository } from '../../git/repository.ts';
import { tagStage } from '../../git/tag-names.ts';
import type { Ref } from '../../git/types.ts';
import { outline } from '../../java/outline.ts';
import { highest } from '../../totals.ts';
import { list, number, quoted } from '../../words.ts';
import { inApplication } from '../application.ts';
import { type CheckInput, defineRule, type Finding, type Location } from '../types.ts';

const NOT_API = /(^|\/)(internal|impl|examples?|samples?|demos?|buildSrc|\.[^/]+)\//;
const MOST_NAMES = 3;

export const apiBreak = defineRule({
  id: 'api-break',
  title: 'Released API changed',
  help: 'Callers outside this repository can break. Keep the old form for now, or announce the change.',
  priority: 3,
  annotatesLowRisk: true,
  run: findBreaks,
});

/** Public API of the last release that callers outside the repository can no longer use as before, in one warning. */
async function findBreaks({ change, repository, lineage }: CheckInput): Promise<Finding[]> {
  const ported = new Set(
    change.files.flatMap(({ kind, after }) => (kind === 'source' && after ? stem(after.path) : [])),
  );
  const exposed = change.apiChanges.filter((each) => {
    const { path } = oldVersion(change, each);
    // A class that is rewritten in Kotlin or the like is still there, in a language that is not read.
    return !NOT_API.test(path) && !(each.change === 'removed' && ported.has(stem(path)));
  });
  if (!lineage || exposed.length === 0) return [];
  const release = await lastRelease(repository, lineage.time);
  if (!release) return [];
  const broken: ApiChange[][] = [];
  for (const [path, changes] of groupBy(exposed, (each) => oldVersion(change, each).path)) {
    const keys = await publicKeys(repository, release, path);
    const released = changes.filter((each) => keys.has(oldVersion(change, each).key));
    if (released.length > 0 && !(await inApplication(repository, release.commit, path))) broken.push(released);
  }
  return broken.length > 0 ? [warning(change, broken.flat(), release)] : [];
}

function stem(path: string): string {
  return posix.parse(path).name;
}

/** Tags decide only this warning, never a score. */
async function lastRelease(repository: Repository, time: number): Promise<Ref | undefined> {
  const earlier = (await repository.tags()).filter((tag) => tag.committedAt < time && tagStage(tag.name) === 'release');
  return highest(earlier, ({ committedAt }) => committedAt);
}

async function publicKeys(repository: Repository, release: Ref, path: string): Promise<Set<string>> {
  const source = await repository.readFile(release.commit, path);
  const visible = (source ? outline(source) : []).filter(({ visibility }) => /^(public|protected)$/.test(visibility));
  return new Set(visible.map(({ key }) => key));
}

function oldVersion({ elements }: Change, { element }: ApiChange): ElementVersion {
  return elements[element]!.before!;
}

function warning(change: Change, changes: ApiChange[], release: Ref): Finding {
  const clauses = [...new Set(changes.map((each) => clause(change, each)))];
  const more = clauses.length - MOST_NAMES;
  const named = more > 0 ? [...clauses.slice(0, MOST_NAMES), `${number(more)} more`] : clauses;
  const surviving = changes.flatMap(({ element }) => change.elements[element]!.after ?? []);
  const first = oldVersion(change, changes[0]!);
  const [main = { path: first.path, line: null }, ...others] = surviving.slice(0, MOST_NAMES).map(locationOf);
  return {
    type: 'warning',
    key: `${first.path}:${first.key}:${changes.length}`,
    isCoveredBy: (key) => covers(key, change, changes.length),
    places: [main, ...others],
    message: `Public API of ${quoted(release.name)} changes: ${list(named)}.`,
    nextStep: 'If code outside this repository uses it, keep the old form for now, or announce the break.',
  };
}

function locationOf({ path, startLine, endLine }: ElementVersion): Location {
  return { path, line: startLine, endLine };
}

/**
 * A key names the first break and counts them all. Its dismissal holds while the change still touches that element and
 * breaks no more, even if the element itself no longer counts as a break.
 */
function covers(dismissedKey: string, { elements }: Change, breaks: number): boolean {
  const [, element, count] = /^(.*):(\d+)$/s.exec(dismissedKey) ?? [];
  return Number(count) >= breaks && elements.some(({ before }) => before && `${before.path}:${before.key}` === element);
}

function clause({ elements }: Change, { change, element }: ApiChange): string {
  const { kind, before, after } = elements[element]!;
  const name = quoted(nameOf({ before, after: null }));
  switch (change) {
    case 'removed':
      return `${name} is removed`;
    case 'renamed':
      return `${name} is renamed to ${quoted(nameOf({ before, after }))}`;
    case 'moved':
      return `${name} is moved`;
    case 'narrowed':
      return `${name} is less accessible`;
    case 'signature':
      return `${name} has ${kind === 'field' ? 'another type or modifier' : 'a new signature'}`;
  }
}
