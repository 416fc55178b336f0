import { Analyser } from '../../../src/changes/analyser.ts';
import { TestRepository } from '../../support/repository.ts';

/** A rule's findings for one commit. `tag` names the commit before it. */
export async function findings(rule, before, after, tag?) {
  const repo = new TestRepository();
  const base = repo.commit('Start', { 'README.md': 'A shop.\n', ...before });
  if (tag) repo.tag(tag);
  const head = repo.commit('Change', after);
  const repository = await repo.open();
  return new Analyser(repository).withModel(await repository.diff(base, head, '.java'), (model) =>
    rule.run({ model, repository, base, change: model.change, lineage: null }),
  );
}

export const messages = async (...args) => (await findings(...args)).map(({ message }) => message);

/** Both versions of files in which `«old→new»` marks what differs. */
export const versions = (files) =>
  ['$1', '$2'].map((side) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(/«(.*?)→(.*?)»/gs, side) || null]),
    ),
  );
