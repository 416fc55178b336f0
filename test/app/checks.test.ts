// Signed deliveries to the running server, which clones over HTTP with an installation token and posts to the stand-in.
import { describe, expect, test } from 'vitest';
import { FAULTS } from '../../bench/app/faults.ts';
import { APP_ID } from '../../src/app/demo/stand-in/stand-in.ts';
import { POOL, RISKY, startWorld, topic } from './support/world.ts';

const { answer, app, deliver, hostSample, send, sent, settle } = await startWorld();
const CONFIG = '.github/foreshock.yml';

function java(name: string) {
  return { [`src/main/java/${name}.java`]: `class ${name} {\n  int twice(int x) {\n    return x * 2;\n  }\n}\n` };
}

/** As for a fork, the event names no pull request. */
function onRun(actor, run, action: string, more = {}) {
  const checkRun = { ...run, app: { id: APP_ID }, pull_requests: [] };
  return actor.event('check_run', { action, check_run: checkRun, ...more });
}

function onSuite(actor, head: string) {
  const suite = { head_sha: head, head_branch: null, app: { id: APP_ID }, pull_requests: [] };
  return actor.event('check_suite', { action: 'rerequested', check_suite: suite });
}

describe('a pull request', () => {
  test('from a deleted fork gets one finished check with annotations, however often it is delivered', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    const opened = await actor.pull(7, change);
    git.git('branch', '-D', 'topic');
    await Promise.all([deliver(opened, 'same'), deliver(opened, 'same'), deliver(opened), deliver(opened)]);
    await settle();

    expect(hosted.runs).toMatchObject([
      { name: 'Foreshock', head_sha: change.head, external_id: 'pull:7:main', status: 'completed' },
    ]);
    const [{ conclusion, output }] = hosted.runs;
    expect(conclusion).not.toBe('failure');
    expect(output.title).toMatch(/risk/);
    expect(output.annotations).toContainEqual(expect.objectContaining({ path: POOL }));
    expect(hosted.comments).toEqual([]);
  });

  test('without Java is concluded as not scored', async () => {
    const { git, hosted, actor } = hostSample();
    await send(await actor.pull(1, topic(git, { 'README.md': 'Hello\n' })));
    expect(hosted.runs).toMatchObject([
      { conclusion: 'neutral', output: { title: expect.stringMatching(/not scored/i) } },
    ]);
  });

  test('is annotated only once it is no draft', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    await send(await actor.pull(1, { ...change, draft: true }));
    await send(await actor.pull(1, change, 'ready_for_review'));
    expect(hosted.runs.map(({ output }) => output.annotations.length > 0)).toEqual([false, true]);
  });

  test('skips a push that a newer one has overtaken, also a force push', async () => {
    const { git, hosted, actor } = hostSample();
    const older = await actor.pull(1, topic(git));
    const forced = topic(git, java('A'));
    await send(await actor.pull(1, forced), older);
    expect(hosted.runs.map((run) => run.head_sha)).toEqual([forced.head]);
  });

  test('is fetched by its id when its ref has moved on and the newer event is still to come', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    const opened = await actor.pull(1, change);
    await actor.pull(1, topic(git, java('A')));
    await send(opened);
    expect(hosted.runs).toMatchObject([{ head_sha: change.head, output: { title: expect.stringMatching(/risk/) } }]);
  });

  test('is scored again when its base changes, even back, but not when its title does', async () => {
    const { git, hosted, actor } = hostSample();
    const { base, head: middle } = topic(git);
    const head = git.branch('stacked').commit('Add notes', { 'NOTES.md': 'x\n' });
    async function edit(state, changes) {
      const [name, payload] = await actor.pull(1, state, 'edited');
      await send([name, { ...payload, changes }]);
    }
    await send(await actor.pull(1, { base, head }));
    await edit({ base: middle, head, baseBranch: 'topic' }, { base: { ref: { from: 'main' } } });
    await edit({ base, head }, { base: { ref: { from: 'topic' } } });
    await edit({ base, head }, { title: { from: 'Old' } });
    expect(hosted.runs.map(({ output }) => /not scored/i.test(output.title))).toEqual([false, true, false]);
  });

  test('keeps dismissed warnings silent through later pushes, on that pull request only', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    await send(await actor.pull(1, change));
    const requested = { requested_action: { identifier: hosted.runs[0].actions[0].identifier } };
    await send(onRun(actor, hosted.runs[0], 'requested_action', { ...requested, sender: { login: 'stranger' } }));
    expect(hosted.runs).toHaveLength(1);

    await send(onRun(actor, hosted.runs[0], 'requested_action', requested));
    const head = git.commit('Add a licence header', { [POOL]: `// MIT\n\n${RISKY[POOL]}` });
    await send(await actor.pull(1, { ...change, head }));
    await send(await actor.pull(2, { ...change, head }));
    expect(hosted.runs.map(({ output }) => output.annotations.length > 0)).toEqual([true, false, false, true]);
    expect(hosted.runs.map(({ actions }) => actions.length)).toEqual([1, 0, 0, 1]);
  });

  test('gets a new run from a re-run of its check or suite, and not from those of other apps', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    await send(await actor.pull(3, change));
    await send(onRun(actor, hosted.runs[0], 'rerequested'));
    await send(onSuite(actor, change.head));
    await send(onRun(actor, hosted.runs[0], 'rerequested', { check_run: { ...hosted.runs[0], app: { id: 99 } } }));
    expect(hosted.runs.map((run) => run.external_id.split(' ')[0])).toEqual(Array(3).fill('pull:3:main'));
    expect(sent(/^PATCH/)).toEqual([]);
  });

  test('whose event was lost is found by its head, on a later page, when the suite is re-run', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    await actor.pull(500, change);
    const others = Array.from({ length: 120 }, (_, at) => ({ ...hosted.pulls[0], number: at + 1, head: { sha: 'a' } }));
    hosted.pulls.unshift(...others);
    await send(onSuite(actor, change.head));
    expect(hosted.runs).toMatchObject([{ external_id: expect.stringMatching(/^pull:500:/) }]);
  });
});

