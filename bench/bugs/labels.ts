// The CPU time of labelling a whole history: at first, from the stored labels, and again in the same process.
// Usage: tsx bench/bugs/labels.ts OWNER/NAME [REVISION]
import { openBugs } from '../../src/history/bugs/bugs.ts';
import { openHistory } from '../../src/history/history.ts';
import { CACHE, openClone } from '../corpus.ts';

const [name = '', revision = 'HEAD'] = process.argv.slice(2);
const repository = await openClone(name);
const history = await openHistory(repository, { cache: CACHE });
const tip = await repository.resolve(revision);
await history.index([tip]);
console.log(`${name}: ${history.ancestry(tip).commits.length} commits`);

// Labels are stored by configuration, so a new one has none yet.
const config = { ignore: [`unused-${Date.now()}`], tests: [] };
const reopened = openBugs(history, { config });
for (const [state, bugs] of [
  ['nothing stored', openBugs(history, { config })],
  ['stored', reopened],
  ['in memory', reopened],
] as const) {
  const start = process.cpuUsage();
  const fixes = await bugs.fixesAt(tip);
  const { user, system } = process.cpuUsage(start);
  const traced = fixes.filter(({ inducing }) => inducing.length > 0).length;
  console.log(`${state}: ${((user + system) / 1e6).toFixed(2)} s for ${fixes.length} fixes, ${traced} with a cause`);
}
await history.close();
await repository.close();
