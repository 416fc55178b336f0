import type { History } from '../types.ts';
import type { Dossier } from './clues.ts';
import type { Phrases } from './code-lines.ts';
import { addIdentities, type Repair, repairsIn } from './repairs.ts';
import { type Suspect, Suspects } from './suspects.ts';
import type { Identities } from './types.ts';

/** Reading a suspect's own change costs two blobs a file, so only the newest few are read. */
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
  dossiers: Dossier[];
}

/** CAT-SZZ. It reads the fix's diff and ancestors, and never its message. */
export async function traceFix(history: History, id: string, options: TraceOptions = {}): Promise<Trace> {
  const record = await history.record(id);
  let files = 0;
  const repairs = await repairsIn(
    history.repository,
    record,
    ({ before }) => !options.ignored?.(before!.path) && files++ < MOST_FILES,
  );
  const identities: Identities = { files: [], classes: [], methods: [] };
  for (const { index, added, deleted } of repairs) {
    addIdentities(identities, record.fileIds[index]!, undefined);
    for (const { element } of [...deleted, ...added])
      addIdentities(identities, record.fileIds[index]!, record.touches.elements[element]);
  }

  const found = new Suspects(history, record, repairs, options.reportedAt ?? Infinity);
  for (const commit of options.named ?? []) found.of(commit);
  const suspects = found.all();

  const fix = { commit: history.commit(id), methods: identities.methods, phrases: phrasesOf(repairs), suspects };
  const read = suspects.filter(({ classes }) => classes.length > 0).slice(0, MOST_READ_SUSPECTS);
  const phrases = await Promise.all(
    suspects.map((suspect) => (read.includes(suspect) ? ownPhrases(history, suspect) : null)),
  );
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
  const dossiers = suspects.map((suspect, at) => ({
    suspect,
    commit: history.commit(suspect.commit),
    touches: history.touches(suspect.commit),
    phrases: phrases[at] ?? null,
    newest: suspect === newest,
    direct: direct[at]!,
    bystander: isBystander(suspect),
    fix,
  }));
  return { ...identities, dossiers };
}

/** Null for a commit that created the files, and so could have removed nothing. */
async function ownPhrases(history: History, { commit, files }: Suspect): Promise<Phrases | null> {
  if (!history.touches(commit).files.some(({ id, status }) => status !== 'added' && files.includes(id))) return null;
  const record = await history.record(commit);
  return phrasesOf(await repairsIn(history.repository, record, (_, index) => files.includes(record.fileIds[index]!)));
}

function phrasesOf(repairs: readonly Repair[]): Phrases {
  return {
    added: new Set(repairs.flatMap(({ phrases }) => [...phrases.added])),
    removed: new Set(repairs.flatMap(({ phrases }) => [...phrases.removed])),
  };
}
