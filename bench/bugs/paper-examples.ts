// The three fixes that the papers trace by hand. Usage: tsx bench/bugs/paper-examples.ts
import { openBugs } from '../../src/history/bugs/bugs.ts';
import { openHistory } from '../../src/history/history.ts';
import { CACHE, openClone } from '../corpus.ts';

const EXAMPLES = [
  { name: 'apache/ant-ivy', fix: 'e20dc6a9', asserted: ['6e710a1f'], listed: [], cleared: ['def13802'] },
  { name: 'apache/directory-server', fix: '09cc2c06', asserted: [], listed: ['b392e8f6'], cleared: [] },
  { name: 'apache/openjpa', fix: 'ee6f4acc', asserted: [], listed: ['1fede626', '979d2340'], cleared: [] },
];

for (const { name, fix, asserted, listed, cleared } of EXAMPLES) {
  const repository = await openClone(name);
  const history = await openHistory(repository, { cache: CACHE, workers: 1 });
  const commit = await repository.resolve(fix);
  await history.index([commit]);
  const { inducing, candidates } = await openBugs(history).originOf(commit);
  const all = [...inducing, ...candidates];
  function rankOf(prefix: string): number {
    return all.findIndex((cause) => cause.commit.startsWith(prefix)) + 1;
  }
  function isAsserted(prefix: string): boolean {
    return inducing.some((cause) => cause.commit.startsWith(prefix));
  }
  const holds = asserted.every(isAsserted) && listed.every(rankOf) && !cleared.some(isAsserted);
  console.log(`${holds ? 'ok' : 'FAILED'} ${name} ${fix}: ${all.length} suspects`);
  for (const prefix of [...asserted, ...listed, ...cleared]) {
    const cause = all[rankOf(prefix) - 1];
    console.log(
      `  ${prefix}: ${cause ? `number ${rankOf(prefix)}, confidence ${cause.confidence.toFixed(2)}` : 'not listed'}`,
    );
  }
  if (!holds) process.exitCode = 1;
  await history.close();
  await repository.close();
}
