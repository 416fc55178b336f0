// Times the answers that people wait for, from the indexes in $FORESHOCK_CACHE, which it builds first if need be.
//   npm run build && CORPUS=... npx tsx bench/speed.ts [--only library,cli,webhook,range,first,large] [--changes 24]
// `--repository owner/name` takes another repository for every part. `large` runs only when asked for.
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { timeCli, timeFirstAnswer, timeRange } from './speed/cli.ts';
import { timeLibrary } from './speed/library.ts';
import { Timings } from './speed/timings.ts';
import { timeLargeChange, timeWebhook } from './speed/webhook.ts';
import { prepareWorkload, type Workload } from './speed/workload.ts';

const { values } = parseArgs({
  options: {
    only: { type: 'string', default: 'library,cli,webhook,range,first' },
    changes: { type: 'string', default: '24' },
    repository: { type: 'string' },
  },
});

const scratch = await mkdtemp(join(tmpdir(), 'foreshock-speed-'));
let workload: Promise<Workload> | undefined;

function onWorkload(time: (workload: Workload, timings: Timings) => Promise<void>) {
  return async (name: string, timings: Timings): Promise<void> => {
    workload ??= prepareWorkload(name, Number(values.changes), scratch);
    await time(await workload, timings);
  };
}

const PARTS: Record<string, [repository: string, time: (name: string, timings: Timings) => Promise<void>]> = {
  library: ['apache/activemq', onWorkload(timeLibrary)],
  cli: ['apache/activemq', onWorkload(timeCli)],
  webhook: ['apache/activemq', onWorkload(timeWebhook)],
  range: ['jhy/jsoup', timeRange],
  first: ['apache/groovy', (name, timings) => timeFirstAnswer(name, scratch, timings)],
  large: ['apache/activemq', onWorkload(timeLargeChange)],
};

try {
  for (const part of values.only.split(',')) {
    if (!PARTS[part]) throw new Error(`--only takes ${Object.keys(PARTS)}, not ${part}.`);
    const [usual, time] = PARTS[part];
    const name = values.repository ?? usual;
    const timings = new Timings();
    await time(name, timings);
    console.log(`\n${name}, ${part}, load ${loadavg()[0]!.toFixed(1)}\n\n${timings.table()}`);
  }
} finally {
  await (await workload?.catch(() => null))?.repository.close();
  await rm(scratch, { recursive: true, force: true });
}
