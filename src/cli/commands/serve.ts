import { Command } from 'commander';

export function serveCommand(): Command {
  return new Command('serve')
    .description('run the GitHub App, with settings from the environment or .env')
    .action(async () => (await import('../../app/serve.ts')).serve());
}
