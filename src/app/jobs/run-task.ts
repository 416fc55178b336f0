import { NoAccess } from '../github/access.ts';
import type { Task } from '../tasks.ts';
import { runCheck } from './check.ts';
import { runCommand } from './command.ts';
import type { JobContext } from './context.ts';
import { keepHouse } from './housekeeping.ts';
import { forget, index, install, transfer } from './installation.ts';
import { rerun } from './rerun.ts';

export async function runTask(context: JobContext, task: Task): Promise<void> {
  try {
    await dispatch(context, task);
  } catch (error) {
    if (!(error instanceof NoAccess)) throw error;
    context.log.info(error.message);
    if (error.suspended) return;
    // The delivery that would have told us may be lost, or may have overtaken this one.
    if ('repository' in task) await forget(context, task.repository.installation, [task.repository.id]);
    else if ('installation' in task) await forget(context, task.installation, null);
  }
}

async function dispatch(context: JobContext, task: Task): Promise<void> {
  switch (task.kind) {
    case 'housekeeping':
      return keepHouse(context);
    case 'install':
      return install(context, task.installation, task.repositories);
    case 'forget':
      // An empty list means that the installation narrowed, and only GitHub's list says to what.
      if (task.repositories?.length === 0) return install(context, task.installation, []);
      return forget(context, task.installation, task.repositories);
    case 'transfer':
      return transfer(context, task.repository);
  }
  // A new token may be refused for a second or two, so the first retry keeps it.
  const access = await context.github.access(task.repository, context.failures > 1);
  switch (task.kind) {
    case 'check':
      return runCheck(context, access, task);
    case 'rerun':
      return rerun(context, access, task);
    case 'command':
      return runCommand(context, access, task);
    case 'index':
      return index(context, access);
  }
}
