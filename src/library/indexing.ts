import { warmRisk } from '../risk/warm.ts';
import type { Knowledge } from './knowledge.ts';
import type { Indexed } from './types.ts';

export async function index(knowledge: Knowledge, tips: string[], signal?: AbortSignal): Promise<Indexed> {
  const { history } = await knowledge.context();
  const added = await knowledge.index(tips, signal);
  // Of many branches and tags, few will ever be scored, so models are fitted ahead only for a single one.
  if (tips.length === 1) await knowledge.step('Learning from the history', ({ risk }) => warmRisk(risk, tips[0]!));
  return { commits: history.ancestry(...tips).commits.length, added };
}
