import type { History } from '../types.ts';
import { countChanged, type SuspectFacts } from './clues.ts';
import { changeOf, readVersions } from './fixed-code.ts';
import { neighboursOf } from './neighbours.ts';
import { addIdentities, type Phrases, phrasesOf, repairOf } from './repairs.ts';
import { type Suspect, Suspects } from './suspects.ts';
import type { Identities } from './types.ts';

/** Of a fix's files, only so many are read to find callers and callees. */
const MOST_READ_FILES = 10;
/** A change to more production files than this is traced through the first of them only. */
const MOST_FILES = 50;

export interface TraceOptions {
  ignored?: (path: string) => boolean;
  /** A commit written after the bug was reported cannot have caused it. */
  reportedAt?: number | null;
  /** Commits to consider even where no line leads to them. */
  named?: readonly string[];
}

/** What a fix changed, and who could have caused the bug. */
export interface Trace extends Identities {
  suspectFacts: SuspectFacts[];
}

/** CAT-SZZ. It reads the fix's diff and ancestors, and never its message. */
export async function traceFix(history: History, id: string, options: TraceOptions = {}): Promise<Trace> {
  const { record, repairs: all } = await changeOf(history, id);
  const stored = all
    .filter(({ index }) => !options.ignored?.(record.change.files[index]!.before!.path))
    .slice(0, MOST_FILES);
  const repairs = stored.map((repair) => repairOf(record.change, repair));
  const identities: Identities = { files: [], classes: [], methods: [] };
  for (const { index, added, deleted } of repairs) {
    addIdentities(identities, record.fileIds[index]!, undefined);
    for (const { element } of [...deleted, ...added])
      addIdentities(identities, record.fileIds[index]!, record.touches.elements[element]);
  }

  const found = new Suspects(history, record, repairs, options.reportedAt ?? Infinity);
  for (const repair of repairs.slice(0, MOST_READ_FILES)) {
    const before = record.before(repair.index);
    if (!before) continue;
    const neighbours = neighboursOf(repair, await readVersions(history, repair.file), before, identities.methods);
    found.addRecent(history.commit(id).parents[0]!, repair, before, neighbours);
  }
  for (const commit of options.named ?? []) found.of(commit);
  const suspects = found.all();

  const { methods } = identities;
  const last = suspects.find(({ commit }) => countChanged(history.touches(commit), methods) > 0);
  const changedAt = last ? history.commit(last.commit).committedAt : null;
  const fix = { commit: history.commit(id), methods, phrases: phrasesOf(stored), suspects, changedAt };
  const phrases = suspects.map((suspect) => ownPhrases(history, suspect));
  const restored = suspects.filter((suspect, at) => suspect.methods.length > 0 && restores(fix.phrases, phrases[at]));
  const direct = suspects.filter(
    (suspect, at) => restored.includes(suspect) || wroteFixed(fix.phrases, suspect, phrases[at]),
  );
  function isBystander(suspect: Suspect): boolean {
    return suspect.deleted.length === 0 && direct.length > 0 && !direct.includes(suspect);
  }
  const newest = suspects.find(
    (suspect) =>
      restored.includes(suspect) || (suspect.deleted.length + suspect.adjacent.length > 0 && !isBystander(suspect)),
  );
  const suspectFacts = suspects.map((suspect, at) => ({
    suspect,
    commit: history.commit(suspect.commit),
    touches: history.touches(suspect.commit),
    phrases: phrases[at] ?? null,
    newest: suspect === newest,
    bystander: isBystander(suspect),
    fix,
  }));
  return { ...identities, suspectFacts };
}

/** If it only edited a fixed line, then in the part that the fix changes. */
function wroteFixed(fix: Phrases, { deleted, reworked }: Suspect, own?: Phrases | null): boolean {
  return deleted.length > 0 && (!own || reworked > 0 || [...fix.removed].some((phrase) => own.added.has(phrase)));
}

/** Most of what the fix adds is what the suspect removed. */
function restores({ added }: Phrases, own?: Phrases | null): boolean {
  const back = [...added].filter((phrase) => own?.removed.has(phrase)).length;
  return back > 1 && 2 * back > added.size;
}

/** Null for a commit that created the files, and so could have removed nothing. */
function ownPhrases(history: History, { commit, files }: Suspect): Phrases | null {
  const touched = history.touches(commit).files;
  if (!touched.some(({ id, status }) => status !== 'added' && files.includes(id))) return null;
  return phrasesOf(history.repairs(commit).filter(({ touch }) => files.includes(touched[touch]!.id)));
}
