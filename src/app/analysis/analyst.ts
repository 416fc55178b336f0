import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { getPriority, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../errors.ts';
import { number } from '../../words.ts';
import { childEnvironment } from '../child-environment.ts';
import { OUT_OF_MEMORY, type Report, type Request, type Response } from './orders.ts';

const ENTRY = fileURLToPath(new URL('./analyst-main.ts', import.meta.url));
const LOWEST_PRIORITY = 19;
const LIMIT_ADVICE = 'Whoever runs Foreshock can raise the limit. `foreshock` on the command line has none.';

export interface Limits {
  seconds: number;
  megabytes: number;
  /** How far below the server it ranks for the processor. */
  niceness: number;
}

/** One process that analyses, one order at a time. Whatever a repository does to it, the server goes on. */
export class Analyst {
  /** The clones whose projects it has open, most recent first. */
  open: string[] = [];
  alive = true;
  readonly exited: Promise<Error>;
  readonly #child: ChildProcess;
  readonly #limits: Limits;
  #settle: (response: Response | Error) => void = () => {};

  constructor(limits: Limits) {
    this.#limits = limits;
    const scratch = mkdtempSync(join(tmpdir(), 'foreshock-analyst-'));
    const loader = ENTRY.endsWith('.ts') ? [`--import=${import.meta.resolve('tsx')}`] : [];
    this.#child = fork(ENTRY, [String(limits.megabytes), scratch], {
      execArgv: [`--max-old-space-size=${limits.megabytes}`, ...loader],
      env: childEnvironment(),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let stderr = '';
    this.#child.stderr?.on('data', (chunk) => {
      stderr = (stderr + chunk).slice(-10_000);
    });
    this.exited = new Promise<Error>((resolve) => {
      this.#child.on('error', resolve).on('close', (status, signal) => {
        const outOfMemory = status === OUT_OF_MEMORY || /heap out of memory/.test(stderr);
        resolve(outOfMemory ? this.#tooLarge() : new Error(`The analyst ended (${signal ?? status}): ${stderr}`));
      });
    }).finally(() => {
      this.stop();
      return rm(scratch, { recursive: true, force: true }).catch(() => {});
    });
    this.exited.then((error) => this.#settle(error));
    this.#child.on('message', (response: Response) => this.#settle(response));
    if (this.#child.pid) setPriority(this.#child.pid, Math.min(getPriority() + limits.niceness, LOWEST_PRIORITY));
  }

  async ask(request: Request): Promise<Report> {
    let timer: NodeJS.Timeout | undefined;
    const response = await new Promise<Response | Error>((resolve) => {
      timer = setTimeout(() => resolve(this.#tooSlow()), this.#limits.seconds * 1000);
      this.#settle = resolve;
      if (this.alive) this.#child.send(request);
      else this.exited.then(resolve);
    });
    clearTimeout(timer);
    if (response instanceof Error) {
      this.stop();
      throw response;
    }
    if ('report' in response) return response.report;
    if ('refusal' in response)
      throw new UserError(response.refusal.code, response.refusal.message, response.refusal.advice);
    // Whatever state the failure left behind must not reach the next order.
    this.stop();
    throw Object.assign(new Error(), response.failure);
  }

  stop(): void {
    this.alive = false;
    this.#child.kill('SIGKILL');
  }

  #tooSlow(): UserError {
    return new UserError('time-limit', `The analysis took more than ${this.#limits.seconds} seconds.`, LIMIT_ADVICE);
  }

  #tooLarge(): UserError {
    const message = `The analysis needed more than ${number(this.#limits.megabytes)} MB of memory.`;
    return new UserError('memory-limit', message, LIMIT_ADVICE);
  }
}
