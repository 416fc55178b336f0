/**
 * Applies refactorings blindly to generated programs, runs both versions, and fails if a change is called pure although
 * they print different things. Usage: run.ts [--seeds 100] [--first 0] [--only NAME] [--show 3] [--analyser CHECKOUT]
 */
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { crc32 } from 'node:zlib';
import { versions } from '../../../test/changes/purity/versions.ts';
import { treesOf } from '../../../test/changes/support.ts';
import { Dice } from './dice.ts';
import { outputsOf } from './outputs.ts';
import { programOf, type Refactoring } from './program.ts';

const { values: options } = parseArgs({
  options: {
    seeds: { type: 'string', default: '100' },
    first: { type: 'string', default: '0' },
    only: { type: 'string', default: '' },
    show: { type: 'string', default: '3' },
    analyser: { type: 'string', default: '.' },
  },
});
const { Analyser } = await import(resolve(options.analyser, 'src/changes/analyser.ts'));

const pairs = [];
for (const file of readdirSync(new URL('refactorings', import.meta.url)).filter((name) => name.match(options.only))) {
  const { refactor }: { refactor: Refactoring } = await import(`./refactorings/${file}`);
  for (let seed = Number(options.first); seed < Number(options.first) + Number(options.seeds); seed++) {
    const dice = new Dice(crc32(`${file} ${seed}`));
    const forward = programOf(dice, refactor(dice));
    const text = seed % 2 ? forward.replace(/«([^→»]*)→([^»]*)»/g, '«$2→$1»') : forward;
    pairs.push({ name: file.replace('.ts', ''), seed, text, sides: versions(text) });
  }
}
const outputs = outputsOf(pairs.flatMap(({ sides }) => sides));

const emptyRow = () => ({ compile: 0, differ: 0, missed: 0, same: 0, proven: 0 });
const total = emptyRow();
const rows = new Map<string, typeof total>();
for (const [i, { name, seed, text, sides }] of pairs.entries()) {
  const [before, after] = [outputs[2 * i]!, outputs[2 * i + 1]!];
  const { objects, diff } = treesOf(sides[0], sides[1]);
  if (before[0] === '!' || after[0] === '!' || diff.files.length === 0) continue;
  const { pure } = await new Analyser(objects).analyse(diff);
  const row = rows.get(name) ?? emptyRow();
  rows.set(name, row);
  for (const each of [row, total]) {
    each.compile++;
    each[before === after ? 'same' : 'differ']++;
    if (pure) each[before === after ? 'proven' : 'missed']++;
  }
  if (pure && before !== after && row.missed <= Number(options.show))
    console.log(`Missed: ${name}, seed ${seed}\n${text}\nbefore ${before}\nafter  ${after}\n`);
}

console.log('| Refactoring | Pairs that compile | Differ | Missed | Same output, proven |\n|---|--:|--:|--:|--:|');
for (const [name, { compile, differ, missed, same, proven }] of [...rows, ['all', total] as const])
  console.log(`| ${name} | ${compile} | ${differ} | ${missed} | ${((100 * proven) / (same || 1)).toFixed(1)}% |`);
process.exitCode = total.missed > 0 || total.differ === 0 ? 1 : 0;
