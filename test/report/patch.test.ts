import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { openProject } from '../../src/library/index.ts';
import { foreshock, sink } from '../cli/run.ts';
import { CART, shop } from '../cli/shop.ts';
import { temporaryDirectory } from '../support/repository.ts';

const { repo, rename } = shop();
const old = repo.read(CART)!;
const edited = old.replaceAll('highest', 'most').replace('size++;', 'size += "\u001b[2J".length();');
const mixed = repo.commit('Rename and edit', { [CART]: edited, 'pom.xml': '<project/>', 'README.md': 'Hello\n' });
const dir = repo.directory;

/** Writes the files, applies the patch with git, and gives a reader of the result. */
function applied(files: Record<string, string | Buffer>, patch: string | Uint8Array, ...options: string[]) {
  const cwd = temporaryDirectory();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: dirname(cwd) };
  execFileSync('git', ['apply', '--whitespace=nowarn', ...options], { cwd, env, input: patch });
  return (path: string) => readFileSync(join(cwd, path), 'latin1');
}

it('holds the edit and the build file, without the rename or the documentation, and applies both ways', async () => {
  const { out } = await foreshock(dir, ['changes', mixed, '--patch']);
  expect(out).not.toMatch(/highest|most|README/);
  const forwards = applied({ [CART]: old }, out);
  expect(forwards(CART)).toBe(edited.replaceAll('most', 'highest'));
  expect(forwards('pom.xml')).toBe('<project/>');
  expect(applied({ [CART]: edited, 'pom.xml': '<project/>' }, out, '-R')(CART)).toBe(old.replaceAll('highest', 'most'));
});

it('is empty for a pure change, and names each commit of a range', async () => {
  expect(await foreshock(dir, ['changes', rename, '--patch'])).toMatchObject({ code: 0, out: '' });
  const { out } = await foreshock(dir, ['changes', `${mixed}~2..${mixed}`, '--patch']);
  expect(out).toMatch(new RegExp(`^commit \\w+ Add a till\ndiff --git[^]*\ncommit ${mixed.slice(0, 8)} Rename`));
});

it('keeps bytes, line ends and odd names, and stops its context at a hunk that it leaves out', async () => {
  const source = (name: string, text: string) =>
    Buffer.from(
      `class B {\r\n  String f() {\r\n    int ${name} = 1;\r\n    g();\r\n    return "${text}";\r\n  }\r\n}`,
      'latin1',
    );
  const before = { 'a b/B.java': source('x', 'caf\xe9'), 'gone "é".txt.properties': 'a=1\n', 'x y.yml': 'a\nb' };
  const { repo } = shop();
  repo.commit('Add', before);
  repo.commit('Edit', { 'a b/B.java': source('y', 'th\xe9'), 'gone "é".txt.properties': null, 'x y.yml': 'a\nb\nc\n' });
  repo.commit('Binary', { 'lib.jar': Buffer.from([1, 0, 2]), 'run.sh': { mode: 'executable', content: 'ls\n' } });
  const project = await openProject({ repo: repo.directory });
  const patches = [];
  for await (const { patch } of project.patches('HEAD~2..HEAD')) patches.push(patch);
  await project.close();
  const read = applied(before, patches[0]!);
  expect(read('a b/B.java')).toBe(source('x', 'th\xe9').toString('latin1'));
  expect(read('x y.yml')).toBe('a\nb\nc\n');
  expect(() => read('gone "é".txt.properties')).toThrow('ENOENT');
  expect(String(patches[1])).toMatch(/Binary files \/dev\/null and b\/lib.jar differ\n.*\nnew file mode 100755\n/);
});

it('sends no control characters to a terminal', async () => {
  const stdout = Object.assign(sink(), { isTTY: true });
  await foreshock(dir, ['changes', mixed, '--patch'], { stdout });
  expect(stdout.text).toContain('size += "\ufffd[2J"');
});

it.each(['--all', '--html', '--json'])('is refused with %s', async (option) => {
  const { code, out, err } = await foreshock(dir, ['changes', '--patch', option]);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toContain('cannot be used with');
});
