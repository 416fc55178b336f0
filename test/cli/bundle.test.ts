// The bundle, in processes of its own: the CLI, the library and the Action.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { lineHash } from '../../src/report/risk/line-hash.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { CART, shop } from './shop.ts';

const root = temporaryDirectory();
const cli = join(root, 'dist/cli.js');
const { repo, later, discount, readme, feature } = shop();

beforeAll(() => {
  cpSync(join(process.env.FORESHOCK_BUNDLE!, 'dist'), join(root, 'dist'), { recursive: true });
  for (const name of ['package.json', 'models']) symlinkSync(resolve(name), join(root, name));
});

function node(args: string[], env = {}) {
  const settings = { PATH: process.env.PATH, FORESHOCK_CACHE: join(root, 'cache'), ...env };
  return spawnSync(process.execPath, args, { cwd: repo.directory, env: settings, encoding: 'utf8' });
}

describe('the CLI', () => {
  it('ranks a release with nothing installed beside it, and keeps its index in FORESHOCK_CACHE', () => {
    const { status, stdout } = node([cli, 'release', '--json']);
    expect(status).toBe(0);
    expect(JSON.parse(stdout).methods).toHaveLength(3);
    expect(readdirSync(join(root, 'cache'))).toHaveLength(1);
  });

  it('has the parsers that it loads late', () => {
    const app = new TestRepository();
    app.commit('Start', {
      'src/main/java/A.java': 'class A {}\n',
      'src/main/resources/application.properties': 'a=1\n',
    });
    app.commit('Change', {
      'src/main/resources/application.properties': 'a=2\n',
      'src/main/resources/app.toml': 'b = 1\n',
      'src/main/resources/db/changelog/shop.yaml':
        'databaseChangeLog:\n- changeSet:\n    id: 1\n    changes:\n    - dropTable:\n        tableName: pets\n',
    });
    const { stdout } = node([cli, 'risk', '--json', '--repo', app.directory]);
    expect(stdout).toMatch(/"failedChecks": ?\[\]/);
    for (const name of ['`a`', '`b`', '`pets`']) expect(stdout).toContain(name);
  });

  it('finds its worker threads', () => {
    const { stdout } = node([cli, 'index', '--workers', '2', '--cache', temporaryDirectory(), '--json']);
    expect(JSON.parse(stdout)).toEqual({ commits: 6, added: 6 });
  });

  it('loads no index, model, schema or App code for `changes`', () => {
    const coverage = temporaryDirectory();
    expect(node([cli, 'changes', feature], { NODE_V8_COVERAGE: coverage }).status).toBe(0);
    const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), 'utf8'));
    const loaded = result
      .filter(({ url }) => url.includes('/dist/'))
      .map(({ url }) => readFileSync(new URL(url), 'utf8'));
    const modules = loaded.join('').match(/^\/\/ \S*(src|node_modules)\/\S+$/gm);
    expect(modules).toContain('// src/changes/analyser.ts');
    expect(
      modules.filter((name) => /^\/\/ src\/(history|learning|release|app|trackers)|\/(zod|yaml)\//.test(name)),
    ).toEqual([]);
  });

  it('takes a closed pipe calmly, and leaves no temporary files', async () => {
    const scratch = temporaryDirectory();
    const env = { PATH: process.env.PATH, TMPDIR: scratch };
    const child = spawn(process.execPath, [cli, 'changes', 'v1.0..topic'], { cwd: repo.directory, env });
    child.stdout.destroy();
    const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect({ code, errors, left: readdirSync(scratch) }).toEqual({ code: 0, errors: [], left: [] });
  });

  // Windows cannot send a signal to another process.
  it.skipIf(process.platform === 'win32')('cleans up when it is interrupted while indexing, and resumes', async () => {
    const long = new TestRepository();
    for (let n = 0; n < 300; n++) long.commit('Edit', { 'A.java': `class A {\n  int a = ${n};\n}\n` });
    const [scratch, cache] = [temporaryDirectory(), temporaryDirectory()];
    const args = [cli, 'index', '--json', '--cache', cache, '--repo', long.directory];
    const locks = () => readdirSync(cache, { recursive: true }).filter((path) => path.endsWith('.lock'));
    const child = spawn(process.execPath, args, { env: { PATH: process.env.PATH, TMPDIR: scratch } });
    const ended = once(child, 'close');
    await expect.poll(locks, { interval: 5, timeout: 60_000 }).toHaveLength(1);
    child.kill('SIGINT');
    expect(await ended).toEqual([null, 'SIGINT']);
    expect([readdirSync(scratch), locks()]).toEqual([[], []]);
    expect(JSON.parse(node(args).stdout).commits).toBe(300);
  });
});

it('the library lets its process end once it is closed', () => {
  const script = `import { openProject } from '${pathToFileURL(join(root, 'dist/index.js'))}';
    const project = await openProject();
    console.log((await project.pullRequest('main', 'topic')).commit);
    await project.close();`;
  expect(node(['--input-type=module', '--eval', script]).stdout).toBe(`${discount}\n`);
});

