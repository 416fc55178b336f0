import { Command } from 'commander';
import { originText } from '../../report/origin.ts';
import { bugsOption } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

export function originCommand(session: Session): Command {
  const command = new Command('origin')
    .description('which commit caused the bug that a commit fixes')
    .argument('<fix>', 'the commit that fixed it')
    .addOption(bugsOption());
  return command.action((fix: string) => {
    const options = command.optsWithGlobals<CommonOptions>();
    return session.withProject(options, async (project) => {
      const origin = await project.origin(fix);
      await (options.json ? session.output.json(origin) : session.output.write(originText(origin, session.paint)));
    });
  });
}
