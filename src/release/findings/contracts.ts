import type { ChangeModel } from '../../changes/model.ts';
import type { Change } from '../../changes/types.ts';
import type { Repository } from '../../git/repository.ts';
import { isJavaPath } from '../../java/paths.ts';
import { count, quoted } from '../../words.ts';
import type { Shipment } from '../code/shipment.ts';
import type { Span } from '../timeline/span.ts';
import type { Finding, Unchecked } from '../types.ts';
import { mayBreak } from './compatibility.ts';
import { finding } from './findings.ts';

/** Lends the live model of a change, and that change under the `ignore` and `tests` settings. */
export type WithModel = <Result>(
  change: { base: string; after: string },
  use: (model: ChangeModel, change: Change) => Promise<Result>,
) => Promise<Result>;

export interface Contracts {
  findings: Finding[];
  unchecked: Unchecked[];
}

/** The whole release is analysed as one change, and a report must not wait for minutes. */
const MAX_FILES = 500;

/** JSON keys, columns, routes, configuration keys and stored forms that change, where the version number forbids it. */
export async function contractBreaks(
  repository: Repository,
  span: Span,
  shipment: Shipment,
  withModel: WithModel,
): Promise<Contracts> {
  if (!span.previous || mayBreak(span)) return { findings: [], unchecked: [] };
  const [base, after] = [span.previous.commit, span.point.commit];
  const files = (await repository.changedFiles(base, after)).filter((file) =>
    isJavaPath((file.after ?? file.before)!.path),
  );
  if (files.length > MAX_FILES) {
    const reason = `the release changes ${count(files.length, 'Java file')}, and the limit is ${MAX_FILES}`;
    return { findings: [], unchecked: [{ kind: 'contract', reason }] };
  }
  const { contractFindings } = await import('../../checks/rules/contract.ts');
  return withModel({ base, after }, async (model, change) => {
    const findings = (await contractFindings({ model, change }, Infinity)).flatMap((each) =>
      each.type === 'warning' && shipment.ships(each.places[0].path)
        ? finding('contract', each.key, each.message.replace(/\.$/, ''))
        : [],
    );
    const production = new Set(
      change.files.filter(({ kind }) => kind === 'production').map((file) => (file.after ?? file.before)!.path),
    );
    const unread = change.gaps.find(({ path }) => production.has(path) && shipment.ships(path));
    return {
      findings,
      unchecked: unread ? [{ kind: 'contract', reason: `${quoted(unread.path)} could not be read` }] : [],
    };
  });
}
