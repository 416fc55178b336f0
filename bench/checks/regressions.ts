/**
 * How often a warning lies near a faulty line of a confirmed regression. `regressions.ts [owner/name…]` prints each
 * cause's warnings and effects beside its fixes as JSON lines, and the totals on standard error. It needs no index.
 */
import type { Place } from '../../src/changes/types.ts';
import { groupBy } from '../../src/collections.ts';
import type { Repository } from '../../src/git/repository.ts';
import { openProject } from '../../src/library/index.ts';
import { percent } from '../../src/words.ts';
import { CACHE, clonePath, findClone, openClone, readCsv } from '../corpus.ts';
import { addedLines, faultyLines, git } from './faulty-lines.ts';

const NEAR = 3;
/** How far back to look for an ordinary commit. */
const MOST_EARLIER = 30;
/** Some cause of each was read while a rule was written. */
const DEVELOPED_ON = new Set([
  'alibaba/fastjson',
  'apache/commons-beanutils',
  'apache/commons-compress',
  'apache/commons-jexl',
  'google/gson',
  'jenkinsci/jenkins',
  'jhy/jsoup',
  'jmrozanec/cron-utils',
  'logic-ng/LogicNG',
  'netty/netty',
  'uniVocity/univocity-parsers',
]);

type Row = Record<'repository' | 'cause' | 'fix', string>;
type Warned = { path: string; line: number | null }[];

interface Result {
  developedOn: boolean;
  faulty: Place[];
  near: boolean;
  /** The chance of a warning near as many lines in a row, anywhere among an ordinary commit's, and the cause's own. */
  ordinary: number | null;
  own: number | null;
}

function isNear(warnings: Warned, { path, line }: Place): boolean {
  return warnings.some((each) => each.path === path && each.line !== null && Math.abs(each.line - line) <= NEAR);
}

function chanceNear(warnings: Warned, added: Place[], length: number): number {
  const near = added.map((place) => isNear(warnings, place));
  const starts = Math.max(1, added.length - length + 1);
  return near.slice(0, starts).filter((_, at) => near.slice(at, at + length).includes(true)).length / starts;
}

/** The nearest earlier commit that adds production lines, and is no merge and no known cause. */
async function ordinaryBefore(repository: Repository, clone: string, cause: string, causes: ReadonlySet<string>) {
  const earlier = git(clone, 'rev-list', '--no-merges', '--min-parents=1', `-n${MOST_EARLIER}`, `${cause}^`);
  for (const commit of earlier.split('\n').filter((id) => id && !causes.has(id))) {
    const added = await addedLines(repository, commit);
    if (added.length > 0) return { commit, added };
  }
  return null;
}

async function measure(name: string, rows: Row[]): Promise<Result[]> {
  const clone = clonePath(name);
  const repository = await openClone(name);
  const project = await openProject({ repo: clone, cache: CACHE, workers: 1 });
  async function check(commit: string) {
    for await (const risk of project.risk(commit, { history: false })) return risk;
    throw new Error(`${commit} was not checked`);
  }

  const causes = new Set(rows.map(({ cause }) => cause));
  const stored: Row[] = [];
  for (const row of rows)
    if ((await repository.hasObject(row.cause)) && (await repository.hasObject(row.fix))) stored.push(row);
  const byCause = groupBy(stored, ({ cause }) => cause);
  const commits = await Promise.all([...byCause.keys()].map((id) => repository.commit(id)));
  const results: Result[] = [];
  // In order of time, each tree differs little from the last.
  for (const { id: cause, parents } of commits.sort((a, b) => a.committedAt - b.committedAt)) {
    if (parents.length === 0) continue;
    const fixes = byCause.get(cause)!.map(({ fix }) => fix);
    const found: Place[] = [];
    for (const fix of fixes) found.push(...(await faultyLines(repository, clone, cause, fix)));
    const faulty = [...new Map(found.map((place) => [`${place.path}:${place.line}`, place])).values()];
    const other = faulty.length > 0 ? await ordinaryBefore(repository, clone, cause, causes) : null;
    const ordinary = other && chanceNear((await check(other.commit)).warnings, other.added, faulty.length);
    const { warnings, effects, failedChecks } = await check(cause);
    const own = faulty.length > 0 ? chanceNear(warnings, await addedLines(repository, cause), faulty.length) : null;
    const near = faulty.some((place) => isNear(warnings, place));
    const result = { developedOn: DEVELOPED_ON.has(name), faulty, near, ordinary, own };
    console.log(JSON.stringify({ repository: name, cause, fixes, ...result, warnings, effects, failedChecks }));
    results.push(result);
  }
  await Promise.all([project.close(), repository.close()]);
  return results;
}

function mean(values: (number | null)[]): string {
  const known = values.filter((value) => value !== null);
  return percent(known.reduce((sum, value) => sum + value, 0) / (known.length || 1));
}

const wanted = process.argv.slice(2);
const results: Result[] = [];
for (const [name, rows] of groupBy(readCsv<Row>('regressions.csv'), (row) => row.repository)) {
  if (wanted.length > 0 ? wanted.includes(name) : findClone(name)) results.push(...(await measure(name, rows)));
}
for (const [title, all] of groupBy(results, ({ developedOn }) => (developedOn ? 'Developed on' : 'Held out'))) {
  const located = all.filter(({ faulty }) => faulty.length > 0);
  const [near, ordinary, own] = (['near', 'ordinary', 'own'] as const).map((key) =>
    mean(located.map((each) => (each[key] === null ? null : Number(each[key])))),
  );
  console.error(
    `${title}: ${all.length} causes, ${located.length} with faulty lines. A warning is near ${near}; by chance ${ordinary} in ordinary commits, and ${own} in the causes.`,
  );
}
