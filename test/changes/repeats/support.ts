import { Analyser } from '../../../src/changes/analyser.ts';
import { findRepeats } from '../../../src/changes/repeats/repeats.ts';
import { lineCounts } from '../../../src/risk/counts.ts';
import { type Files, treesOf } from '../support.ts';

export function repeatsOf(before: Files, after: Files) {
  const { objects, diff } = treesOf(before, after);
  return new Analyser(objects).withModel(diff, async (model) => {
    const { change } = model;
    const repeats = await findRepeats(model, change);
    return { change, repeats, counts: lineCounts(change, repeats) };
  });
}

/** A class with one method for each body. Bodies of one line stand on lines 3, 7, 11 and so on. */
export function classOf(bodies: string[], name = 'A'): Files {
  const methods = bodies.map((body, at) => `  void m${at}(Node a, Node b, int n) {\n${body}\n  }\n`);
  return { [`${name}.java`]: `public class ${name} {\n${methods.join('\n').replaceAll('void m', 'public void m')}}\n` };
}
