import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { type GitContext, GitError, spawnGit, startFailure } from './process.ts';

/** The length of the reply that starts `data`, or -1 while unknown. An earlier call saw the first `seen` bytes. */
export type Framing = (data: Buffer, seen: number) => number;

interface Request {
  input: string;
  resolve(reply: Buffer): void;
  reject(error: Error): void;
}

/** A long-lived git that answers requests in order. If it dies, one request fails and the rest go to a new process. */
export class BatchProcess {
  readonly #context: GitContext;
  readonly #args: readonly string[];
  readonly #framing: Framing;
  #child: ChildProcessWithoutNullStreams | null = null;
  #requests: Request[] = [];
  #answered = 0;
  #unsent = '';
  #buffer: Buffer = Buffer.alloc(0);
  #filled = 0;

  constructor(context: GitContext, args: readonly string[], framing: Framing) {
    this.#context = context;
    this.#args = args;
    this.#framing = framing;
  }

  request(input: string): Promise<Buffer> {
    return new Promise((resolve, reject) => this.#send({ input, resolve, reject }));
  }

  async close(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#flush();
    this.#keepAlive(true);
    child.stdin.end();
    await once(child, 'close');
  }

  #send(request: Request): void {
    this.#child ??= this.#start();
    if (this.#requests.push(request) === 1) this.#keepAlive(true);
    // Requests made in one turn share a system call.
    if (!this.#unsent) process.nextTick(() => this.#flush());
    this.#unsent += request.input;
  }

  #flush(): void {
    if (this.#unsent) this.#child?.stdin.write(this.#unsent);
    this.#unsent = '';
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = spawnGit(this.#context, this.#args);
    let stderr = '';
    let failure: Error | undefined;
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      stderr = (stderr + chunk).slice(-500);
    });
    (child.stderr as Socket).unref();
    child.on('error', (error) => {
      failure = startFailure(error);
    });
    child.on('close', (status) => {
      const [fatal, ...rest] = this.#requests.slice(this.#answered);
      this.#child = null;
      this.#requests = [];
      this.#answered = this.#filled = 0;
      this.#buffer = Buffer.alloc(0);
      this.#unsent = '';
      fatal?.reject(failure ?? new GitError(this.#args, status, stderr));
      for (const request of rest) this.#send(request);
    });
    return child;
  }

  #receive(chunk: Buffer): void {
    let seen = this.#filled;
    this.#append(chunk);
    while (this.#filled > 0) {
      const length = this.#framing(this.#buffer.subarray(0, this.#filled), seen);
      if (length < 0 || length > this.#filled) return;
      this.#requests[this.#answered++]!.resolve(this.#buffer.subarray(0, length));
      this.#buffer = this.#buffer.subarray(length);
      this.#filled -= length;
      seen = 0;
      if (this.#answered * 2 >= this.#requests.length) {
        this.#requests = this.#requests.slice(this.#answered);
        this.#answered = 0;
      }
    }
    if (this.#requests.length === 0 && !this.#child?.stdin.writableEnded) this.#keepAlive(false);
  }

  #append(chunk: Buffer): void {
    const filled = this.#filled + chunk.length;
    if (this.#filled === 0) this.#buffer = chunk;
    else {
      if (filled > this.#buffer.length) {
        const grown = Buffer.allocUnsafe(filled + this.#filled);
        this.#buffer.copy(grown, 0, 0, this.#filled);
        this.#buffer = grown;
      }
      chunk.copy(this.#buffer, this.#filled);
    }
    this.#filled = filled;
  }

  /** An idle git must not keep Node running; it exits when its input closes. */
  #keepAlive(alive: boolean): void {
    for (const handle of [this.#child, this.#child?.stdout as Socket | undefined]) {
      if (alive) handle?.ref();
      else handle?.unref();
    }
  }
}
