import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { borrow } from '../../src/app/demo/borrow.ts';
import { Actor, type Event } from '../../src/app/demo/stand-in/actor.ts';
import { StandIn } from '../../src/app/demo/stand-in/stand-in.ts';
import { BRANCH, type Step, writeHistory } from '../../src/app/demo/write-history.ts';
import { folderOf } from '../../src/app/disk/folders.ts';
import type { Repository } from '../../src/git/repository.ts';
import { POSTGRES_BIN, startPostgres } from './postgres.ts';
import { BUILT, ServerProcess } from './server-process.ts';

export interface Deployment {
  standIn: StandIn;
  server: ServerProcess;
  dataDirectory: string;
  /** In an installation of its own, unless one is named. */
  hostSteps(steps: Step[], installation?: number): Promise<Actor>;
  /** The App borrows its objects too, as git cannot serve a partial clone. Send its first event at once. */
  hostClone(source: Repository): Promise<Actor>;
  /** Delivers, and waits until all jobs are done. */
  send(event: Event): Promise<void>;
}

/** The built `foreshock serve`, unpaced unless asked but otherwise with its defaults: on Postgres if `POSTGRES_BIN` is set. */
export async function withDeployment(
  limitSeconds: number,
  run: (deployment: Deployment) => Promise<void>,
  { cli, paced = false }: { cli?: string | undefined; paced?: boolean } = {},
) {
  const limit = AbortSignal.timeout(limitSeconds * 1000);
  const scratch = await mkdtemp(join(tmpdir(), 'foreshock-deployment-'));
  const dataDirectory = join(scratch, 'data');
  const [standIn, postgres] = await Promise.all([StandIn.start(), POSTGRES_BIN ? startPostgres() : null]);
  const own = { DATA_DIR: dataDirectory, DATABASE_URL: postgres?.url ?? '', PACE_WRITES: `${paced}`, TMPDIR: scratch };
  const server = await ServerProcess.start(cli ? [cli] : BUILT, { ...standIn.environment, ...own });

  async function host(make: (directory: string) => Promise<void>, installation = standIn.nextId()): Promise<Actor> {
    const number = standIn.nextId();
    const [name, directory] = [`owner-${installation}/repo-${number}`, join(scratch, `hosted-${number}`)];
    await make(directory);
    return new Actor(standIn, standIn.host({ installation, name, directory, defaultBranch: BRANCH }));
  }

  try {
    await run({
      standIn,
      server,
      dataDirectory,
      hostSteps: (steps, installation) => host((directory) => writeHistory(directory, steps), installation),
      async hostClone(source) {
        const head = await source.resolve('HEAD');
        const actor = await host((directory) => borrow(source, directory, BRANCH, head));
        await borrow(source, folderOf(dataDirectory, actor.repository).git, BRANCH, head);
        return actor;
      },
      async send(event) {
        const status = await standIn.deliver(server.url, ...event);
        if (status !== 200) throw new Error(`A delivery was answered with ${status}`);
        await server.idle(limit);
      },
    });
  } finally {
    await server.kill();
    await Promise.all([standIn.close(), postgres?.stop()]);
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}
