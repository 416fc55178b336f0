import { Command } from 'commander';
import { count } from '../../words.ts';
import { bugsOption, positiveInteger } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

export function indexCommand(session: Session): Command {
  const command = new Command('index')
    .description('build or extend the index; other commands do it when they need it')
    .argument('[revision]', 'index this commit and its ancestors', 'HEAD')
    .option('--workers <count>', 'threads that analyse commits (default: by the number of cores)', positiveInteger)
    .addOption(bugsOption());
  return command.action((revision: string) => {
    const options = command.optsWithGlobals<CommonOptions>();
    return session.withProject(options, async (project) => {
      const index = await project.index(revision);
      const news = index.added === 0 ? 'It was up to date.' : `${count(index.added, 'of them is', 'of them are')} new.`;
      const text = `The index holds ${count(index.commits, 'commit')}.${index.added === index.commits ? '' : ` ${news}`}\n`;
      await (options.json ? session.output.json(index) : session.output.write(text));
    });
  });
}
