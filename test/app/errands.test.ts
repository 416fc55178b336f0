import { expect, test, vi } from 'vitest';
import { Errands } from '../../src/app/errands.ts';
import { Turns } from '../../src/app/turns.ts';

test('jobs share an errand, and its failure waits for the one that asks', async () => {
  const errands = new Errands(new Turns(1));
  const key = { installation: 1, id: 2 };
  const work = vi.fn().mockRejectedValueOnce(new Error('No clone')).mockResolvedValue(undefined);
  await Promise.all([errands.start(key, work), errands.start(key, work)]);
  await errands.start(key, work);
  await expect(errands.finishOrLater(key, work)).rejects.toThrow('No clone');
  expect(work).toHaveBeenCalledTimes(1);
  await errands.finishOrLater(key, work);
  expect(work).toHaveBeenCalledTimes(2);
});
