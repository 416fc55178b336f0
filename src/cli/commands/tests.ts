import { Command } from 'commander';
import { testsText } from '../../report/tests.ts';
import { positiveInteger, type RevisionOptions, selection, takeRevisions } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

interface Options extends CommonOptions, RevisionOptions {
  top?: number;
}

const SHOWN = 20;

export function testsCommand(session: Session): Command {
  const command = takeRevisions(new Command('tests'))
    .description('the tests that reach a change, the likeliest to fail first')
    .option('--top <n>', `list only the first n (default: ${SHOWN}, or all with --json)`, positiveInteger);
  return command.action((revisions?: string) => showTests(session, revisions, command.optsWithGlobals()));
}

function showTests(session: Session, revisions: string | undefined, options: Options): Promise<void> {
  const { output, paint } = session;
  const top = options.top ?? (options.json ? undefined : SHOWN);
  return session.withProject(options, async (project) => {
    let separator = '';
    for await (const tests of project.tests(revisions, { ...selection(options), top })) {
      if (options.json) await output.json(tests);
      else await output.write(separator + testsText(tests, paint));
      if (output.closed) return;
      separator = '\n';
    }
  });
}
