import { expect, test } from 'vitest';
import { pollInterval } from '../../src/app/jobs/worker.ts';
import { Turns } from '../../src/app/turns.ts';

test('installations take turns, each in its own order, and a failure frees its slot', async () => {
  const turns = new Turns(1);
  const order: string[] = [];
  const jobs = ['1a', '1b', '1c', '1d', '2a', '2b', '3a'].map((name) =>
    turns.run(Number(name[0]), async () => {
      order.push(name);
      throw new Error(name);
    }),
  );
  await Promise.allSettled(jobs);
  expect(order).toEqual(['1a', '2a', '3a', '1b', '2b', '1c', '1d']);
});

test('one installation alone has every slot, others still get a share, and the whole is bounded', () => {
  const turns = Turns.elastic(6);
  function fill(installation: number): number {
    let taken = 0;
    for (; turns.admits(installation); taken++) turns.begin(installation);
    return taken;
  }
  expect([1, 2, 3].map(fill)).toEqual([6, 3, 2]);
  expect(turns.skipped).toEqual([1, 2, 3]);
  const rest = Array.from({ length: 30 }, (_, index) => fill(index + 4));
  expect([rest.reduce((sum, taken) => sum + taken), turns.hasRoom]).toEqual([24 - 11, false]);
});

test('an idle worker asks about once in two seconds, and a busy one four times a second', () => {
  const perSecond = (idleMs) => 1000 / pollInterval('checks', idleMs) + 1000 / pollInterval('background', idleMs);
  expect(perSecond(60_000)).toBeLessThan(0.55);
  expect(pollInterval('checks', 0)).toBe(250);
});
