import { Command, Option } from 'commander';
import type { Risk } from '../../library/types.ts';
import { changeTitle } from '../../report/changes/summary.ts';
import { markdownText, terminalText } from '../../report/escape.ts';
import { levelRank } from '../../report/risk/findings.ts';
import { riskMarkdown } from '../../report/risk/markdown.ts';
import { riskSarif } from '../../report/risk/sarif.ts';
import { riskText } from '../../report/risk/text.ts';
import type { Level } from '../../risk/types.ts';
import { bugsOption, type RevisionOptions, selection, takeFormats, takeRevisions } from '../options.ts';
import { type CommonOptions, Exit, type Session } from '../session.ts';

interface Options extends CommonOptions, RevisionOptions {
  failOn?: Level;
  markdown?: boolean;
  sarif?: boolean;
}

export function riskCommand(session: Session): Command {
  const command = takeRevisions(new Command('risk'))
    .description('how likely a change is to cause a bug, and where')
    .addOption(new Option('--fail-on <level>', 'exit with 1 at this level or above').choices(['low', 'medium', 'high']))
    .addOption(bugsOption());
  return takeFormats(command, { markdown: 'write Markdown', sarif: 'write SARIF 2.1.0, for code scanning' }).action(
    (revisions?: string) => showRisk(session, revisions, command.optsWithGlobals()),
  );
}

function showRisk(session: Session, revisions: string | undefined, options: Options): Promise<void> {
  const { output } = session;
  const { failOn } = options;
  return session.withProject(options, async (project) => {
    const logged: Risk[] = [];
    const repositoryUrl = options.markdown ? await project.webAddress() : null;
    let separator = '';
    for await (const risk of project.risk(revisions, selection(options))) {
      if (failOn && levelRank(risk.level) >= levelRank(failOn)) session.exitCode = Exit.Found;
      if (options.sarif) logged.push(risk);
      else if (options.json) await output.json(risk);
      else await output.write(separator + (options.markdown ? markdown(risk, repositoryUrl) : text(risk, session)));
      // The exit code must not depend on how much was read.
      if (output.closed && !failOn) return;
      separator = '\n';
    }
    if (options.sarif) await output.write(riskSarif(logged));
    if (session.exitCode === Exit.Found) session.status.say(`The risk is ${failOn} or above, which --fail-on refuses.`);
  });
}

function markdown(risk: Risk, repositoryUrl: string | null): string {
  return `### ${markdownText(changeTitle(risk))}\n\n${riskMarkdown(risk, { repositoryUrl })}`;
}

function text(risk: Risk, { paint }: Session): string {
  return `${paint.yellow(terminalText(changeTitle(risk)))}\n${riskText(risk, paint)}`;
}
