import { hash } from 'node:crypto';
import type { Analyser } from '../changes/analyser.ts';
import { configured } from '../changes/configured.ts';
import type { Change } from '../changes/types.ts';
import { pathMatcher } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import type { Bugs } from '../history/bugs/types.ts';
import { changesBehaviour } from '../history/evidence/past.ts';
import type { FileTouch, History, IndexedCommit } from '../history/types.ts';
import { type ShippedModel, shippedModel } from './model/shipped-model.ts';

/** Cheap to make: what is worth keeping is remembered for as long as the history is open. */
export interface RiskContext {
  history: History;
  bugs: Bugs;
  shipped: ShippedModel;
  /** For the change under review. Without one, the history gets its own. */
  analyser?: Analyser;
  /** Names what is cached: it differs whenever a stored score could. */
  id: string;
  /** Applies the `ignore` and `tests` settings, which the index knows nothing of. */
  configure(change: Change): Change;
  /** The production files that an indexed commit touched, under those settings. */
  production(commit: IndexedCommit): FileTouch[];
}

export function riskContext(
  history: History,
  bugs: Bugs,
  {
    config: { ignore, tests } = { ignore: [], tests: [] },
    analyser,
  }: { config?: Pick<Config, 'ignore' | 'tests'>; analyser?: Analyser } = {},
): RiskContext {
  const shipped = shippedModel();
  const excluded = pathMatcher([...ignore, ...tests]);
  return {
    history,
    bugs,
    shipped,
    analyser,
    id: fingerprint([shipped.id, ignore, tests]),
    configure: configured({ ignore, tests }),
    production: ({ id }) =>
      history.touches(id).files.filter(({ kind, path }) => kind === 'production' && !excluded(path)),
  };
}

/** Whether the model scores an indexed commit: some production line of it needs review. */
export function isModelled(context: RiskContext, commit: IndexedCommit): boolean {
  return changesBehaviour(commit) && context.production(commit).some(changesBehaviour);
}

export function fingerprint(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 16);
}
