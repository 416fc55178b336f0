import { isModelled, type RiskContext } from './context.ts';
import { pastCursorOf } from './indexed-subject.ts';
import { modelFor } from './model/repository-model.ts';
import { shippedScores } from './model/stored-scores.ts';

/**
 * Stores the scores of a branch's whole history and the model at its tip, so that no later check or ranking waits for
 * them. Older models are quick to fit from those scores, if anything asks for them.
 */
export async function warmRisk(context: RiskContext, tip: string): Promise<void> {
  const { history } = context;
  await shippedScores(
    context,
    history.ancestry(tip).commits.filter((commit) => isModelled(context, commit)),
  );
  await modelFor(context, tip);
  await context.bugs.fixesAt(tip);
  pastCursorOf(history).moveTo(tip);
}
