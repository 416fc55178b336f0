import { UserError } from '../errors.ts';
import { readinessOf } from '../release/readiness.ts';
import type { Readiness } from '../release/types.ts';
import type { Knowledge } from './knowledge.ts';
import { requireReleaseCommits } from './partial-clone.ts';
import type { ReadinessOptions, Settings } from './types.ts';

export function readiness(
  knowledge: Knowledge,
  { bugs, bugsIncomplete }: Settings,
  options: ReadinessOptions & { revision: string | undefined },
): Promise<Readiness> {
  const { top } = options;
  if (top !== undefined && !(Number.isInteger(top) && top > 0))
    throw new UserError('invalid-option', `\`top\` is ${top}.`, 'Give a whole number above 0, or leave it out.');
  return knowledge.step('Ranking', async (context) => {
    const { config } = await knowledge.workspace.settings();
    const isExport = typeof bugs === 'string' || config?.tracker?.type === 'export';
    const records = bugsIncomplete || context.syncIncomplete ? 'incomplete' : isExport ? 'exported' : 'current';
    const result = await readinessOf(context, { ...options, records });
    await requireReleaseCommits(knowledge, result.release);
    return result;
  });
}
