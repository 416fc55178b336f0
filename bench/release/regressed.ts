import { gitRecords } from '../../src/git/process.ts';
import type { ReleaseContext } from '../../src/release/context.ts';
import { releaseTags } from '../../src/release/timeline/tags.ts';
import type { Point, Timeline } from '../../src/release/timeline/timeline.ts';

export type Regression = Record<'repository' | 'cause' | 'fix', string>;

export interface Case {
  point: Point;
  previous: Point;
  /** The regressions whose cause is new in it, and whose fix it lacks. A quiet release has none. */
  regressions: Regression[];
}

/** Each release that first shipped a regression, and for each the quiet release that is nearest in time. */
export async function casesOf({ history }: ReleaseContext, timeline: Timeline, known: Regression[]): Promise<Case[]> {
  const { repository } = history;
  const tags = (await releaseTags(repository)).filter(({ version }) => version.stage !== 'candidate');
  const holding = async (commit: string): Promise<Set<string>> =>
    new Set(await gitRecords(repository.location.inPlace, ['tag', '--contains', commit]));
  const pairs: { regression: Regression; caused: Set<string>; fixed: Set<string> }[] = [];
  for (const regression of known) {
    if ((await repository.hasObject(regression.cause)) && (await repository.hasObject(regression.fix)))
      pairs.push({ regression, caused: await holding(regression.cause), fixed: await holding(regression.fix) });
  }
  const broken = (tag: string) => pairs.filter(({ caused, fixed }) => caused.has(tag) && !fixed.has(tag));

  const seen = new Set<string>();
  /** Null for a first release, and for a second tag on the same code. */
  async function caseAt(tag: string): Promise<Case | null> {
    const point = await timeline.point(tag);
    const previous = await timeline.previous(point);
    if (!previous || previous.code === point.code || seen.has(point.code)) return null;
    const regressions = broken(tag).flatMap(({ regression, caused }) => (caused.has(previous.name) ? [] : regression));
    return { point, previous, regressions };
  }

  const cases: Case[] = [];
  function take(found: Case): void {
    cases.push(found);
    seen.add(found.point.code);
  }
  for (const { name } of tags.toReversed()) {
    const found = broken(name).length > 0 && (await caseAt(name));
    if (found && found.regressions.length > 0) take(found);
  }
  for (const { point } of [...cases]) {
    const distance = ({ committedAt }: { committedAt: number }): number => Math.abs(committedAt - point.time);
    for (const { name } of tags.toSorted((a, b) => distance(a) - distance(b))) {
      const found = await caseAt(name);
      if (!found || found.regressions.length > 0) continue;
      take(found);
      break;
    }
  }
  return cases;
}
