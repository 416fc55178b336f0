import { onTestFinished } from 'vitest';
import { openBugs } from '../../../src/history/bugs/bugs.ts';
import { openHistory } from '../../../src/history/history.ts';
import { TestRepository, temporaryDirectory } from '../../support/repository.ts';

export const POOL = 'src/main/java/Pool.java';

const SOURCE = `class Pool {
  private int limit = 8;
  private int size;

  int borrow(int count) {
    check(count);
    size += count;
    return size;
  }

  void release(int count) {
    size -= count;
  }

  private void check(int count) {
    assert count < limit;
  }
}
`;

/** A repository with one class, and ways to edit it and to ask about its bugs. */
export class PoolRepository extends TestRepository {
  readonly root = this.commit('Add the pool', { [POOL]: SOURCE });
  readonly cache = temporaryDirectory();

  /** Replaces each key of `edits` with its value. */
  edit(message, edits, otherFiles = {}, options = {}) {
    let text = this.read(POOL);
    for (const [from, to] of Object.entries(edits)) {
      if (!text.includes(from)) throw new Error(`The pool has no ${from}`);
      text = text.replaceAll(from, to);
    }
    return this.commit(message, { [POOL]: text, ...otherFiles }, options);
  }

  async bugs(options = {}) {
    const history = await openHistory(await this.open(), { cache: this.cache, workers: 1 });
    onTestFinished(() => history.close());
    await history.index(this.git('rev-parse', '--branches').split('\n'));
    return { history, ...openBugs(history, options) };
  }
}

export function seconds(date) {
  return Date.parse(date) / 1000;
}

export function record(key, fields = {}) {
  const blank = { title: '', url: null, severity: null, reported: null, resolved: null };
  return { key, bug: true, state: 'fixed', ...blank, affectedVersions: [], fixVersions: [], closes: [], ...fields };
}

export function commits(list) {
  return list.map(({ commit }) => commit);
}
