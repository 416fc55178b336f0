import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SelectionOptions } from '../library/selection.ts';

export interface RevisionOptions {
  net?: boolean;
  staged?: boolean;
  uncommitted?: boolean;
}

/** Adds the argument and the options that choose which changes a command looks at. */
export function takeRevisions(command: Command): Command {
  return command
    .argument('[revisions]', 'one revision (default: HEAD), or A..B for each commit in that range')
    .option('--net', 'take A..B as one change from the merge base, as for a pull request')
    .addOption(new Option('--staged', 'take the staged work').conflicts('uncommitted'))
    .option('--uncommitted', 'take all uncommitted work, new Java files included');
}

export function selection({ net, staged, uncommitted }: RevisionOptions): SelectionOptions {
  return { net, work: staged ? 'staged' : uncommitted ? 'uncommitted' : undefined };
}

export function bugsOption(): Option {
  return new Option('--bugs <file>', 'bug reports, as a CSV or JSON export from Jira or GitHub');
}

export function coverageOption(description: string): Option {
  const option = new Option('--coverage <file>', description);
  return option.argParser((file: string, others: string[] = []) => [...others, file]);
}

/** Adds an option for each format. They exclude each other and `--json`. */
export function takeFormats(command: Command, formats: Record<string, string>): Command {
  for (const [name, description] of Object.entries(formats)) {
    command.option(`--${name}`, description);
  }
  // Commander's own check of conflicts does not see the options of the parent command.
  return command.hook('preAction', () => {
    const [one, other] = ['json', ...Object.keys(formats)].filter((name) => command.optsWithGlobals()[name]);
    if (other) command.error(`error: option '--${one}' cannot be used with option '--${other}'`);
  });
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}
