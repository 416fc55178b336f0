import { Command } from 'commander';
import { changesHtml } from '../../report/changes/html.ts';
import { changesText } from '../../report/changes/text.ts';
import type { Changes } from '../../report/changes/types.ts';
import { type RevisionOptions, selection, takeFormats, takeRevisions } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

interface Options extends CommonOptions, RevisionOptions {
  all?: boolean;
  html?: boolean;
}

export function changesCommand(session: Session): Command {
  const command = takeRevisions(new Command('changes'))
    .description('what really changed, and how many lines need review')
    .option('--all', 'fold nothing away, and label every line');
  return takeFormats(command, { html: 'write one self-contained page' }).action((revisions?: string) =>
    showChanges(session, revisions, command.optsWithGlobals()),
  );
}

function showChanges(session: Session, revisions: string | undefined, options: Options): Promise<void> {
  const { output, paint } = session;
  return session.withProject(options, async (project) => {
    const page: Changes[] = [];
    let separator = '';
    for await (const changes of project.changes(revisions, { ...selection(options), diff: !options.json })) {
      if (options.html) page.push(changes);
      else if (options.json) await output.json(changes);
      else await output.write(separator + changesText(changes, paint, options.all));
      if (output.closed) return;
      separator = '\n';
    }
    if (options.html) await output.write(changesHtml(page));
  });
}
