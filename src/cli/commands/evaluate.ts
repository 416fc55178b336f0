import { Command } from 'commander';
import { evaluationText } from '../../report/risk/evaluation.ts';
import { bugsOption } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

export function evaluateCommand(session: Session): Command {
  const command = new Command('evaluate')
    .description('how well Foreshock would have worked on this repository')
    .argument('[revision]', 'replay the history up to this commit', 'HEAD')
    .addOption(bugsOption());
  return command.action((revision: string) => {
    const options = command.optsWithGlobals<CommonOptions>();
    return session.withProject(options, async (project) => {
      const replay = await project.evaluate(revision);
      if (options.json) return session.output.json(replay);
      const { backtestText } = await import('../../report/release/backtest.ts');
      await session.output.write(`${evaluationText(replay, session.paint)}\n${backtestText(replay.releases)}`);
    });
  });
}
