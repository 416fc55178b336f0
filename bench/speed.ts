// Times every command and event through the CLI, the library and the webhook, each from an empty cache.
//   npm run build && CORPUS=... npx tsx bench/speed.ts [--only cli,library,webhook] [--changes 200] owner/name...
// `--only checks` times nothing but the library's checks of pull requests.
// With --warm, the CLI and the library start from the index in $FORESHOCK_CACHE, which spares a large one's cold run.
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CACHE, openClone } from './corpus.ts';
import { timeCli } from './speed/cli.ts';
import { timeChecks, timeLibrary } from './speed/library.ts';
import { Timings } from './speed/timings.ts';
import { timeWebhook } from './speed/webhook.ts';
import { chooseWorkload } from './speed/workload.ts';

const FRONT_ENDS = { cli: timeCli, library: timeLibrary, webhook: timeWebhook, checks: timeChecks };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: 'cli,library,webhook' },
    warm: { type: 'boolean', default: false },
    changes: { type: 'string', default: '200' },
  },
});

for (const name of positionals) {
  const repository = await openClone(name);
  const scratch = await mkdtemp(join(tmpdir(), 'foreshock-speed-'));
  try {
    const workload = await chooseWorkload(repository, Number(values.changes));
    for (const [frontEnd, time] of Object.entries(FRONT_ENDS)) {
      if (!values.only.split(',').includes(frontEnd)) continue;
      const timings = new Timings();
      await time(workload, values.warm && frontEnd !== 'webhook' ? CACHE : join(scratch, frontEnd), timings);
      console.log(
        `\n${name} at ${workload.head.slice(0, 8)}, ${frontEnd}${values.warm ? ', warm' : ''}, load ${loadavg()[0]!.toFixed(1)}\n`,
      );
      console.log(timings.table());
    }
  } finally {
    await repository.close();
    await rm(scratch, { recursive: true, force: true });
  }
}
