import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { FROM_SOURCE, ServerProcess } from '../../bench/app/server-process.ts';
import { Actor } from '../../src/app/demo/stand-in/actor.ts';
import { TestRepository } from '../support/repository.ts';
import { emptyDatabase } from './support/database.ts';
import { startGitHub } from './support/github.ts';

const { answer, sent, standIn } = await startGitHub();
const { stop, ...database } = await emptyDatabase();
afterAll(stop);

async function start() {
  const server = await ServerProcess.start(FROM_SOURCE, { ...standIn.environment, ...database });
  onTestFinished(() => server.kill());
  return server;
}

test.skipIf(process.platform === 'win32')(
  'SIGTERM ends the server cleanly, and the next one does what had been acknowledged',
  async () => {
    const git = new TestRepository();
    const base = git.commit('Add A', { 'A.java': 'class A {}\n' });
    const head = git.commit('Add a field', { 'A.java': 'class A {\n  int a;\n}\n' });
    const hosted = standIn.host({ installation: 1, name: 'ada/a', directory: git.directory, defaultBranch: 'main' });
    let isDown = true;
    answer(/access_tokens/, async (context, next) => (isDown ? context.json({}, 429, { 'retry-after': '1' }) : next()));

    const first = await start();
    expect((await fetch(`${first.url}/healthz`)).status).toBe(200);
    expect(await standIn.deliver(first.url, ...(await new Actor(standIn, hosted).pull(1, { base, head })))).toBe(200);
    expect([await first.stop(), first.log.at(-1).msg, hosted.runs]).toEqual([0, 'Stopped', []]);

    isDown = false;
    const second = await start();
    await vi.waitFor(() => expect(hosted.runs).toMatchObject([{ head_sha: head, status: 'completed' }]), 100_000);
    expect(sent(/GET \/app\/hook\/deliveries/)).not.toEqual([]);
    expect(await second.stop()).toBe(0);
  },
);
