import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { childEnvironment } from '../../src/app/child-environment.ts';
import { packagePath } from '../../src/package-path.ts';

/** Node's arguments for the CLI from source, as tests run it, and as built, which is what benchmarks measure. */
export const FROM_SOURCE: string[] = [`--import=${import.meta.resolve('tsx')}`, packagePath('src/cli/main.ts')];
export const BUILT: string[] = [packagePath('dist/cli.js')];

export interface LogLine {
  level: number;
  msg: string;
  [field: string]: unknown;
}

/** One `foreshock serve`. */
export class ServerProcess {
  url = '';
  readonly log: LogLine[] = [];
  readonly #child: ChildProcess;
  readonly #exited: Promise<unknown[]>;

  private constructor(cli: string[], settings: Record<string, string>, detached: boolean) {
    this.#child = spawn(process.execPath, [...cli, 'serve'], {
      cwd: tmpdir(),
      detached,
      env: { ...childEnvironment(), ...settings },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.#exited = once(this.#child, 'close');
  }

  /** A `detached` one leads a process group, for `killAll`. */
  static start(cli: string[], settings: Record<string, string>, detached = false): Promise<ServerProcess> {
    const server = new ServerProcess(cli, settings, detached);
    return new Promise((resolve, reject) => {
      server.#exited.then(([status]) => reject(new Error(`The server ended with status ${status}`)));
      createInterface(server.#child.stdout!).on('line', (text) => {
        const line = JSON.parse(text);
        server.log.push(line);
        if (line.msg === 'Listening') resolve(Object.assign(server, { url: line.url }));
      });
    });
  }

  get pid(): number {
    return this.#child.pid!;
  }

  /** The sum of the series whose name and labels start as `series` does. */
  async metric(series: RegExp): Promise<number> {
    const lines = (await (await fetch(`${this.url}/metrics`)).text()).split('\n');
    const wanted = lines.filter((line) => line.search(series) === 0);
    return wanted.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  /** Resolves when at most so many jobs, of all workers, are waiting or running. */
  async idle(signal: AbortSignal, jobs = 0): Promise<void> {
    const open = /foreshock_queued_jobs.*"(created|retry|active)"/;
    while ((await this.metric(open)) > jobs) await sleep(200, null, { signal });
  }

  /** Returns the exit status. */
  async stop(): Promise<unknown> {
    this.#child.kill('SIGTERM');
    return (await this.#exited)[0];
  }

  /** With its analysts and git processes, as a power cut would. */
  async killAll(): Promise<void> {
    process.kill(-this.pid, 'SIGKILL');
    await this.#exited;
  }

  /** Its analysts leave when they notice. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#exited;
  }
}
