import { Command, CommanderError } from 'commander';
import { UserError } from '../errors.ts';
import { packageVersion } from '../package-path.ts';
import { changesCommand } from './commands/changes.ts';
import { demoCommand } from './commands/demo.ts';
import { doctorCommand } from './commands/doctor.ts';
import { evaluateCommand } from './commands/evaluate.ts';
import { indexCommand } from './commands/index.ts';
import { originCommand } from './commands/origin.ts';
import { releaseCommand } from './commands/release.ts';
import { riskCommand } from './commands/risk.ts';
import { serveCommand } from './commands/serve.ts';
import { setupCommand } from './commands/setup.ts';
import { testsCommand } from './commands/tests.ts';
import { whyCommand } from './commands/why.ts';
import { type CommonOptions, Exit, type Host, Session } from './session.ts';

// Every run loads all of these, so each imports what it needs only once it is chosen.
const COMMANDS = [
  changesCommand,
  riskCommand,
  testsCommand,
  originCommand,
  whyCommand,
  releaseCommand,
  evaluateCommand,
  indexCommand,
  demoCommand,
  serveCommand,
  setupCommand,
  doctorCommand,
];

/** The common options that a command has no use for. The log of `serve` is always JSON. */
const REFUSED: Record<string, (keyof CommonOptions)[]> = {
  demo: ['cache'],
  serve: ['repo', 'cache'],
  doctor: ['repo', 'cache'],
  setup: ['repo', 'cache', 'json'],
};

/** Runs one command line, and gives its exit code. */
export async function run(args: string[], host: Host): Promise<number> {
  const session = new Session(host);
  try {
    await program(session).parseAsync(args, { from: 'user' });
    return session.exitCode;
  } catch (error) {
    return report(error, session);
  }
}

export function program(session: Session): Command {
  const { stdout, stderr } = session.host;
  const root = new Command('foreshock')
    .description('Tells Java teams where their next bugs are.')
    .version(packageVersion())
    .option('--repo <dir>', 'the repository, which is never written to (default: here)')
    .option('--cache <dir>', "where indexes are kept (default: $FORESHOCK_CACHE, or the user's cache folder)")
    .option('--json', 'write JSON, one object a line')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
    .hook('preAction', refuseUnused);
  for (const command of COMMANDS) root.addCommand(command(session).copyInheritedSettings(root));
  return root;
}

function refuseUnused(root: Command, chosen: Command): void {
  const option = REFUSED[chosen.name()]?.find((name) => root.getOptionValue(name) !== undefined);
  if (option) throw new UserError('invalid-option', `\`${chosen.name()}\` does not take --${option}.`, 'Leave it out.');
}

function report(error: unknown, { status, host }: Session): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.Done : Exit.BadInput;
  if (error instanceof UserError) {
    status.say(`${error.message}\n${error.advice}`);
    return Exit.BadInput;
  }
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  const advice = 'If the cause is not clear, run again with FORESHOCK_DEBUG=1 and report what it prints.';
  status.say(host.env.FORESHOCK_DEBUG && stack ? stack : `Foreshock failed: ${message}\n${advice}`);
  return Exit.Fault;
}
