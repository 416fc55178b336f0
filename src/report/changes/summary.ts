// What is said about a change, as sentences.
import type { Refactoring } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { count, number, quoted, shortHash } from '../../words.ts';
import { exceptionSentences, repeatSentence } from '../repeats.ts';
import { fileNames, gapSentences, restSentence, reviewSentence, someOf } from '../scope.ts';
import type { ChangedFile, Changes } from './types.ts';

const MAX_API_CHANGES = 10;

const KINDS: Partial<Record<ChangedFile['kind'], string>> = { test: 'test', generated: 'generated or ignored' };

export interface Section {
  heading: string;
  /** It asks for the reviewer's attention. */
  warning: boolean;
  sentences: string[];
}

export function changeTitle({ commit, base, subject }: Pick<Changes, 'commit' | 'base' | 'subject'>): string {
  if (!commit) return 'Work that is not yet committed';
  if (subject !== null) return `${shortHash(commit)} ${subject}`;
  return `Net change ${base ? shortHash(base) : ''}..${shortHash(commit)}`;
}

export function fileTitle({ path, oldPath, kind }: ChangedFile): { name: string; remark: string } {
  const status = !oldPath ? 'new' : !path ? 'deleted' : path === oldPath ? '' : `was ${oldPath}`;
  return { name: (path ?? oldPath)!, remark: [status, KINDS[kind]].filter(Boolean).join(', ') };
}

export function isJava({ kind }: ChangedFile): boolean {
  return kind === 'production' || kind === 'test' || kind === 'generated';
}

export function sections(changes: Changes): Section[] {
  const unread = changes.files.filter((file) => !isJava(file) && file.kind !== 'documentation');
  const others = fileNames(unread.map((file) => fileTitle(file).name));
  const api = changes.apiChanges.slice(0, MAX_API_CHANGES).map(({ name, reason }) => `${quoted(name)} ${reason}.`);
  if (changes.apiChanges.length > api.length) api.push(`And ${number(changes.apiChanges.length - api.length)} more.`);
  const all: Section[] = [
    { heading: 'Refactorings', warning: false, sentences: refactorings(changes.refactorings.filter((it) => it.pure)) },
    {
      heading: 'Refactorings that may change behaviour',
      warning: false,
      sentences: refactorings(changes.refactorings.filter((it) => !it.pure)),
    },
    { heading: 'Repeated edits, each shown once', warning: false, sentences: changes.repeats.map(repeatSentence) },
    { heading: 'Exceptions to a repeated edit', warning: true, sentences: changes.repeats.flatMap(exceptionSentences) },
    { heading: 'Public API that outside callers may use', warning: false, sentences: api },
    {
      heading: 'Edits hidden in a refactoring or a move',
      warning: true,
      sentences: changes.hiddenEdits.map(
        ({ element, difference, path, line }) => `${quoted(element)}: ${difference} (${quoted(`${path}:${line}`)}).`,
      ),
    },
    {
      heading: 'Not analysed',
      warning: changes.gaps.length > 0,
      sentences: [
        ...gapSentences(changes.gaps),
        ...(others ? [`${others} ${unread.length === 1 ? 'is' : 'are'} not Java.`] : []),
      ],
    },
  ];
  return all.filter(({ sentences }) => sentences.length > 0);
}

/** The last word: how many lines need review. Holds no repository text. */
export function conclusion({ pure, counts, files, gaps, lines }: Changes, strong: (text: string) => string): string {
  if (files.length === 0) return 'Nothing changed.';
  if (!files.some(isJava)) return 'No Java changed.';
  const verdict = pure ? `${strong('Pure:')} nothing here changes behaviour.` : '';
  const read = new Set(lines.map(({ path }) => path));
  const unread = gaps.filter(({ path }) => !read.has(path)).length;
  const caveat =
    unread > 0 ? strong(`Review by other means the ${count(unread, 'Java file')} that could not be read.`) : '';
  return [
    verdict,
    counts.changed > 0 || !caveat ? reviewSentence(counts, strong) : '',
    counts.distinct < counts.review
      ? `With each repeated edit shown once, ${strong(`read ${number(counts.distinct)}`)}.`
      : '',
    restSentence(counts),
    caveat,
  ]
    .filter(Boolean)
    .join(' ');
}

function refactorings(all: Refactoring[]): string[] {
  return [...groupBy(all, ({ type }) => type)].map(([type, group]) => {
    const names = [...new Set(group.map(oldAndNewName).filter(Boolean))];
    return `${type}${group.length > 1 ? ` × ${number(group.length)}` : ''}${names.length > 0 ? `: ${someOf(names, 'other')}` : ''}`;
  });
}

export function oldAndNewName({ oldName, newName }: Refactoring): string {
  return [...new Set([oldName, newName])].flatMap((name) => (name ? quoted(name) : [])).join(' → ');
}
