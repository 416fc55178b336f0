import type { History } from '../types.ts';
import type { SuspectFacts } from './clues.ts';
import { changeOf } from './fixed-code.ts';
import { addIdentities, type Phrases, phrasesOf, repairOf } from './repairs.ts';
import { type Suspect, Suspects } from './suspects.ts';
import type { Identities } from './types.ts';

/** Only the newest suspects' own changes are compared with the fix. */
const MOST_READ_SUSPECTS = 5;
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
  for (const commit of options.named ?? []) found.of(commit);
  const suspects = found.all();

  const fix = { commit: history.commit(id), methods: identities.methods, phrases: phrasesOf(stored), suspects };
  const read = suspects.filter(({ classes }) => classes.length > 0).slice(0, MOST_READ_SUSPECTS);
  const phrases = suspects.map((suspect) => (read.includes(suspect) ? ownPhrases(history, suspect) : null));
  const direct = suspects.map(({ deleted, reworked }, at) => {
    const own = phrases[at];
    return (
      deleted.length > 0 && (!own || reworked > 0 || [...fix.phrases.removed].some((phrase) => own.added.has(phrase)))
    );
  });
  function isBystander({ deleted }: Suspect): boolean {
    return deleted.length === 0 && direct.includes(true);
  }
  const newest = suspects.find(
    (suspect) => suspect.deleted.length + suspect.adjacent.length > 0 && !isBystander(suspect),
  );
  const suspectFacts = suspects.map((suspect, at) => ({
    suspect,
    commit: history.commit(suspect.commit),
    touches: history.touches(suspect.commit),
    phrases: phrases[at] ?? null,
    newest: suspect === newest,
    direct: direct[at]!,
    bystander: isBystander(suspect),
    fix,
  }));
  return { ...identities, suspectFacts };
}

/** Null for a commit that created the files, and so could have removed nothing. */
function ownPhrases(history: History, { commit, files }: Suspect): Phrases | null {
  const touched = history.touches(commit).files;
  if (!touched.some(({ id, status }) => status !== 'added' && files.includes(id))) return null;
  return phrasesOf(history.repairs(commit).filter(({ touch }) => files.includes(touched[touch]!.id)));
}
