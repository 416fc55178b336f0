import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { program } from '../../src/cli/program.ts';
import { Session } from '../../src/cli/session.ts';
import { Project } from '../../src/library/project.ts';
import { sink } from './run.ts';

function missing(page: string, names: string[]) {
  const text = readFileSync(`docs/${page}.md`, 'utf8');
  return names.filter((name) => !text.includes(`\`${name}`));
}

it('documents every command and option', () => {
  const root = program(new Session({ stdout: sink(), stderr: sink(), env: {} }));
  // The options of `setup` belong to the operations page.
  const commands = root.commands.filter((command) => command.name() !== 'setup');
  const options = [root, ...commands].flatMap(({ options }) => options.map(({ long }) => long));
  expect(missing('cli', [...commands.map((command) => command.name()), ...options])).toEqual(['--version']);
});

it("documents every call of the library, and the Action's inputs and outputs", () => {
  expect(missing('library', Object.getOwnPropertyNames(Project.prototype))).toEqual(['constructor']);
  const { inputs, outputs } = parse(readFileSync('action.yml', 'utf8'));
  expect(missing('checks', Object.keys({ ...inputs, ...outputs }))).toEqual([]);
});
