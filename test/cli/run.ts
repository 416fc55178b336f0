import { Writable } from 'node:stream';
import { run } from '../../src/cli/program.ts';
import { temporaryDirectory } from '../support/repository.ts';

export const cache = temporaryDirectory();

export function sink() {
  const stream = Object.assign(
    new Writable({
      write(chunk, _, done) {
        stream.text += chunk;
        done();
      },
    }),
    { text: '' },
  );
  return stream;
}

/** Runs a command line in this process. */
export async function foreshock(repo: string, args: string[], host = {}) {
  const [stdout, stderr] = [sink(), sink()];
  const code = await run([...args, '--repo', repo, '--cache', cache], { stdout, stderr, env: {}, ...host });
  return { code, out: stdout.text, err: stderr.text };
}

/** The objects that a command writes with `--json`. */
export async function json(repo: string, args: string[]) {
  const { code, out, err } = await foreshock(repo, [...args, '--json']);
  if (code !== 0) throw new Error(`Exit code ${code}: ${err}`);
  return out
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
