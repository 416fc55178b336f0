import type { IndexedCommit } from '../../history/types.ts';
import { calibrate } from '../../learning/calibration.ts';
import { sumOf } from '../../totals.ts';
import { subjectLine } from '../../words.ts';
import { isModelled, type RiskContext } from '../context.ts';
import { withoutRepeats } from '../features/repeats.ts';
import { commitSubject } from '../indexed-subject.ts';
import type { CommitRisk } from '../types.ts';
import { HUGE_LINES, levelOfChange, levelWithoutReview } from './levels.ts';
import { modelFor } from './repository-model.ts';
import { shippedScores } from './stored-scores.ts';

/** The risk of indexed commits, each as it was known when it was made. A merge has none of its own. */
export async function scoreCommits(context: RiskContext, commits: readonly IndexedCommit[]): Promise<CommitRisk[]> {
  const modelled = commits.filter((commit) => isModelled(context, commit)).sort((a, b) => a.number - b.number);
  const scores = new Map((await shippedScores(context, modelled)).map((score, at) => [modelled[at]!, score]));
  const risks: CommitRisk[] = [];
  for (const commit of commits) {
    const about = { commit: commit.id, subject: subjectLine(commit), pure: commit.pure };
    const score = scores.get(commit);
    if (score === undefined) {
      risks.push({ ...about, probability: 0, level: levelWithoutReview(commit.pure, context.production(commit)) });
      continue;
    }
    const { calibration, scales } = await modelFor(context, commit.parents[0] ?? null);
    const probability = calibrate(calibration, score);
    const added = await distinctLinesAdded(context, commit);
    risks.push({ ...about, probability, level: levelOfChange(probability, added, scales.commit) });
  }
  return risks;
}

/** Exact only for a huge commit, since telling repeats apart means loading the change. */
async function distinctLinesAdded(context: RiskContext, commit: IndexedCommit): Promise<number> {
  const added = sumOf(context.production(commit), ({ reviewAdded }) => reviewAdded);
  return added < HUGE_LINES ? added : withoutRepeats(await commitSubject(context, commit)).review.added.length;
}

export async function commitRisks(context: RiskContext, ids: readonly string[]): Promise<number[]> {
  const commits = ids.map((id) => context.history.commit(id));
  return (await scoreCommits(context, commits)).map(({ probability }) => probability);
}
