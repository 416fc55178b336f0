import { median } from 'simple-statistics';
import type { ReleaseBacktest } from '../../release/types.ts';
import { count, number } from '../../words.ts';
import { terminalText } from '../escape.ts';

const COLUMNS = ['AUC', 'PofB10', 'PofB20', 'PofB30', 'PofB40', 'PofB50'];

/** For each level, every ranker's median over the releases. */
export function backtestText(backtests: ReleaseBacktest[]): string {
  if (backtests.length === 0)
    return 'Releases: none is old enough, with enough bugs fixed since, to judge its ranking.\n';
  const tags = [...new Set(backtests.map(({ tag }) => terminalText(tag)))];
  const levels = [...new Set(backtests.map(({ level }) => level))];
  return [
    `Releases, each ranked with what was known then (median of ${count(tags.length, 'release')}: ${tags.join(', ')})`,
    'PofB20 is the share of the defective entries found in the first 20% of the lines, by score per line.',
    ...levels.flatMap((level) => levelLines(backtests.filter((backtest) => backtest.level === level))),
    '',
  ].join('\n');
}

function levelLines(backtests: ReleaseBacktest[]): string[] {
  const line = (name: string, cells: string[]): string =>
    name.padEnd(38) + cells.map((cell) => cell.padStart(8)).join('');
  const typical = (field: 'defective' | 'entries'): string => number(median(backtests.map((each) => each[field])));
  const rankers = Object.keys(backtests[0]!.rankers).map((ranker) => {
    const figures = backtests.map(({ rankers }) => [rankers[ranker]!.auc, ...rankers[ranker]!.pofB]);
    return line(
      `  ${ranker}`,
      COLUMNS.map((_, column) => median(figures.map((row) => row[column]!)).toFixed(2)),
    );
  });
  return [
    '',
    line(`${backtests[0]!.level}, ${typical('defective')} of ${typical('entries')} defective`, COLUMNS),
    ...rankers,
  ];
}
