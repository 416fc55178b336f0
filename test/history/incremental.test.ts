import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openHistory } from '../../src/history/history.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { describeCommit, javaClass, method } from './java.ts';

const ACTIONS = ['add', 'edit', 'edit', 'rename', 'move', 'remove', 'file', 'drop', 'indent', 'revert'];
const GRAPH_ACTIONS = ['merge', 'merge', 'merge', 'rewind', 'root'];
const BRANCHES = ['main', 'left', 'right'];

const steps = fc.array(
  fc.record({
    action: fc.constantFrom(...ACTIONS, ...GRAPH_ACTIONS),
    branch: fc.constantFrom(...BRANCHES),
    pick: fc.nat(99),
    reopen: fc.boolean(),
  }),
  { minLength: 12, maxLength: 30 },
);

/** A program is a list of methods, each of which knows its class. */
function render(methods) {
  const classes = [...new Set(methods.map((entry) => entry.owner))];
  return Object.fromEntries(
    classes.map((name) => {
      const own = methods.filter((entry) => entry.owner === name);
      const members = own.map(({ name, seed, edit, indent }) => method(name, seed, edit).replaceAll('  ', indent));
      return [`${name}.java`, javaClass(name, ...members)];
    }),
  );
}

function alter(methods, action, pick, serial) {
  const chosen = methods[pick % methods.length];
  const owner = `C${pick % 4}`;
  const update = (changes) => methods.map((entry) => (entry === chosen ? { ...entry, ...changes } : entry));
  if (!chosen || action === 'add')
    return [...methods, { owner, name: `m${serial}`, seed: serial, edit: 0, indent: '  ' }];
  if (action === 'rename') return update({ name: `m${serial}` });
  if (action === 'move') return update({ owner });
  if (action === 'indent') return update({ indent: chosen.indent === '\t' ? '  ' : '\t' });
  if (action === 'remove') return methods.filter((entry) => entry !== chosen);
  if (action === 'drop') return methods.filter((entry) => entry.owner !== chosen.owner);
  if (action === 'file') return methods.map((entry) => (entry.owner === chosen.owner ? { ...entry, owner } : entry));
  return update({ edit: serial });
}

/** Builds a history step by step, calling back with each new commit. Rewinds abandon commits, as a force push does. */
async function generate(plan, onCommit) {
  const repo = new TestRepository();
  const start = [1, 2, 3, 4, 5].reduce((methods, serial) => alter(methods, 'add', serial % 2, serial), []);
  const root = { id: repo.commit('Start', render(start)), methods: start };
  const commits = [root];
  const tips = Object.fromEntries(BRANCHES.map((branch) => [branch, root]));
  for (const [at, { action, branch, pick, reopen }] of plan.entries()) {
    const serial = at + 10;
    const parent = action === 'root' ? undefined : action === 'rewind' ? commits[pick % commits.length] : tips[branch];
    const other = tips[BRANCHES[pick % 3]];
    const parents = parent ? [parent.id] : [];
    let methods = alter(parent?.methods ?? start, action, pick, serial);
    let message = `Step ${serial}`;
    if (action === 'merge' && other !== parent) {
      parents.push(other.id);
      const theirs = new Map(other.methods.map((entry) => [entry.seed, entry]));
      const ours = parent.methods.map((entry) => ((entry.seed + pick) % 2 && theirs.get(entry.seed)) || entry);
      methods = [...ours, ...other.methods.filter((entry) => !ours.some(({ seed }) => seed === entry.seed))];
    } else if (action === 'revert' && parent.parent) {
      methods = parent.parent.methods;
      message = `This reverts commit ${parent.id}.`;
    }
    const deletions = Object.fromEntries(Object.keys(render(parent?.methods ?? [])).map((path) => [path, null]));
    const id = repo.checkout(branch).commit(message, { ...deletions, ...render(methods) }, { parents });
    tips[branch] = { id, methods, parent };
    commits.push(tips[branch]);
    onCommit(id, reopen);
  }
  return { repo, tips: Object.values(tips).map((tip) => tip.id) };
}

test('extending the index commit by commit gives the same result as building it at once', async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (plan) => {
      const order = [];
      const { repo, tips } = await generate(plan, (id, reopen) => order.push({ id, reopen }));
      const repository = await repo.open();
      const cache = temporaryDirectory();
      let extended = await openHistory(repository, { cache });
      for (const { id, reopen } of order) {
        await extended.index([id]);
        if (!reopen) continue;
        await extended.close();
        extended = await openHistory(repository, { cache });
      }
      const atOnce = await openHistory(repository, { cache: temporaryDirectory() });
      await atOnce.index(tips);
      for (const { id } of atOnce.commits) {
        const described = await describeCommit(atOnce, id);
        expect(await describeCommit(extended, id)).toEqual(described);
        expect(described.paths).toEqual(Object.keys(described.files).sort());
        // Blame must point at the same text, in an ancestor.
        for (const { text, blame, origin } of Object.values(described.files).flatMap((file) => file.lines)) {
          expect(repo.read(blame.path, blame.commit).split('\n')[blame.line - 1]).toBe(text);
          expect(atOnce.isAncestor(origin.commit, blame.commit) && atOnce.isAncestor(blame.commit, id)).toBe(true);
        }
      }
      await Promise.all([extended.close(), atOnce.close(), repository.disconnect()]);
    }),
    { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 10) },
  );
});
