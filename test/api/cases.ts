import { expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { breaksOfChange } from '../../src/changes/api-breaks.ts';
import { TestRepository } from '../support/repository.ts';

/**
 * Each case is Java in which `«old→new»` marks what differs, and the breaks that it must give. A case has its own
 * package, and one file for each line. Imports come first in a line.
 */
export async function testCases(cases) {
  const repo = new TestRepository();
  const side = (which) =>
    Object.fromEntries(
      cases.flatMap(([text], at) =>
        text.split('\n').map((marked) => {
          const [, name] = /(?:class|interface|enum|record)»? (\w+)/.exec(marked);
          const line = marked.replace(/«(.*?)→(.*?)»/g, which).trim();
          return [`src/main/java/p${at}/${name}.java`, line ? `package p${at};\n${line}\n` : null];
        }),
      ),
    );
  const [before, after] = ['$1', '$2'].map((which) => repo.commit('Change', side(which)));
  const repository = await repo.open();
  const breaks = await new Analyser(repository).withModel(await repository.diff(before, after, '.java'), (model) =>
    // Without heirs, since the matching would pair members across the cases.
    breaksOfChange(repository, { ...model, context: { other: () => undefined } }, model.change),
  );
  test.each(cases.map(([text, ...expected], at) => [text, expected, at]))('%s', (_, expected, at) => {
    const own = breaks.filter(({ packageName }) => packageName === `p${at}`);
    expect(own.map(({ key, reason }) => `${key} ${reason.replaceAll('`', '')}`)).toEqual(expected);
  });
}
