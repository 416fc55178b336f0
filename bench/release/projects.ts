import { readFileSync } from 'node:fs';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { gitRecords } from '../../src/git/process.ts';
import { openBugs } from '../../src/history/bugs/bugs.ts';
import { openHistory } from '../../src/history/history.ts';
import type { ReleaseContext } from '../../src/release/context.ts';
import { YEAR } from '../../src/release/time.ts';
import { releaseTags } from '../../src/release/timeline/tags.ts';
import { type Point, Timeline } from '../../src/release/timeline/timeline.ts';
import { riskContext } from '../../src/risk/context.ts';
import { readExport } from '../../src/trackers/export.ts';
import { CACHE, dataPath, openClone } from '../corpus.ts';

interface Subject {
  jira?: string;
  /** Fixes are read up to the start of this year: late enough for several releases, and within the Jira rows. */
  until: number;
}

/** The shipped model learns standing risk, breakage and surprise from these. */
export const TRAINING = [
  'ant-ivy',
  'parquet-java',
  ...'codec compress configuration dbcp io lang net validator vfs'.split(' ').map((name) => `commons-${name}`),
];

export const PROJECTS: Record<string, Subject> = {
  ...Object.fromEntries(TRAINING.map((name) => [name, { until: 2018 }])),
  activemq: { jira: 'AMQ', until: 2016 },
  'activemq-artemis': { until: 2019 },
  'directory-server': { until: 2012 },
  groovy: { jira: 'GROOVY', until: 2012 },
  maven: { jira: 'MNG', until: 2020 },
  nutch: { jira: 'NUTCH', until: 2020 },
  openjpa: { jira: 'OPENJPA', until: 2020 },
  qpid: { until: 2013 },
  tika: { jira: 'TIKA', until: 2020 },
  zookeeper: { jira: 'ZOOKEEPER', until: 2022 },
};

/** Releases newer than this still have most of their bugs dormant. */
const DORMANT = 2 * YEAR;
const MAX_RELEASES = 9;

export interface Project {
  context: ReleaseContext;
  timeline: Timeline;
  /** The default branch at `until`. */
  end: Point;
  /** Oldest first. The last third is test data, as in the paper. */
  validation: Point[];
  test: Point[];
}

/** Opens `owner/name` as `foreshock release` would, with the Jira rows where there are any. */
export async function withRepository<Result>(
  name: string,
  use: (context: ReleaseContext, timeline: Timeline) => Promise<Result>,
): Promise<Result> {
  const jira = PROJECTS[name.replace(/^apache\//, '')]?.jira;
  const repository = await openClone(name);
  const history = await openHistory(repository, { cache: CACHE, workers: 1 });
  try {
    const records = jira ? readExport(readFileSync(dataPath(`jira/${jira}.csv`)), DEFAULT_CONFIG) : undefined;
    const bugs = openBugs(history, { records });
    const context = { history, bugs, risk: riskContext(history, bugs), config: DEFAULT_CONFIG, records };
    return await use(context, new Timeline(repository, await releaseTags(repository)));
  } finally {
    await history.close();
    await repository.close();
  }
}

export function withProject<Result>(name: string, use: (project: Project) => Promise<Result>): Promise<Result> {
  return withRepository(`apache/${name}`, async (context, timeline) => {
    const { repository } = context.history;
    const before = `--before=${PROJECTS[name]!.until}-01-01T00:00:00Z`;
    const last = ['rev-list', '-1', '--first-parent', before, await repository.resolve('HEAD')];
    const end = await timeline.point((await gitRecords(repository.location.sandbox, last))[0]!);
    const releases = (await timeline.spaced(end, MAX_RELEASES, end.time - DORMANT)).reverse();
    const split = releases.length - Math.round(releases.length / 3);
    return use({ context, timeline, end, validation: releases.slice(0, split), test: releases.slice(split) });
  });
}
