import { mkdir } from 'node:fs/promises';
import { runGit } from '../../git/process.ts';
import { childEnvironment } from '../child-environment.ts';

export const BRANCH = 'main';
const START = Date.UTC(2024, 0, 8, 10) / 1000;
const STEP_SECONDS = 9 * 24 * 60 * 60;

export interface Step {
  message: string;
  author: string;
  /** New contents by path. */
  files: Record<string, string>;
  tag?: string;
}

/** Makes a bare repository with one commit a step, nine days apart. The same steps give the same ids. */
export async function writeHistory(directory: string, steps: Step[]): Promise<void> {
  const stream = steps.flatMap(({ message, author, files, tag }, index) => {
    const signature = `${author} <${author.toLowerCase()}@example.com> ${START + index * STEP_SECONDS} +0000`;
    return [
      `commit refs/heads/${BRANCH}\nmark :${index + 1}\ncommitter ${signature}\n${data(message)}`,
      ...Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
      tag ? `tag ${tag}\nfrom :${index + 1}\ntagger ${signature}\n${data(tag)}` : '',
    ];
  });
  await mkdir(directory, { recursive: true });
  const context = { cwd: directory, env: { ...childEnvironment(), GIT_DIR: '.' } };
  await runGit(context, [
    'init',
    '--quiet',
    '--bare',
    '--template=',
    '--object-format=sha1',
    `--initial-branch=${BRANCH}`,
  ]);
  await runGit(context, ['fast-import', '--quiet'], stream.join(''));
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}
