/**
 * Prints, as JSON lines, every message that the checks give for a repository's newest changes, so that each can be
 * labelled. `messages.ts owner/name [changes] [--no-history]`; without history it needs no index.
 */
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import type { Fact } from '../../src/checks/results.ts';
import { openProject } from '../../src/library/index.ts';
import { CACHE, clonePath } from '../corpus.ts';

const { values, positionals } = parseArgs({ options: { 'no-history': { type: 'boolean' } }, allowPositionals: true });
const [name, changes = '200'] = positionals;
const repo = clonePath(name!);
const project = await openProject({ repo, cache: CACHE, workers: 1 });
const log = execFileSync('git', [
  '--git-dir',
  repo,
  'rev-list',
  '--no-merges',
  '--min-parents=1',
  '-n',
  changes,
  'HEAD',
]);

let [java, warned] = [0, 0];
for (const commit of log.toString().trim().split('\n').reverse()) {
  for await (const risk of project.risk(commit, { history: !values['no-history'] })) {
    const print = (
      type: string,
      { kind, path, line, message }: Pick<Fact, 'path' | 'line' | 'message'> & { kind: string },
    ) => console.log(JSON.stringify({ repository: name, commit: commit.slice(0, 9), type, kind, path, line, message }));
    for (const warning of risk.warnings) print('warning', warning);
    // As in a report, an effect that is a warning is told once, and the routine facts are one line.
    for (const effect of risk.effects)
      if (!risk.warnings.some(({ message }) => message === effect.message)) print('effect', effect);
    for (const fact of risk.facts) if (!fact.routine) print('fact', fact);
    const routine = risk.facts.filter((fact) => fact.routine);
    const kind = [...new Set(routine.map((fact) => fact.kind))].join();
    if (routine[0]) print('routine', { ...routine[0], kind, message: routine.map(({ message }) => message).join(' ') });
    for (const { kind, error } of risk.failedChecks) console.error(`${commit}: ${kind} failed: ${error}`);
    java += Number(risk.counts.changed > 0);
    warned += Number(risk.counts.changed > 0 && risk.warnings.length > 0);
  }
}
console.error(`${name}: ${warned} of ${java} changes to Java have a warning`);
await project.close();
