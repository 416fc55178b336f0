import { backtestReleases } from '../release/backtest.ts';
import { evaluateRisk } from '../risk/evaluate.ts';
import type { Knowledge } from './knowledge.ts';
import type { Replay } from './types.ts';

export async function evaluate(knowledge: Knowledge, tip: string): Promise<Replay> {
  const { progress } = knowledge.workspace;
  const context = await knowledge.context();
  await knowledge.index([tip]);
  progress({ task: 'Replaying commits, then releases', done: 0, total: 2 });
  const commits = await evaluateRisk(context.risk, tip);
  progress({ task: 'Replaying commits, then releases', done: 1, total: 2 });
  return { ...commits, releases: await backtestReleases(context) };
}