describe('the Action', () => {
  const pull = { pull_request: { base: { sha: later }, head: { sha: discount } } };

  function action(event: string, payload: object, inputs = {}) {
    const files = temporaryDirectory();
    const [GITHUB_EVENT_PATH, GITHUB_STEP_SUMMARY, GITHUB_OUTPUT] = ['event', 'summary', 'output'].map((name) =>
      join(files, name),
    );
    writeFileSync(GITHUB_EVENT_PATH, JSON.stringify({ repository: { default_branch: 'main' }, ...payload }));
    for (const file of [GITHUB_STEP_SUMMARY, GITHUB_OUTPUT]) writeFileSync(file, '');
    const { status, stdout } = node([join(root, 'dist/action.js')], {
      ...{ GITHUB_EVENT_PATH, GITHUB_STEP_SUMMARY, GITHUB_OUTPUT, GITHUB_EVENT_NAME: event, GITHUB_SHA: discount },
      ...{
        GITHUB_SERVER_URL: 'https://github.example',
        GITHUB_REPOSITORY: 'acme/shop',
        GITHUB_API_URL: api,
        RUNNER_TEMP: files,
        ...inputs,
      },
    });
    const [summary, outputs] = [GITHUB_STEP_SUMMARY, GITHUB_OUTPUT].map((file) => readFileSync(file, 'utf8'));
    return { status, stdout, summary, outputs };
  }

  // It has no issues, and would refuse any write. In a process of its own, since `node` blocks this one.
  let api: string;
  beforeAll(async () => {
    const script = `const server = http.createServer((request, response) => {
      response.writeHead(request.method === 'GET' ? 200 : 403, { 'content-type': 'application/json' }).end('[]');
    }).listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;
    const server = spawn(process.execPath, ['--eval', script]);
    api = `http://127.0.0.1:${Number(String((await once(server.stdout, 'data'))[0]))}`;
    return () => server.kill();
  });

  it('gives a pull request a summary, annotations, outputs and SARIF', () => {
    const sarif = join(temporaryDirectory(), 'risk.sarif');
    const { status, stdout, summary, outputs } = action('pull_request', pull, { INPUT_SARIF: sarif });
    expect(status).toBe(0);
    expect(stdout).toMatch(new RegExp(`^::warning title=.*,file=${CART},line=7::`, 'm'));
    expect(summary).toContain(`https://github.example/acme/shop/blob/${discount}/${CART}#L7`);
    expect(summary).not.toMatch(/@everyone|^> /m);
    expect(outputs).toMatch(/^level<<.*\n(low|medium|high)\n/m);
    const [{ partialFingerprints }] = JSON.parse(readFileSync(sarif, 'utf8')).runs[0].results;
    expect(partialFingerprints.primaryLocationLineHash).toBe(lineHash(repo.read(CART, discount), 7));
  });

  it('writes a page for a pull request, also when the gate fails, unless told not to', () => {
    const [, path] = /^page<<.*\r?\n(.*)/m.exec(action('pull_request', pull, { INPUT_FAIL_ON: 'low' }).outputs);
    expect(readFileSync(path, 'utf8')).toMatch(/<h1>Net change[\s\S]*Cart\.java/);
    expect(action('pull_request', pull, { INPUT_PAGE: 'false' }).outputs).not.toContain('page<<');
    expect(action('pull_request', pull, { INPUT_PAGE: 'no' }).stdout).toMatch(/^::error::.*Use true or false/);
  });

  it('lets no control character of a path into a workflow command', () => {
    const odd = new TestRepository();
    const path = 'src/main/java/a\tb\u0085\u009b2J/Cart.java';
    const base = { sha: odd.commit('Add', { [path]: repo.read(CART, later) }) };
    const head = { sha: odd.commit('Unlock', { [path]: repo.read(CART, discount) }) };
    const { stdout } = action('pull_request', { pull_request: { base, head } }, { INPUT_PATH: odd.directory });
    expect(stdout).toMatch(/^::warning .*2J\/Cart\.java/m);
    expect(stdout).not.toMatch(/[^\P{Cc}\t\r\n]/u);
  });

  it('asks for the index to be saved after much work, and not after each commit', () => {
    const long = new TestRepository();
    function push(commits: number) {
      for (let n = 0; n < commits; n++) long.commit('Edit', { 'A.java': `class A {\n  int a = ${n};\n}\n` });
      return action('push', { ref: 'refs/heads/main' }, { INPUT_PATH: long.directory, GITHUB_SHA: long.head }).outputs;
    }
    expect([push(120), push(1)].map((outputs) => outputs.includes('save-index'))).toEqual([true, false]);
  });

  it('fails only when asked to, or on bad input', () => {
    expect(action('pull_request', pull, { INPUT_FAIL_ON: 'low' }).status).toBe(1);
    expect(action('pull_request', pull, { INPUT_FAIL_ON: 'dire' }).stdout).toMatch(
      /^::error::.*Use low, medium or high/,
    );
  });

  it.each([
    ['push', { ref: 'refs/heads/topic', before: readme }, /Tidy up[\s\S]*Give a discount/],
    ['push', { ref: 'refs/heads/topic', before: '0'.repeat(40) }, /2 Java lines changed/],
    ['merge_group', { merge_group: { base_sha: later, head_sha: discount } }, /4 Java lines changed/],
    ['push', { ref: 'refs/tags/v1.0' }, /dearest/],
    ['release', { release: { tag_name: 'nightly' } }, /names no release/],
    ['workflow_dispatch', { ref: 'refs/heads/topic' }, /- \[ \]/],
  ])('answers %s %j', (event, payload, pattern) => {
    expect(action(event, payload)).toMatchObject({ status: 0, summary: expect.stringMatching(pattern) });
  });

  it('hands its inputs over as variables, never inside a script', () => {
    const { inputs, runs } = parse(readFileSync('action.yml', 'utf8'));
    expect(runs.steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
    const passed = Object.values(runs.steps.find(({ id }) => id === 'analyse').env).join();
    for (const name of Object.keys(inputs)) expect(passed).toContain(`inputs.${name} `);
  });
});
