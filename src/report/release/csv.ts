import type { RankedFile, RankedMethod, Release } from '../../release/types.ts';
import { csv } from '../csv.ts';

const COLUMNS = [
  'path',
  'name',
  'startLine',
  'endLine',
  'size',
  'probability',
  'direct',
  'maxC',
  'sumC',
  'combined',
  'breakage',
  'surprise',
] as const;

/** One row for each method, class and file. */
export function releaseCsv({ methods, classes, files }: Release): string {
  const rows = (kind: string, entries: Partial<RankedMethod & RankedFile>[]): (string | number | null)[][] =>
    entries.map((entry) => [
      kind,
      ...COLUMNS.map((column) => entry[column] ?? null),
      String(entry.changed),
      entry.regression ?? null,
    ]);
  return csv(
    ['kind', ...COLUMNS, 'changed', 'regression'],
    [...rows('method', methods), ...rows('class', classes), ...rows('file', files)],
  );
}
