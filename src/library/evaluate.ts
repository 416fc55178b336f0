import { backtestReleases } from '../release/backtest.ts';
import { backtestRisk } from '../risk/backtest.ts';
import type { Knowledge } from './knowledge.ts';
import type { Replay } from './types.ts';

export async function evaluate(knowledge: Knowledge, tip: string): Promise<Replay> {
  await knowledge.index([tip]);
  const commits = await knowledge.step('Replaying commits', ({ risk }) => backtestRisk(risk, tip));
  const releases = await knowledge.step('Replaying releases', (context) => backtestReleases(context, tip));
  return { ...commits, releases };
}
