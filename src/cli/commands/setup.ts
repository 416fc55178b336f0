import { Command } from 'commander';

export function setupCommand(): Command {
  return new Command('setup')
    .description('register the App with GitHub, and write its settings to .env')
    .requiredOption('--url <address>', 'the public address at which GitHub will reach the App')
    .option('--org <organisation>', 'the organisation that will own it (default: you)')
    .option('--name <name>', "the App's name, which must be unique on GitHub")
    .action(async ({ url, org, name }: { url: string; org?: string; name?: string }) =>
      (await import('../../app/setup.ts')).setup({ url, organization: org, name }),
    );
}
