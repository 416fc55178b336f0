import { ledgerOf, type RiskContext } from './context.ts';
import { modelFor } from './model.ts';
import { scoreCommits } from './scores.ts';

/** Stores the rows and models of a branch's whole history, so that no later check or ranking waits for them. */
export async function warmRisk(context: RiskContext, tip: string): Promise<void> {
  await scoreCommits(context, context.history.ancestry(tip).commits);
  await modelFor(context, tip);
  ledgerOf(context.history).moveTo(tip);
}
