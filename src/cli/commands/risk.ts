import { Command, Option } from 'commander';
import type { Project } from '../../library/project.ts';
import type { Risk } from '../../library/types.ts';
import { changeTitle } from '../../report/changes/summary.ts';
import { markdownText, terminalText } from '../../report/escape.ts';
import { refusal } from '../../report/risk/gate.ts';
import { riskMarkdown } from '../../report/risk/markdown.ts';
import { riskText } from '../../report/risk/text.ts';
import { type Colours, colours } from '../../report/terminal.ts';
import type { Level } from '../../risk/types.ts';
import { bugsOption, coverageOption, type RevisionOptions, selection, takeFormats, takeRevisions } from '../options.ts';
import { type CommonOptions, Exit, type Session } from '../session.ts';

interface Options extends CommonOptions, RevisionOptions {
  failOn?: Level;
  coverage?: string[];
  history: boolean;
  markdown?: boolean;
  sarif?: boolean;
}

const FIRST_ANSWER =
  'A first answer, without the history. The full one follows once that is indexed; --no-history spares the wait.';

export function riskCommand(session: Session): Command {
  const command = takeRevisions(new Command('risk'))
    .description('how likely a change is to cause a bug, and where')
    .addOption(
      new Option('--fail-on <level>', 'exit with 1 at this level or above, or if Java could not be judged').choices([
        'low',
        'medium',
        'high',
      ]),
    )
    .addOption(
      coverageOption("name the lines that never ran, from JaCoCo's XML report; may be repeated").conflicts('sarif'),
    )
    .addOption(
      new Option('--no-history', 'answer at once, with no index and no knowledge of earlier fixes').conflicts('bugs'),
    )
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
    let cause: string | null = null;
    for await (const risk of chosenRisks(session, project, revisions, options)) {
      cause ??= refusal(risk, { failOn });
      if (cause) session.exitCode = Exit.Found;
      if (options.sarif) logged.push(risk);
      else if (options.json) await output.json(risk);
      else
        await output.write(separator + (options.markdown ? markdown(risk, repositoryUrl) : text(risk, session.paint)));
      // The exit code must not depend on how much was read.
      if (output.closed && !failOn) return;
      separator = '\n';
    }
    // SARIF lists every rule, and other commands should not wait for those to load.
    if (options.sarif) await output.write((await import('../../report/risk/sarif.ts')).riskSarif(logged));
    if (cause) session.status.say(`--fail-on refuses this because ${cause}.`);
  });
}

async function* chosenRisks(
  { status }: Session,
  project: Project,
  revisions: string | undefined,
  options: Options,
): AsyncGenerator<Risk> {
  const isGatedRange = options.failOn && revisions && !options.net;
  const merges = isGatedRange
    ? await (await import('../gated-range.ts')).mergesToJudge(options.repo ?? '.', revisions)
    : [];
  // SARIF has only the annotations.
  const wanted = { tests: !options.sarif, history: options.history };
  const onFirstAnswer = (risk: Risk): void => status.say(`${FIRST_ANSWER}\n\n${text(risk, colours(false))}`);
  yield* project.risk(revisions, { ...selection(options), ...wanted, coverage: options.coverage, onFirstAnswer });
  for (const merge of merges) yield* project.risk(merge, wanted);
}

function markdown(risk: Risk, repositoryUrl: string | null): string {
  return `### ${markdownText(changeTitle(risk))}\n\n${riskMarkdown(risk, { repositoryUrl })}`;
}

function text(risk: Risk, paint: Colours): string {
  return `${paint.yellow(terminalText(changeTitle(risk)))}\n${riskText(risk, paint)}`;
}