describe('a push', () => {
  test('gets one check that scores each commit, read from git', async () => {
    const { git, hosted, actor } = hostSample();
    const before = git.head;
    const commits = [git.commit('One', RISKY), git.commit('Two', java('A')), git.commit('Three', java('B'))];
    await send(actor.push('refs/heads/main', git.head, before));
    expect(hosted.runs).toMatchObject([{ name: 'Foreshock', head_sha: git.head }]);
    for (const commit of commits) expect(hosted.runs[0].output.summary).toContain(commit.slice(0, 8));

    await send(onRun(actor, hosted.runs[0], 'rerequested'));
    expect(hosted.runs[1].output.summary).toContain(commits[0].slice(0, 8));
  });

  test('of a new branch scores only its own commits', async () => {
    const { git, hosted, actor } = hostSample();
    const { base, head } = topic(git, java('A'));
    await send(actor.push('refs/heads/topic', git.commit('More', java('B'))));
    expect(hosted.runs[0].output.summary).toContain(head.slice(0, 8));
    expect(hosted.runs[0].output.summary).not.toContain(base.slice(0, 8));
  });

  test('adds no second check to a pull request, whichever event comes first', async () => {
    const { git, hosted, actor } = hostSample();
    const change = topic(git);
    const opened = await actor.pull(1, { ...change, from: `${hosted.name.split('/')[0]}:topic` });
    await send(actor.push('refs/heads/topic', change.head));
    await send(opened);
    git.branch('main', 'topic');
    await send(actor.push('refs/heads/main', change.head, change.base));
    expect(hosted.runs.map((run) => run.external_id)).toEqual(['pull:1:main']);
  });

  test('is passed over once a force push has replaced it, as are deletions', async () => {
    const { git, hosted, actor } = hostSample();
    const [first, second] = [topic(git).head, topic(git, java('A')).head];
    await send(actor.push('refs/heads/topic', first), actor.push('refs/heads/topic', second, first));
    await send(
      actor.push('refs/heads/old', '0'.repeat(40), first),
      actor.push('refs/tags/v1.0.0', '0'.repeat(40), first),
    );
    expect(hosted.runs.map((run) => run.head_sha)).toEqual([second]);
  });
});

test('a merge queue gets the check on its head, under the name that pull requests have', async () => {
  const { git, hosted, actor } = hostSample();
  const branch = 'gh-readonly-queue/main/pr-1';
  const { base, head } = topic(git, RISKY, branch);
  const group = { base_sha: base, head_sha: head, head_ref: `refs/heads/${branch}` };
  await send(actor.push(`refs/heads/${branch}`, head));
  await send(actor.event('merge_group', { action: 'checks_requested', merge_group: group }));
  expect(hosted.runs).toMatchObject([{ name: 'Foreshock', head_sha: head, external_id: `queue:${base}` }]);
});

