import { Command, InvalidArgumentError } from 'commander';
import type { Place } from '../../changes/types.ts';
import type { WhyOptions } from '../../library/types.ts';
import { whyText } from '../../report/why.ts';
import { bugsOption } from '../options.ts';
import type { CommonOptions, Session } from '../session.ts';

export function whyCommand(session: Session): Command {
  const command = new Command('why')
    .description("a method's history, and why it ranks where it does")
    .argument('<path:line>', 'any line of the method; the end of the path is enough, as in Pool.java:120', parsePlace)
    .argument('[revision]', 'the revision that the line is in', 'HEAD')
    .option('--no-rank', 'give the history alone, which is quicker')
    .addOption(bugsOption());
  return command.action(({ path, line }: Place, revision: string) => {
    const options = command.optsWithGlobals<CommonOptions & WhyOptions>();
    return session.withProject(options, async (project) => {
      const why = await project.why(path, line, revision, { rank: options.rank });
      await (options.json ? session.output.json(why) : session.output.write(whyText(why, session.paint)));
    });
  });
}

function parsePlace(text: string): Place {
  // Editors and compilers add a column.
  const [, path, line] = /^(.+?):([1-9]\d*)(?::\d+)?$/.exec(text) ?? [];
  if (!path) throw new InvalidArgumentError('Expected a path and a line, as in src/Pool.java:120.');
  return { path, line: Number(line) };
}
