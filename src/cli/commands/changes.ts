import { Command, Option } from 'commander';
import { changesHtml } from '../../report/changes/html.ts';
import { changeTitle } from '../../report/changes/summary.ts';
import { changesText } from '../../report/changes/text.ts';
import type { Changes } from '../../report/changes/types.ts';
import { terminalText } from '../../report/escape.ts';
import { type RevisionOptions, selection, takeFormats, takeRevisions } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

interface Options extends CommonOptions, RevisionOptions {
  all?: boolean;
  html?: boolean;
  patch?: boolean;
}

export function changesCommand(session: Session): Command {
  const command = takeRevisions(new Command('changes'))
    .description('what really changed, and how many lines need review')
    .addOption(new Option('--all', 'fold nothing away, and label every line').conflicts('patch'));
  const formats = { html: 'write one self-contained page', patch: 'write a unified diff of just what needs review' };
  return takeFormats(command, formats).action((revisions?: string) => {
    const options = command.optsWithGlobals<Options>();
    return (options.patch ? showPatches : showChanges)(session, revisions, options);
  });
}

function showPatches(session: Session, revisions: string | undefined, options: Options): Promise<void> {
  const { output, host } = session;
  return session.withProject(options, async (project) => {
    for await (const each of project.patches(revisions, selection(options))) {
      // Tools skip what stands before a diff, so each commit of a range can say which it is.
      const isOfRange = each.subject !== null && revisions?.includes('..') && each.patch.length > 0;
      if (isOfRange) await output.write(`commit ${terminalText(changeTitle(each))}\n`);
      await output.write(host.stdout.isTTY ? forTerminal(each.patch) : each.patch);
      if (output.closed) return;
    }
  });
}

function forTerminal(patch: Uint8Array): string {
  return new TextDecoder().decode(patch).split(/\r?\n/).map(terminalText).join('\n');
}

function showChanges(session: Session, revisions: string | undefined, options: Options): Promise<void> {
  const { output, paint } = session;
  return session.withProject(options, async (project) => {
    const page: Changes[] = [];
    let separator = '';
    const diff = options.json ? false : options.html || 'java';
    for await (const changes of project.changes(revisions, { ...selection(options), diff })) {
      if (options.html) page.push(changes);
      else if (options.json) await output.json(changes);
      else await output.write(separator + changesText(changes, paint, options.all));
      if (output.closed) return;
      separator = '\n';
    }
    if (options.html) await output.write(changesHtml(page, { all: options.all }));
  });
}
