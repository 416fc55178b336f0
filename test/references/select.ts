import { selectTests } from '../../src/changes/affected-tests.ts';
import { Analyser } from '../../src/changes/analyser.ts';
import { treesOf } from '../changes/support.ts';

/** Lays out sources by their first class: those of `tests` under src/test, and the others under src/main. */
export function project(main: string[], tests: string[]) {
  const place = (root) => (source) => [
    `src/${root}/java/app/${/(?:class|interface|enum|record) (\w+)/.exec(source)[1]}.java`,
    `package app;\n${source}\n`,
  ];
  return Object.fromEntries([...main.map(place('main')), ...tests.map(place('test'))]);
}

/** Selects for the change that replaces a text everywhere. */
export async function select(files, from: string, to: string, options = {}) {
  const after = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replaceAll(from, to)]));
  const { objects, diff } = treesOf(files, after);
  const result = await new Analyser(objects).withModel(diff, (model) => selectTests(model, options));
  return { ...result, names: result.tests.map(({ name }) => name.replace('app.', '')) };
}
