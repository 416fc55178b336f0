import { groupBy } from '../../src/collections.ts';
import { sumOf } from '../../src/totals.ts';
import type { Sample } from './samples.ts';

/** The cause of a regression, and the commits around it that touch production Java. */
export interface Window {
  cause: Sample;
  others: Sample[];
}

const AROUND = 200;

export function windowsOf(samples: readonly Sample[]): Window[] {
  const touching = samples.filter(({ rules }) => rules);
  return [...groupBy(touching, ({ project }) => project).values()].flatMap((all) =>
    all.flatMap((cause, at) => {
      if (!cause.regression) return [];
      const start = Math.max(0, Math.min(at - AROUND / 2, all.length - AROUND - 1));
      return [{ cause, others: all.slice(start, start + AROUND + 1).filter((each) => each !== cause) }];
    }),
  );
}

/** The share of the others that score below the cause. Ties count half. */
export function percentile({ cause, others }: Window, score: (sample: Sample) => number): number {
  const own = score(cause);
  return sumOf(others, (each) => (1 + Math.sign(own - score(each))) / 2) / others.length;
}
