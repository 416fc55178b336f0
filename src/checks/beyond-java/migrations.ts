import { folderOf } from '../../builds/paths.ts';
import { groupBy } from '../../collections.ts';
import { compareNumbers } from '../../git/tag-names.ts';
import type { Ref } from '../../git/types.ts';
import { baseName, number, quoted } from '../../words.ts';
import { fact, notable } from '../facts.ts';
import { fileNames, some } from '../phrases.ts';
import { whole } from '../places.ts';
import { releaseBefore } from '../release-before.ts';
import { type CheckInput, defineRule, type FactFinding } from '../types.ts';
import { type ChangedFile, filesAbout, textOf } from './files.ts';
import { isChangeLog, readChangeLog } from './migrations/liquibase.ts';
import { essence, type Operation, operationsOf, scriptChanges, statementsOf } from './migrations/sql.ts';
import { withUsers } from './migrations/users.ts';
import { settingFacts } from './settings/compare.ts';

const FLYWAY = /^V(\d[\d._]*)__/;
/** Other tools' scripts, which also run once each. */
const RUNS_ONCE = /(^|\/)(migrations?|upgrades?|evolutions)\/(.*\/)?(?!R__)[^/]*\d[^/]*$/;
const MOST_OPERATIONS = 6;
const MOST_ALARMS = 2;
const MOST_FACTS = 8;
const MOST_FILES = 100;

/** The last release, if it has the file, and the file's text there. */
type Shipped = (path: string) => Promise<{ release: string; text: string } | null>;

export const migrations = defineRule({
  id: 'migration',
  title: 'Database migration',
  help: 'A migration that has run is not run again, and what one drops cannot be brought back by a rollback of the code.',
  priority: 20,
  annotatesLowRisk: false,
  run: migrationFacts,
});

async function migrationFacts(input: CheckInput): Promise<FactFinding[]> {
  const files = filesAbout(input, 'migration');
  if (files.length === 0) return [];
  const shipped = shippedTexts(input);
  const rest = files.slice(MOST_FILES);
  const settings: ChangedFile[] = [];
  const read: { path: string; operations: Operation[] }[] = [];
  for (const file of files.slice(0, MOST_FILES)) {
    const [old, now] = await Promise.all([file.before, file.after].map((version) => textOf(input.repository, version)));
    const isScript = /\.(sql|ddl|cql|java)$/i.test(file.path);
    if (old == null || now == null) rest.push(file);
    else if (!isScript && !isChangeLog(now || old)) settings.push(file);
    else {
      const found = isChangeLog(now || old)
        ? await changeLog(file, old, now, shipped)
        : await script(input, file, old, now, shipped);
      if (!found) rest.push(file);
      else if (found.length > 0) read.push({ path: file.path, operations: found });
    }
  }
  const made = new Set(read.flatMap(({ operations }) => operations.map(({ made }) => made?.join('.').toLowerCase())));
  const told: (Operation & { path: string; isNotable: boolean })[] = [];
  for (const { path, operations } of read) {
    // A script that builds its tables afresh drops them first, and loses nothing that code needs.
    const isRemade = ({ lost }: Operation): boolean => !!lost && made.has(lost.join('.').toLowerCase());
    const runsOnce = FLYWAY.test(baseName(path)) || RUNS_ONCE.test(path) || !path.endsWith('.sql');
    const judged = operations.map((each) =>
      isRemade(each) ? { ...each, lost: undefined, isHarsh: each.isHarsh && runsOnce } : each,
    );
    const explained = await withUsers(input.model, judged);
    told.push({ ...sentence(explained), path, isNotable: explained.some(isNotable) });
  }
  // One migration is often written once for each kind of database.
  const groups = [...groupBy(told, ({ text }) => text).values()].sort(
    (a, b) => Number(b[0]!.isNotable) - Number(a[0]!.isNotable) || Number(b[0]!.isHarsh) - Number(a[0]!.isHarsh),
  );
  const unlisted = [...groups.slice(MOST_FACTS).flat(), ...rest];
  return [
    ...groups
      .slice(0, MOST_FACTS)
      .map((alike) =>
        (alike[0]!.isNotable ? notable : fact)(`${fileNames(alike)}: ${alike[0]!.text}.`, [
          ...alike.map(({ path, line }) => ({ path, line })),
          ...(alike[0]!.users ?? []),
        ]),
      ),
    ...(unlisted.length > 0
      ? [
          fact(
            `Database scripts change in ${fileNames(unlisted)}, and what they do is not listed.`,
            unlisted.map(whole),
          ),
        ]
      : []),
    ...(await settingFacts(input.repository, settings)),
  ];
}

/** It has a consequence that the script does not show, or it loses a table's or column's data. The rest restates SQL. */
function isNotable({ isHarsh, consequence, lost, made, empties }: Operation): boolean {
  return isHarsh && (!!consequence || (!!lost && !made) || !!empties);
}

/** What destroys something comes first. */
function sentence(operations: Operation[]): Operation {
  const sorted = operations.toSorted((a, b) => Number(b.isHarsh) - Number(a.isHarsh));
  const alarms = sorted.flatMap(({ text, consequence }) => (consequence ? `${text}, so ${consequence}` : []));
  const plain = [...new Set(sorted.flatMap(({ text, consequence }) => (consequence ? [] : text)))];
  const clauses = [...alarms.slice(0, MOST_ALARMS), ...(plain.length > 0 ? [some(plain, MOST_OPERATIONS)] : [])];
  if (alarms.length > MOST_ALARMS)
    clauses.splice(MOST_ALARMS, 0, `${number(alarms.length - MOST_ALARMS)} more of the kind`);
  return { ...sorted[0]!, text: clauses.join('; '), users: sorted.flatMap(({ users }) => users ?? []) };
}

