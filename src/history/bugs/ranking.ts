import type { History } from '../types.ts';
import type { Suspect } from './suspects.ts';
import type { Origin } from './types.ts';

export function rankSuspects(history: History, all: readonly Suspect[], reportedAt: number | null): Origin {
  const suspects = all
    .filter(({ commit }) => history.commit(commit).authoredAt <= (reportedAt ?? Infinity) + 86_400)
    .sort((a, b) => history.commit(b.commit).committedAt - history.commit(a.commit).committedAt);
  const weights = suspects.map(({ deleted }, rank) => (deleted > 0 ? 1 + Math.log(deleted) : 0.3) / (1 + rank));
  const total = weights.reduce((sum, weight) => sum + weight, 0.2);
  const causes = suspects
    .map(({ commit, lines, files, classes, methods }, at) => ({
      commit,
      confidence: weights[at]! / total,
      lines,
      files,
      classes,
      methods,
    }))
    .sort((a, b) => b.confidence - a.confidence);
  return {
    inducing: causes.filter(({ confidence }) => confidence >= 0.3),
    candidates: causes.filter(({ confidence }) => confidence < 0.3),
  };
}