describe('configuration', () => {
  test('comes from the default branch, never from the pull request', async () => {
    const { git, hosted, actor } = hostSample();
    git.commit('Configure', { [CONFIG]: 'maxAnnotations: 0\nfailAbove: 0.000001\n' });
    await send(await actor.pull(1, topic(git, { ...RISKY, [CONFIG]: 'maxAnnotations: 9\n' })));
    expect(hosted.runs).toMatchObject([{ conclusion: 'failure', output: { annotations: [] } }]);
  });

  test("falls back to the owner's .github repository", async () => {
    const { git, hosted, actor } = hostSample();
    answer(/GET .*\/\.github\/contents\//, async (context) => context.json({ content: btoa('maxAnnotations: 0\n') }));
    await send(await actor.pull(1, topic(git)));
    expect(hosted.runs[0].output.annotations).toEqual([]);
  });

  test('with a mistake is reported with its line, beside a result from the defaults', async () => {
    const { git, hosted, actor } = hostSample();
    git.commit('Configure', { [CONFIG]: '\ufeffignore: []\r\n\r\nmax_annotations: 1\r\n' });
    await send(await actor.pull(1, topic(git)));
    expect(hosted.runs[0].output.summary).toMatch(/foreshock\.yml`, line 3: .*maxAnnotations/);
    expect(hosted.runs[0].output.annotations).not.toEqual([]);
  });
});

describe('when GitHub misbehaves', () => {
  const { git, hosted, actor } = hostSample();
  async function openPull() {
    hosted.runs.length = 0;
    const number = hosted.pulls.length + 1;
    return actor.pull(number, topic(git, RISKY, `topic-${number}`));
  }

  test.each(Object.keys(FAULTS))('%s: the check comes once', async (fault) => {
    answer(/POST .*check-runs/, FAULTS[fault], 1);
    await send(await openPull());
    expect(hosted.runs).toHaveLength(1);
    expect(sent(/POST .*check-runs/)).toHaveLength(fault === 'error after the write' ? 1 : 2);
  });

  test('a list that breaks off is not taken for an empty one', async () => {
    const opened = await openPull();
    await send(opened);
    const headers = { 'content-type': 'application/json', 'content-encoding': 'gzip' };
    answer(/GET .*check-runs/, async () => new Response('{"total_count":', { headers }), 2);
    await send(opened);
    expect(hosted.runs).toHaveLength(1);
  });

  test('refused annotations do not cost the check', async () => {
    answer(/POST .*check-runs/, async (context) => context.json({ message: 'Invalid path' }, 422), 1);
    await send(await openPull());
    expect(hosted.runs).toMatchObject([{ output: { annotations: [] } }]);
  });

  test('a fetch that keeps failing ends in a neutral check that says so', async () => {
    answer(/info\/refs/, FAULTS.error);
    await send(await openPull());
    expect(hosted.runs).toMatchObject([{ conclusion: 'neutral', output: { title: 'Not analysed' } }]);
    expect(hosted.runs[0].output.summary).toMatch(/Re-run/);
    expect(await app.metrics.registry.metrics()).toContain('foreshock_unanalysed_total{code="internal"} 1');
  });
});

test('hostile names and messages stay text, and deep nesting gets a result', async () => {
  const { git, hosted, actor } = hostSample();
  const hostile = '@everyone #1 <img src=x> [a](http://evil.example) ` | **b**';
  const branch = '-x/@everyone`<b>|';
  const deep = `class Deep {\n  int f() {\n    return ${'('.repeat(10_000)}1${')'.repeat(10_000)};\n  }\n}\n`;
  git.branch(branch);
  git.commit(`${hostile}\u001b[2J`, {
    [POOL]: null,
    [`src/main/java/${hostile.replaceAll('/', '')}\n# h/Pool.java`]: RISKY[POOL],
  });
  const head = git.commit(hostile, { '--output=Deep.java': deep });
  await send(actor.push(`refs/heads/${branch}`, head), actor.comment(1, `/foreshock explain main..${head}`));

  expect(hosted.runs[0].output.title).toMatch(/risk/);
  for (const markdown of [hosted.runs[0].output.summary, hosted.comments.at(-1).body]) {
    expect(markdown).toContain('everyone');
    const prose = markdown.replace(/\\.|(`+).*?(?<!`)\1(?!`)/g, '');
    expect(prose).not.toMatch(/@everyone|#1\b|<img|:\/\/evil|^# h|[^\P{Cc}\n]/mu);
  }
});