function shippedTexts(input: CheckInput): Shipped {
  const { repository } = input;
  let last: Promise<Ref | undefined> | undefined;
  return async (path) => {
    last ??= releaseBefore(input);
    const release = await last;
    const blob = release && (await repository.findBlob(release.commit, path));
    const text = blob ? await textOf(repository, { path, blob }) : null;
    return text === null ? null : { release: release!.name, text };
  };
}

function alarm(text: string, consequence: string, line: number | null = null): Operation {
  return { text, line, isHarsh: true, consequence };
}

function since(release: string | undefined): string {
  return release ? `after it shipped in ${quoted(release)}` : 'after it was committed';
}

async function script(
  input: CheckInput,
  { path, before, after }: ChangedFile,
  old: string,
  now: string,
  shipped: Shipped,
): Promise<Operation[] | null> {
  const isJava = path.endsWith('.java');
  const [was, is] = [old, now].map((text) => (isJava ? [] : statementsOf(text)));
  if (!before) {
    const operations = operationsOf(is!);
    return [
      ...misnumbered(input, path),
      ...(operations.length > 0 ? operations : [{ text: 'new', line: null, isHarsh: false }]),
    ];
  }
  const isFlyway = FLYWAY.test(baseName(before.path));
  const changes = after ? scriptChanges(was!, is!) : [];
  const isRenamed = baseName(before.path) !== baseName(path);
  // Flyway skips a script with one underscore after its version, so no database ran it.
  const wasSkipped = !isFlyway && FLYWAY.test(baseName(path)) && /^V\d/.test(baseName(before.path));
  if (wasSkipped || (!isFlyway && !RUNS_ONCE.test(before.path))) {
    if (!after || before.path !== path)
      return [{ text: after ? `replaces ${quoted(before.path)}` : 'deleted', line: null, isHarsh: false }, ...changes];
    return changes.length > 0 ||
      was!.map(({ text }) => essence(text)).join() === is!.map(({ text }) => essence(text)).join()
      ? changes
      : null;
  }
  const released = await shipped(before.path);
  if (after && !isRenamed && (old === now || released?.text === now)) return old === now ? [] : changes;
  const what = !after ? 'deleted' : isRenamed ? `renamed from ${quoted(baseName(before.path))}` : 'edited';
  // No tool is named, since others borrow Flyway's file names. A Java migration has no checksum.
  const checksum = isJava ? '' : ', and its checksum no longer matches';
  const effect =
    after && !isRenamed
      ? `a database that ran it will not get the edit${checksum}`
      : 'the history of a database that ran it no longer matches';
  return [alarm(`${what} ${since(released?.release)}`, effect, changes[0]?.line), ...changes];
}

/** A new version that is taken, or lies below one that is there already. */
function misnumbered({ model, change }: CheckInput, path: string): Operation[] {
  const versionOf = (each: string): number[] | undefined => FLYWAY.exec(baseName(each))?.[1]?.split(/[._]/).map(Number);
  const own = versionOf(path);
  if (!own) return [];
  const added = new Set(change.files.flatMap(({ before, after }) => (before ? [] : after!.path)));
  const others = model.surroundings
    .paths(`${folderOf(path)}/V`)
    .filter((each) => each !== path && folderOf(each) === folderOf(path) && versionOf(each));
  const twin = others.find((each) => compareNumbers(versionOf(each)!, own) === 0);
  if (twin) return [alarm(`has the version of ${quoted(baseName(twin))}`, 'the two cannot both run')];
  const later = others.find((each) => !added.has(each) && compareNumbers(versionOf(each)!, own) > 0);
  return later
    ? [alarm(`numbered below ${quoted(baseName(later))}`, 'it is out of order for a database that ran that')]
    : [];
}

async function changeLog(
  { path, before, after }: ChangedFile,
  old: string,
  now: string,
  shipped: Shipped,
): Promise<Operation[] | null> {
  const [was, is] = [await readChangeLog(before?.path ?? path, old), await readChangeLog(path, now)];
  if (!was || !is) return null;
  const operations: Operation[] = [];
  const note = (text: string, line: number | null = null): number => operations.push({ text, line, isHarsh: false });
  if (before && after && before.path !== path && was.changeSets.size > 0 && !now.includes('logicalFilePath')) {
    operations.push(alarm(`replaces ${quoted(before.path)}`, 'its change sets count as new and run again'));
  }
  const released = before && was.changeSets.size > 0 ? await shipped(before.path) : null;
  const inRelease = released && (await readChangeLog(before!.path, released.text))?.changeSets;
  for (const [key, { id, line, content, mayChange, operations: own }] of is.changeSets) {
    const earlier = was.changeSets.get(key);
    if (!earlier) operations.push(...own);
    else if (earlier.content === content) continue;
    else if (mayChange || inRelease?.get(key)?.content === content) note(`edits the change set ${quoted(id)}`, line);
    else {
      const release = inRelease?.has(key) ? released!.release : undefined;
      operations.push(
        alarm(
          `edits the change set ${quoted(id)} ${since(release)}`,
          'Liquibase refuses to update a database that ran it',
          line,
        ),
      );
    }
  }
  for (const [key, { id }] of was.changeSets) if (!is.changeSets.has(key)) note(`loses the change set ${quoted(id)}`);
  for (const file of is.includes) if (!was.includes.includes(file)) note(`includes ${quoted(file)}`);
  for (const file of was.includes) if (!is.includes.includes(file)) note(`no longer includes ${quoted(file)}`);
  // Preconditions, contexts and properties can change what runs.
  return operations.length > 0 || old.replace(/\s/g, '') === now.replace(/\s/g, '') ? operations : null;
}
