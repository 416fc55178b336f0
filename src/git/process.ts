import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import path from 'node:path';
import { UserError } from '../errors.ts';

/** Where and how git runs. Plain data, so that a worker thread can use it too. */
export interface GitContext {
  cwd: string;
  env: Record<string, string | undefined>;
}

export class GitError extends Error {
  readonly status: number | null;
  readonly stderr: string;

  constructor(args: readonly string[], status: number | null, stderr: string) {
    super(`git ${args[0]} failed: ${stderr.trim() || `exit status ${status}`}`);
    this.name = 'GitError';
    this.status = status;
    this.stderr = stderr;
  }
}

/** Adds settings that win over those in files. */
export function withConfig(env: GitContext['env'], settings: Record<string, string>): GitContext['env'] {
  const extended = { ...env };
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(settings)) {
    extended[`GIT_CONFIG_KEY_${count}`] = key;
    extended[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...extended, GIT_CONFIG_COUNT: String(count) };
}

export function spawnGit(context: GitContext, args: readonly string[]): ChildProcessWithoutNullStreams {
  // Windows looks for a program in the working directory first, where a repository could hold a git.exe of its own.
  const child =
    process.platform === 'win32'
      ? spawn('git', ['-C', path.resolve(context.cwd), ...args], {
          ...context,
          cwd: path.dirname(process.execPath),
          windowsHide: true,
        })
      : spawn('git', args, context);
  // A git that exits early breaks the pipe; its exit status says why.
  child.stdin.on('error', () => {});
  return child;
}

export function startFailure(cause: NodeJS.ErrnoException): Error {
  if (cause.code !== 'ENOENT') return cause;
  return new UserError('git-missing', 'The git program was not found.', 'Install git and put it on the PATH.', {
    cause,
  });
}

export function runGit(context: GitContext, args: readonly string[], input?: string | Buffer): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(context, args);
    const output: Buffer[] = [];
    let stderr = '';
    child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      stderr += chunk;
    });
    child.on('error', (error) => reject(startFailure(error)));
    child.on('close', (status) => {
      if (status === 0) resolve(Buffer.concat(output));
      else reject(new GitError(args, status, stderr));
    });
    child.stdin.end(input);
  });
}

/** The output's non-empty records. */
export async function gitRecords(
  context: GitContext,
  args: readonly string[],
  separator: '\n' | '\0' = '\n',
): Promise<string[]> {
  return (await runGit(context, args)).toString().split(separator).filter(Boolean);
}

/** For the commands that answer "there is none" with exit status 1. */
export function noneOnStatusOne(error: unknown): string[] {
  if (error instanceof GitError && error.status === 1) return [];
  throw error;
}
