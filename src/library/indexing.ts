import { JAVA_EXTENSION } from '../java/paths.ts';
import { settle } from '../java/pending.ts';
import { warmRisk } from '../risk/warm.ts';
import type { Knowledge, Workspace } from './knowledge.ts';
import type { Indexed } from './types.ts';

/** A check summarises fewer files than this in well under a second. */
const LARGE_TREE = 500;
/** A search for any word builds the filters of all files. */
const ANY_WORD = 'foreshock';

export async function index(knowledge: Knowledge, tips: string[], signal?: AbortSignal): Promise<Indexed> {
  const { history } = await knowledge.context();
  const added = await knowledge.index(tips, signal);
  // Of many branches and tags, few will ever be scored, so models are fitted ahead only for a single one.
  if (tips.length === 1) {
    await knowledge.step('Learning from the history', ({ risk }) => warmRisk(risk, tips[0]!));
    await knowledge.step('Summarising the code', () => summariseTree(knowledge.workspace, tips[0]!));
  }
  return { commits: history.ancestry(...tips).commits.length, added };
}

/** Keeps the summaries and word filters that the first check would otherwise make from every file. */
function summariseTree({ withModel, kept }: Workspace, tip: string): Promise<void> {
  return withModel({ base: tip, after: tip }, async ({ surroundings, tree }) => {
    if (surroundings.paths(JAVA_EXTENSION).length < LARGE_TREE) return;
    await surroundings.graph(kept.summaries);
    await settle(() => [tree.java, tree.resources].map((index) => index.search(ANY_WORD)));
  });
}
