import type { Fix } from '../../history/bugs/types.ts';
import { packageVersion } from '../../package-path.ts';
import { fingerprint } from '../../risk/context.ts';
import type { ReleaseContext } from '../context.ts';
import { openDataset } from '../dataset/dataset.ts';
import { Timeline } from '../timeline/timeline.ts';
import { probabilities } from './probabilities.ts';
import { type Reason, reasonsWithKinds } from './reasons.ts';
import { shippedModel } from './shipped-model.ts';

/** Raise the number when the same history and models would give other ranks or reasons. */
const NAME = 'standings-3';

type Level = 'methods' | 'classes';
type Row = [startLine: number, endLine: number, rank: number, probability: number, reasons: Reason[]];
type Standings = Record<Level, { count: number; files: Record<string, Row[]> }>;

export interface Standing {
  rank: number;
  of: number;
  probability: number;
  reasons: Reason[];
}

/** A revision, with the fixes that are known there. */
export interface Moment {
  revision: string;
  commit: string;
  fixes: readonly Fix[];
}

/**
 * Where one method or class stands in the ranking of a revision; null if it is not ranked. Questions come in series,
 * and each needs the whole ranking, so the latest is stored.
 */
export async function standingOf(
  context: ReleaseContext,
  moment: Moment,
  level: Level,
  { path, startLine, endLine }: { path: string; startLine: number; endLine: number },
): Promise<Standing | null> {
  const { derived } = context.history;
  const key = await keyOf(context, moment);
  const stored = derived.read(NAME);
  const isStored = stored?.toString('latin1', 0, key.length) === key;
  const standings: Standings = isStored ? JSON.parse(stored.toString('utf8', key.length)) : await rank(context, moment);
  if (!isStored) derived.write(NAME, key + JSON.stringify(standings));
  const { count, files } = standings[level];
  const row = files[path]?.find((each) => each[0] === startLine && each[1] === endLine);
  return row ? { rank: row[2], of: count, probability: row[3], reasons: row[4] } : null;
}

/** Differs whenever the ranking could. */
async function keyOf({ history, risk, config, records }: ReleaseContext, moment: Moment): Promise<string> {
  const models = [packageVersion(), risk.id, shippedModel()];
  return fingerprint([models, config, records, await history.repository.tags(), moment]);
}

async function rank(context: ReleaseContext, { revision }: Moment): Promise<Standings> {
  const timeline = await Timeline.around(context.history.repository, revision, context.config.releaseTags);
  const point = await timeline.point(revision);
  const { target } = await openDataset(context, timeline, point, await timeline.previous(point));

  function standingsOf(level: Level): Standings[Level] {
    const chances = probabilities(target[level], shippedModel()[level]);
    const files: Record<string, Row[]> = {};
    for (const [at, row] of [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!).entries()) {
      const profile = target[level][row]!;
      const { path, startLine, endLine } = profile.unit;
      files[path] ??= [];
      files[path].push([startLine, endLine, at + 1, chances[row]!, reasonsWithKinds(profile, target)]);
    }
    return { count: chances.length, files };
  }
  return { methods: standingsOf('methods'), classes: standingsOf('classes') };
}
