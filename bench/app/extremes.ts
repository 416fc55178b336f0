// What the App answers to changes far beyond real use, and what they cost it.
// npm run build && npx tsx bench/app/extremes.ts

import { BRANCH, type Step } from '../../src/app/demo/write-history.ts';
import { gitRecords } from '../../src/git/process.ts';
import { withDeployment } from './deployment.ts';
import { poolHistory } from './pool-history.ts';
import { measure } from './usage.ts';

const FOLDER = 'src/main/java/pool';

function methods(count: number): string {
  return Array.from({ length: count }, (_, at) => `  int m${at}(int x) {\n    return x * ${at} + 1;\n  }\n`).join('');
}

function classes(count: number, folder: string): Step['files'] {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`${folder}/C${at}.java`, `class C${at} {\n${methods(3)}}\n`]),
  );
}

const CASES: Record<string, () => Step['files']> = {
  'a 100 MB Java file': () => ({ [`${FOLDER}/Big.java`]: `class Big {\n${methods(2_000_000)}}\n` }),
  '10,000 nested brackets': () => ({
    [`${FOLDER}/Round.java`]: `class Round {\n  int f() {\n    return ${'('.repeat(10_000)}1${')'.repeat(10_000)};\n  }\n}\n`,
    [`${FOLDER}/Curly.java`]: `class Curly {\n  void f() ${'{\n'.repeat(10_000)}${'}\n'.repeat(10_000)}}\n`,
  }),
  'a 20,000-file commit': () => classes(20_000, FOLDER),
};

await withDeployment(1800, async ({ server, hostSteps, send }) => {
  const rows = [];
  for (const [name, files] of Object.entries(CASES)) {
    const actor = await hostSteps([...poolHistory(), { author: 'Ada', message: name, files: files(), tag: 'v2.0.0' }]);
    const { directory, runs } = actor.repository;
    const [head, base] = await gitRecords({ cwd: directory, env: process.env }, ['rev-list', '-2', BRANCH]);
    for (const event of [await actor.pull(1, { base: base!, head: head! }), actor.push('refs/tags/v2.0.0', head!)]) {
      const usage = await measure(server.pid, () => send(event));
      const { title, summary } = runs.pop()?.output ?? { title: 'NO CHECK' };
      console.log(`\n## ${name}, ${event[0]}\n${summary?.slice(0, 1200)}`);
      rows.push({ name, event: event[0], title, ...usage });
    }
  }
  console.table(rows);
});
