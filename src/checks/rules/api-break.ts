import { apiBreaks, type Comparison } from '../../api/breaks.ts';
import { shortTitle, titleOf } from '../../api/names.ts';
import { versionAt } from '../../api/tree-version.ts';
import type { Break } from '../../api/types.ts';
import { moduleOf, readBuild } from '../../builds/build.ts';
import { comparisonOf } from '../../changes/api-breaks.ts';
import type { Change } from '../../changes/types.ts';
import { keyOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { list, number, quoted } from '../../words.ts';
import { unexpectedBreaks } from '../expected-breaks.ts';
import { releaseBefore } from '../release-before.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

const MOST_NAMES = 3;

export const apiBreak = defineRule({
  id: 'api-break',
  title: 'Released API changed',
  help: 'Callers outside this repository can break. Keep the old form for now, or announce the change.',
  priority: 3,
  annotatesLowRisk: true,
  run: findBreaks,
});

/** Public API of the last release that callers outside the repository can no longer use as before, in one message. */
async function findBreaks(input: CheckInput): Promise<Finding[]> {
  const { change, model, repository, base } = input;
  if (!base) return [];
  const comparison = comparisonOf(repository, model, change);
  const sinceBase = await apiBreaks(comparison);
  if (sinceBase.length === 0) return [];
  // Tags decide only this message, never a score.
  const release = await releaseBefore(input);
  const breaks = release
    ? await againstRelease(comparison, sinceBase, release.commit)
    : await mayBeReleased(comparison, sinceBase);
  if (breaks.length === 0) return [];
  const unexpected = await unexpectedBreaks(input, breaks, release);
  const statement = statementOf([...new Set([...unexpected, ...breaks])], release?.name);
  if (unexpected.length === 0) return [{ type: 'contract', routine: true, ...statement }];
  return [
    {
      type: 'warning',
      key: `${breaks[0]!.path}:${breaks[0]!.key}:${breaks.length}`,
      isCoveredBy: (key) => covers(key, change, breaks),
      nextStep: 'If code outside this repository uses it, keep the old form for now, or announce the break.',
      ...statement,
    },
  ];
}

/** What is broken for the release's users after the change, and was not before it. */
async function againstRelease(comparison: Comparison, sinceBase: Break[], commit: string): Promise<Break[]> {
  const { repository, before: base } = comparison;
  if (commit === base.root) return sinceBase;
  const release = await versionAt(repository, commit);
  const files = new Set<SourceFile>();
  for (const { packageName, key, path } of sinceBase) {
    const from = comparison.files.find((file) => file.path === path) ?? comparison.files[0];
    const type =
      from && (await settle(() => release.program.sources.findClass(packageName, key.split(/[.#]/)[0]!, from)));
    if (type) files.add(type.file);
  }
  const heirs = new Map(sinceBase.map(({ packageName, key, heir }) => [`${packageName} ${key}`, heir ?? undefined]));
  const released: Comparison = {
    ...comparison,
    before: release,
    files: [...files],
    heirOf: (element) => heirs.get(`${element.file.packageName} ${keyOf(element)}`),
  };
  const idOf = ({ packageName, key }: Break): string => `${packageName} ${key}`;
  const earlier = new Set((await apiBreaks({ ...released, after: base, diffs: [] })).map(idOf));
  return (await apiBreaks(released)).filter((each) => !earlier.has(idOf(each)));
}

/** Without a release tag the base stands in for one, unless the build shows no sign of being published. */
async function mayBeReleased({ repository, before }: Comparison, breaks: Break[]): Promise<Break[]> {
  const build = await readBuild(repository, before.root);
  return breaks.filter(({ path }) => moduleOf(build, path)?.published ?? true);
}

function statementOf(breaks: Break[], release: string | undefined): Pick<Finding, 'message' | 'places'> {
  const clauses = [...new Set(breaks.map(clause))];
  const more = clauses.length - MOST_NAMES;
  const named = more > 0 ? [...clauses.slice(0, MOST_NAMES), `${number(more)} more`] : clauses;
  const first = breaks[0]!;
  const places = breaks.flatMap(({ place }) => place ?? []).slice(0, MOST_NAMES);
  const [main = { path: first.path, line: null }, ...others] = places;
  return {
    places: [main, ...others],
    message: `Public API${release ? ` of ${quoted(release)}` : ''} changes: ${list(named)}.`,
  };
}

/** Parameters are named where other overloads may remain. */
function clause(each: Break): string {
  const isExact = each.change === 'removed' || (each.change === 'signature' && each.heir !== null);
  const isConstructor = /(^|\.)(\w+)#\2\(/.test(each.key);
  const name = isConstructor
    ? `new ${titleOf({ key: each.key.replace(/#\w+/, '') })}`
    : isExact
      ? titleOf(each)
      : shortTitle(each);
  return `${quoted(name)} ${each.reason}`;
}

/**
 * A key names the first break and counts them all. Its dismissal holds while the change still touches that element and
 * breaks no more, even if the element itself no longer counts as a break.
 */
function covers(dismissedKey: string, { elements }: Change, breaks: Break[]): boolean {
  const [, element, count] = /^(.*):(\d+)$/s.exec(dismissedKey) ?? [];
  const touched = [...breaks, ...elements.flatMap(({ before }) => before ?? [])];
  return Number(count) >= breaks.length && touched.some(({ path, key }) => `${path}:${key}` === element);
}
