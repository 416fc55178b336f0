// With `failAbove` set, code that was not judged gets no conclusion that satisfies branch protection.
import { describe, expect, test, vi } from 'vitest';
import { FAULTS } from '../../bench/app/faults.ts';
import { APP_ID } from '../../src/app/demo/stand-in/stand-in.ts';
import { Workspace } from '../../src/app/workspace.ts';
import { UserError } from '../../src/errors.ts';
import { RISKY, startWorld, topic } from './support/world.ts';

const { answer, app, hostSample, send } = await startWorld();
const CONFIG = '.github/foreshock.yml';
/** Every change of behaviour is above it. */
const STRICT = 'failAbove: 0.000001\n';
const NOTES = { 'NOTES.md': 'x\n' };

function gated(config = STRICT) {
  const hosting = hostSample();
  hosting.git.commit('Configure', { [CONFIG]: config });
  return { ...hosting, conclusions: () => hosting.hosted.runs.map(({ conclusion }) => conclusion) };
}

function rerun(actor, run) {
  return actor.event('check_run', { action: 'rerequested', check_run: { ...run, app: { id: APP_ID } } });
}

describe('the configuration', () => {
  test('keeps its gate despite a typo in another key', async () => {
    const { git, hosted, actor, conclusions } = gated(`${STRICT}maxAnotations: 1\n`);
    await send(await actor.pull(1, topic(git)));
    expect(conclusions()).toEqual(['failure']);
    expect(hosted.runs[0].output.summary).toMatch(/line 2: .*maxAnotations/);
  });

  test('with a gate that cannot be read stops changes of behaviour, but not its own repair', async () => {
    const { git, actor, conclusions } = gated('failAbove: 40%\n');
    await send(await actor.pull(1, topic(git)));
    await send(await actor.pull(2, topic(git, { [CONFIG]: 'failAbove: 0.4\n' }, 'repair')));
    expect(conclusions()).toEqual(['failure', 'neutral']);
  });

  test('is read from a default branch that was renamed after the event', async () => {
    const { git, hosted, actor, conclusions } = gated();
    const events = [await actor.pull(1, topic(git))];
    const before = git.checkout('main').head;
    events.push(actor.push('refs/heads/main', git.commit('Pushed', RISKY), before));
    git.git('branch', '-m', 'main', 'trunk');
    hosted.defaultBranch = 'trunk';
    await send(...events);
    expect(conclusions()).toEqual(['failure', 'failure']);
    for (const { output } of hosted.runs) expect(output.summary).toContain('is above');
  });
});

describe('a push', () => {
  test('answers for the code that a merge adds by itself', async () => {
    const { git, actor, conclusions } = gated();
    const { base } = topic(git, NOTES);
    await send(actor.push('refs/heads/main', git.checkout('main').merge('topic', RISKY), base));
    expect(conclusions()).toEqual(['failure']);
  });

  test('of 101 commits answers for the oldest', async () => {
    const { git, hosted, actor, conclusions } = gated();
    const before = git.head;
    git.commit('Risky', RISKY);
    for (let n = 0; n < 100; n++) git.commit(`Note ${n}`, { 'NOTES.md': `${n}\n` });
    await send(actor.push('refs/heads/main', git.head, before));
    expect(conclusions()).toEqual(['failure']);
    expect(hosted.runs[0].output.title).toMatch(/1 of 101 commits/);
  });

  test('that replaces a commit which the clone never had answers for more than its head', async () => {
    const { git, actor, conclusions } = gated();
    git.commit('Risky', RISKY);
    await send(actor.push('refs/heads/main', git.commit('Note', NOTES), 'f'.repeat(40)));
    expect(conclusions()).toEqual(['failure']);
  });

  test.each([
    ['does not cover for an earlier one', false, 'failure'],
    ['to a protected branch does not answer for what was let in before', true, 'neutral'],
  ])('that is harmless %s', async (_, isProtected, conclusion) => {
    const { git, actor, conclusions } = gated();
    answer(/GET .*\/branches\/topic/, async (context) => context.json({ protected: isProtected }));
    const { head: before } = topic(git);
    await send(actor.push('refs/heads/topic', git.commit('Note', NOTES), before));
    expect(conclusions()).toEqual([conclusion]);
  });
});

