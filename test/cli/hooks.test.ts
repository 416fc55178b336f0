import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { cache } from './run.ts';
import { CART, shop } from './shop.ts';

/** Installs a hook as the manual gives it, at another level. Returns a reader of what Foreshock printed last. */
function install(gitDirectory: string, name: string, level: string) {
  const documented = new RegExp(`# .*hooks/${name}\\n([^\`]+)`).exec(readFileSync('docs/cli.md', 'utf8'))![1];
  const scratch = temporaryDirectory();
  const log = join(scratch, 'log');
  const command = [process.execPath, join(process.env.FORESHOCK_BUNDLE!, 'dist/cli.js'), '--cache', cache];
  const script = [
    '#!/bin/sh',
    `foreshock() { ${command.map((part) => `'${part}'`).join(' ')} "$@" > '${log}' 2>&1; }`,
    documented.replace('--fail-on high', `--fail-on ${level}`),
  ];
  mkdirSync(join(gitDirectory, 'hooks'), { recursive: true });
  writeFileSync(join(gitDirectory, 'hooks', name), script.join('\n'), { mode: 0o755 });
  return () => readFileSync(log, 'utf8');
}

test('the pre-commit hook scores a first commit', () => {
  const repo = new TestRepository({ workTree: true });
  const printed = install(join(repo.directory, '.git'), 'pre-commit', 'high');
  mkdirSync(dirname(join(repo.directory, CART)), { recursive: true });
  writeFileSync(join(repo.directory, CART), 'class Cart {\n  int size;\n}\n');
  repo.git('add', '.');
  repo.git('commit', '--message=Start');
  expect(printed()).toMatch(/Low risk[\s\S]*3 Java lines changed/);
});

test('the pre-receive hook scores pushed commits, also in a first push and after it has refused some', () => {
  const { repo } = shop();
  const server = new TestRepository().directory;
  const push = (refspec) => repo.git('push', server, refspec);
  let printed = install(server, 'pre-receive', 'high');
  push('v1.1:refs/heads/main');
  expect(printed()).toMatch(/Add a cart[\s\S]*Rename best/);

  printed = install(server, 'pre-receive', 'low');
  expect(() => push('topic')).toThrow(/hook declined/);
  expect(printed()).toMatch(/Give a discount[\s\S]*--fail-on refuses/);
  expect(printed()).not.toContain('Rename best');
  expect(() => push('main')).toThrow(/hook declined/);
  expect(printed()).toMatch(/Add a till[\s\S]*--fail-on refuses/);

  repo.git('-C', server, 'branch', 'old', 'main');
  push(':old');
  expect(printed()).toBe('');
});
