import { expect, test, vi } from 'vitest';
import { Errands } from '../../src/app/errands.ts';

test('jobs share an errand, and its failure waits for the one that asks', async () => {
  const errands = new Errands(1);
  const work = vi.fn().mockRejectedValueOnce(new Error('No clone')).mockResolvedValue(undefined);
  await Promise.all([errands.start('a', work), errands.start('a', work)]);
  await errands.start('a', work);
  await expect(errands.finishOrLater('a', work)).rejects.toThrow('No clone');
  expect(work).toHaveBeenCalledTimes(1);
  await errands.finishOrLater('a', work);
  expect(work).toHaveBeenCalledTimes(2);
});
