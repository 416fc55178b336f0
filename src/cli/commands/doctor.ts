import { Command } from 'commander';
import { terminalText } from '../../report/escape.ts';
import { type CommonOptions, Exit, type Session } from '../session.ts';

export function doctorCommand(session: Session): Command {
  const { output, paint } = session;
  const command = new Command('doctor').description("check a deployment's settings and connections");
  return command.action(async () => {
    for (const finding of await (await import('../../app/doctor.ts')).doctor()) {
      if (!finding.ok) session.exitCode = Exit.Found;
      const mark = finding.ok ? paint.green('ok  ') : paint.red('FAIL');
      if (command.optsWithGlobals<CommonOptions>().json) await output.json(finding);
      else await output.write(`${mark}  ${finding.name}: ${terminalText(finding.detail)}\n`);
    }
  });
}
