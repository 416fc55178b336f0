import type { Aspect } from '../changes/types.ts';
import { UserError } from '../errors.ts';
import { type OutlineEntry, outline } from '../java/outline.ts';
import { isJavaPath } from '../java/paths.ts';
import { subjectLine } from '../words.ts';
import type { ElementEvent, History } from './types.ts';

export interface ElementCommit {
  commit: string;
  /** `changes`, joined by commas. */
  change: string;
  /** In the words of CodeTracker's oracle, such as `introduced`, `body change` and `rename`. */
  changes: string[];
  /** False when the change was only a refactoring or cosmetic. */
  behaviour: boolean;
  /** Where the element was after the commit. */
  path: string;
  /** The keys of the old methods that it was extracted or copied from. */
  sources: string[];
  /** Seconds since 1970. */
  committedAt: number;
  subject: string;
}

export interface ElementStory {
  element: OutlineEntry & { id: number; path: string };
  /** Newest first. */
  commits: ElementCommit[];
}

const WORDS: Readonly<Record<Aspect, string>> = {
  body: 'body change',
  comment: 'comment change',
  documentation: 'documentation change',
  name: 'rename',
  parameters: 'parameter change',
  type: 'return type change',
  exceptions: 'exception change',
  modifiers: 'modifier change',
  annotations: 'annotation change',
  move: 'moved',
  container: 'container change',
};

/** The innermost method, field or class around a line of a commit, and the commits that changed it. */
export async function elementAt(history: History, commit: string, path: string, line: number): Promise<ElementStory> {
  const blob = isJavaPath(path) ? await history.repository.findBlob(commit, path) : null;
  if (!blob) {
    const advice = 'Give the path of a Java file from the top of the repository.';
    throw new UserError('unknown-path', `There is no Java file ${path} at ${commit.slice(0, 8)}.`, advice);
  }
  const entry = entryAround(await history.repository.readContent({ path, blob }), line);
  if (!entry) {
    const advice = 'Give a line of a method, field or class.';
    throw new UserError('no-element', `Line ${line} of ${path} is not inside a class.`, advice);
  }
  await history.index([commit]);
  const id = (await history.at(commit)).file(path)!.elementId(entry.key);
  const commits = await Promise.all(history.elementHistory(id, commit, path).map((event) => describe(history, event)));
  // A change of layout alone has no name.
  return { element: { ...entry, id, path }, commits: commits.filter(({ changes }) => changes.length > 0) };
}

function entryAround(source: Buffer, line: number): OutlineEntry | undefined {
  const entries = outline(source);
  const innermost = entries.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
  if (innermost && innermost.kind !== 'class') return innermost;
  // A Javadoc belongs to what follows it.
  const inJavadoc = /^\s*\/?\*/.test(source.toString('latin1').split('\n')[line - 1] ?? '');
  const next = entries.find(({ startLine }) => startLine > line && startLine <= (innermost?.endLine ?? startLine));
  return (inJavadoc && next) || innermost;
}

function nameChanges({ file, touch }: ElementEvent): string[] {
  if (touch && touch.status !== 'modified') return [touch.status === 'added' ? 'introduced' : 'removed'];
  const aspects = new Set(touch?.aspects);
  if (touch?.kind === 'class' && touch.behaviour) aspects.add('body');
  if (file.status === 'renamed' && !aspects.has('move')) aspects.add('container');
  return [...aspects].map((aspect) => (aspect === 'type' && touch?.kind !== 'method' ? 'type change' : WORDS[aspect]));
}

async function describe(history: History, event: ElementEvent): Promise<ElementCommit> {
  const { commit, file, touch } = event;
  const changes = nameChanges(event);
  const isUnproven = touch?.behaviour && touch.status === 'modified' && file.kind !== 'production';
  // The index proves production code only.
  const proven = isUnproven ? await history.overlay(commit.parents[0]!, commit.id) : null;
  const record = touch?.source ? await history.record(commit.id) : null;
  const sources = record?.change.elements[record.touches.elements.indexOf(touch!)]?.sources ?? [];
  return {
    commit: commit.id,
    change: changes.join(', '),
    changes,
    behaviour: (proven ? proven.touches.elements.find(({ id }) => id === touch?.id) : touch)?.behaviour ?? false,
    path: file.path,
    sources: sources.map((source) => source.key),
    committedAt: commit.committedAt,
    subject: subjectLine(commit),
  };
}
