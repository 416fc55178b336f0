import type { ChangeModel } from '../changes/model.ts';
import type { Change } from '../changes/types.ts';
import type { Workspace } from './knowledge.ts';
import { noticeNoJava, type Selected, type SelectionOptions, select } from './selection.ts';

/** Says which change a result is about. `commit` is null for uncommitted work. */
export interface Heading extends Pick<Selected, 'base' | 'subject'> {
  commit: string | null;
}

export interface Analysed {
  model: ChangeModel;
  /** The model's change, under the `ignore` and `tests` settings. */
  change: Change;
  /** The new commit or tree. */
  after: string;
}

/** Analyses each selected change, and puts its heading before what `describe` says of it. */
export async function* eachChange<Result>(
  { repository, notify, withModel }: Workspace,
  revisions: string | undefined,
  options: SelectionOptions,
  describe: (analysed: Analysed) => Promise<Result>,
): AsyncGenerator<Heading & Result> {
  const all = await select(repository, revisions, options, notify);
  let sawJava = false;
  for (const { kind, base, after, subject } of all) {
    const result = await withModel({ base, after }, (model, change) => {
      sawJava ||= change.files.some(({ hunks }) => hunks !== null);
      return describe({ model, change, after });
    });
    yield { commit: kind === 'work' ? null : after, base, subject, ...result };
  }
  if (!sawJava && all.length > 0) await noticeNoJava(repository, all.at(-1)!.after, notify);
}
