import { describe, expect, it } from 'vitest';
import { linesToReview } from '../../src/changes/review-lines.ts';
import { scoreWithoutHistory } from '../../src/risk/assess.ts';
import { featuresOf } from '../../src/risk/features/features.ts';
import { netProbability, shippedModel } from '../../src/risk/model/shipped-model.ts';
import { analyse } from '../changes/support.ts';
import { source } from './shop.ts';

function features(change) {
  return featuresOf({ change, review: linesToReview(change), messages: [], lineage: null });
}

describe('a repeated edit', () => {
  const classes = (count, call) =>
    Object.assign(
      {},
      ...Array.from({ length: count }, (_, at) =>
        source(`Job${at}`, `void run${at}(Client client) {`, `  client.${call(at)};`, '}'),
      ),
    );
  const sweep = (count, call) =>
    analyse(
      classes(count, () => 'send(10)'),
      classes(count, call),
    );

  it('is scored as if it were made once', async () => {
    const [once, often] = [await sweep(1, () => 'send(10, true)'), await sweep(200, () => 'send(10, true)')];
    expect(linesToReview(often).added).toHaveLength(200);
    expect(features(often)).toMatchObject({ nf: 1, la: 1, reviewAdded: 1, editedMethods: 1 });
    expect(scoreWithoutHistory(often, 'Retry')).toEqual(scoreWithoutHistory(once, 'Retry'));
  });

  it('is not taken for edits that only look alike', async () => {
    expect(features(await sweep(20, (at) => `send(${11 + at})`))).toMatchObject({ nf: 20, reviewAdded: 20 });
  });
});

it('scores new branches in code that existed above the same branches in a new class', async () => {
  const method = (...lines) => ['int take(int amount) {', ...lines, '  stock -= amount;', '  return stock;', '}'];
  const guards = ['  if (amount > stock) {', '    stock = 0;', '    return -1;', '  }'];
  const old = source('Store', 'int stock;', ...method());
  const edited = await analyse(old, source('Store', 'int stock;', ...method(...guards)));
  const added = await analyse(old, { ...old, ...source('Limit', 'int cap(int amount, int stock) {', ...guards, '}') });
  expect(features(edited)).toMatchObject({ 'edit.newBranch': 1, 'edit.newReturn': 1, 'edit.bypassed': 2 });
  expect(features(added)).toMatchObject({ editKinds: 0, linesInExisting: 0 });
  const [inOld, inNew] = [edited, added].map((change) => scoreWithoutHistory(change, 'Limit it').probability);
  expect(inOld).toBeGreaterThan(inNew);
});

it('gives a net change of one commit the probability of that commit, and the same however it is split further', () => {
  const { net } = shippedModel();
  expect(netProbability(net, 0.3, 1)).toBe(0.3);
  expect(netProbability(net, 0.3, 2)).not.toBe(0.3);
  expect(netProbability(net, 0.3, 500)).toBe(netProbability(net, 0.3, 2));
});
