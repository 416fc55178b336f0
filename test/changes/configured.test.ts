import { expect, it } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { configured } from '../../src/changes/configured.ts';
import { TestRepository } from '../support/repository.ts';

it('takes ignored and test paths out of production code', async () => {
  const repo = new TestRepository();
  const files = (body: string) =>
    Object.fromEntries(
      ['app/A', 'qa/B', 'vendor/C'].map((path) => [`${path}.java`, `public class ${path.at(-1)} {\n${body}}\n`]),
    );
  const [before, after] = [repo.commit('Add', files('  public void run() {}\n')), repo.commit('Remove', files(''))];
  const repository = await repo.open();
  const change = await new Analyser(repository).analyse(await repository.diff(before, after, '.java'));

  const result = configured({ ignore: ['vendor'], tests: ['qa/**'] })(change);
  expect(result.files.map(({ kind }) => kind)).toEqual(['production', 'test', 'generated']);
});
