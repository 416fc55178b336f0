import { Command } from 'commander';
import { UserError } from '../../errors.ts';
import type { CommonOptions } from '../session.ts';

export function demoCommand(): Command {
  const command = new Command('demo')
    .description("replay a repository's last change and latest release through the App, with no GitHub account")
    .argument('[repository]', 'a Java repository (default: a small generated one)');
  return command.action(async (repository?: string) => {
    const { repo, json } = command.optsWithGlobals<CommonOptions>();
    if (repository && repo) throw new UserError('invalid-option', 'Two repositories are named.', 'Leave out --repo.');
    await (await import('../../app/demo/demo.ts')).demo({ repo: repository ?? repo, json });
  });
}