describe('a change that could not be analysed fails, and says why', () => {
  function serveConfig(config = STRICT) {
    answer(/GET .*\/pool-\d+\/contents\//, async (context) => context.json({ content: btoa(config) }));
  }

  test('when the analysis hits a limit, also in a merge queue', async ({ onTestFinished }) => {
    const { git, hosted, actor, conclusions } = gated();
    const limit = new UserError('time-limit', 'The analysis took more than 120 seconds.', 'Raise the limit.');
    const analyse = vi.spyOn(Workspace.prototype, 'analyse').mockRejectedValue(limit);
    onTestFinished(() => analyse.mockRestore());
    const { base, head } = topic(git);
    await send(await actor.pull(1, { base, head }));
    await send(
      actor.event('merge_group', { action: 'checks_requested', merge_group: { base_sha: base, head_sha: head } }),
    );
    expect(conclusions()).toEqual(['failure', 'failure']);
    expect(hosted.runs[0].output.summary).toMatch(/fails because.*failAbove[\s\S]*more than 120 seconds/);
  });

  test('when the repository is too large to clone, though a release stays neutral', async () => {
    const { git, actor, conclusions } = gated();
    serveConfig();
    const release = actor.event('push', { ref: 'refs/tags/v1.2.0', head_commit: { id: git.head } });
    for (const [name, payload] of [await actor.pull(1, topic(git)), release]) {
      await send([name, { ...payload, repository: { ...payload.repository, size: 6_000_000 } }]);
    }
    expect(conclusions()).toEqual(['failure', 'neutral']);
  });

  test('but a release fails under its own gate, judged or not', async () => {
    const config = 'releaseFailOn: [blocker]\n';
    const [large, small] = [gated(config), gated(config)];
    await send(small.actor.push('refs/tags/v1.3.0', small.git.tag('v1.3.0').head));
    serveConfig(config);
    const [name, payload] = large.actor.event('push', { ref: 'refs/tags/v1.2.0', head_commit: { id: large.git.head } });
    await send([name, { ...payload, repository: { ...payload.repository, size: 6_000_000 } }]);
    const failure = (text) => [{ conclusion: 'failure', output: { summary: expect.stringContaining(text) } }];
    expect(small.hosted.runs).toMatchObject(failure('`blocker` could not be checked'));
    expect(large.hosted.runs).toMatchObject(failure('could not be judged'));
  });

  test('when every fetch fails', async () => {
    const { git, hosted, actor } = gated();
    serveConfig();
    answer(/info\/refs/, FAULTS.error);
    await send(await actor.pull(1, topic(git)));
    expect(hosted.runs).toMatchObject([{ conclusion: 'failure', output: { title: 'Not analysed' } }]);
  });

  test('when a production file cannot be read, though a test file may be', async () => {
    const { git, hosted, actor, conclusions } = gated('failAbove: 0.99\n');
    const binary = 'class Odd {\n  // \0\n  int size;\n}\n';
    await send(await actor.pull(1, topic(git, { ...RISKY, 'src/main/java/Odd.java': binary })));
    await send(await actor.pull(2, topic(git, { ...RISKY, 'src/test/java/Odd.java': binary })));
    expect(conclusions()).toEqual(['failure', 'neutral']);
    expect(hosted.runs[0].output.summary).toContain('`Odd.java` could not be analysed');
  });
});

test("a pull request's failure is hidden by no other run on its head, until it is closed", async () => {
  const { git, hosted, actor } = gated();
  const { base, head: middle } = topic(git);
  const head = git.branch('stacked').commit('Note', NOTES);
  const required = () => hosted.runs.findLast(({ name }) => name === 'Foreshock').conclusion;
  await send(await actor.pull(1, { base, head }));
  await send(await actor.pull(2, { base: middle, head, baseBranch: 'topic' }));
  expect(hosted.runs.map(({ name }) => name)).toEqual(['Foreshock', 'Foreshock pull request 2']);
  expect(required()).toBe('failure');

  hosted.pulls[0].state = 'closed';
  await send(rerun(actor, hosted.runs[1]));
  expect(required()).toBe('neutral');
  await send(await actor.pull(1, { base, head }, 'reopened'));
  expect(required()).toBe('failure');
});

describe('a stacked pull request', () => {
  const SMALL = { 'src/main/java/A.java': 'class A {\n  int size;\n}\n' };

  test('is compared with its base branch, not with a stale snapshot of it', async () => {
    const { git, hosted, actor } = hostSample();
    const { base: stale } = topic(git);
    const head = git.branch('stacked').commit('Add A', SMALL);
    await send(await actor.pull(1, { base: stale, head, baseBranch: 'topic' }), actor.comment(1, '/foreshock explain'));
    expect(hosted.runs[0].output.summary).toMatch(/ 3 Java lines changed/);
    expect(hosted.comments.at(-1).body).toMatch(/ 3 Java lines changed/);
  });

  test('that was merged meanwhile is not taken for an empty change', async () => {
    const { git, hosted, actor } = hostSample();
    const opened = await actor.pull(1, topic(git, SMALL));
    git.checkout('main').merge('topic');
    await send(opened);
    expect(hosted.runs[0].output.summary).toMatch(/ 3 Java lines changed/);
  });
});

test('no analysis goes on after its job has failed and let go of the clone', async ({ onTestFinished }) => {
  const { git, hosted, actor } = hostSample();
  const spies = [
    vi.spyOn(Workspace.prototype, 'analyse'),
    vi.spyOn(app.store.records, 'knownTags').mockRejectedValueOnce(new Error('The database is away')),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
  await send(await actor.pull(1, topic(git)));
  expect(hosted.runs).toHaveLength(1);
  expect(spies[0]).toHaveBeenCalledTimes(1);
});
