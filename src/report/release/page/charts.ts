import { byDensity } from '../../../release/ranking/effort.ts';
import type { RankedElement, ReleaseTotals } from '../../../release/types.ts';
import { sumOf } from '../../../totals.ts';
import { count, day, percent } from '../../../words.ts';
import { htmlText } from '../../escape.ts';

const LEFT = 56;
const TOP = 30;
const WIDTH = 360;
const HEIGHT = 200;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

/** Expected bugs found against lines read, when the methods with the most risk per line come first. */
export function effortCurveHtml(methods: RankedElement[]): string {
  const lines = sumOf(methods, ({ size }) => size) || 1;
  const bugs = sumOf(methods, ({ probability }) => probability) || 1;
  const shares = [0];
  let read = 0;
  let found = 0;
  for (const method of byDensity(methods)) {
    read += method.size;
    found += method.probability;
    while (shares.length <= (100 * read) / lines) shares.push(found / bugs);
  }
  const points = shares.map((share, step) => `${x(step / 100)},${y(share)}`).join(' ');
  const marks = [
    ...TICKS.map((tick) => gridLine(tick, percent(tick))),
    ...TICKS.map((tick) => `<text x="${x(tick)}" y="${y(0) + 18}" text-anchor="middle">${percent(tick)}</text>`),
    axisTitles('Share of the code tested', 'Share of the expected bugs'),
    key(0, 'line', 'curve', 'Most risk per line first'),
    key(1, 'line', 'chance', 'At random'),
    `<line class="chance" x1="${x(0)}" y1="${y(0)}" x2="${x(1)}" y2="${y(1)}"/>`,
    `<polyline class="curve" points="${points}"/>`,
    `<circle cx="${x(0.2)}" cy="${y(shares[20] ?? 0)}" r="4"/>`,
  ];
  const caption = `The first 20% of the code holds about ${percent(shares[20] ?? 0)} of the expected bugs.`;
  return figure('Effort curve', marks, caption);
}

export function trendHtml(trend: ReleaseTotals[]): string {
  const most = Math.max(10, ...trend.map((release) => release.lines));
  const round = 2 * 10 ** Math.floor(Math.log10(most / 2));
  const highest = Math.ceil(most / round) * round;
  const step = 1 / Math.max(trend.length, 4);
  const bars = trend.map(({ tag, time, lines, commits }, place) => {
    const middle = x((place + 0.5) * step);
    const box = `x="${x((place + 0.15) * step)}" y="${y(lines / highest)}" width="${0.7 * step * WIDTH}" height="${(lines / highest) * HEIGHT}"`;
    const title = `${htmlText(tag)}, ${day(time)}: ${count(lines, 'line')} in ${count(commits, 'commit')}`;
    const label = htmlText(tag.replace(/^.*?(?=\d+[._]\d)/, '').slice(0, 10));
    return `<rect class="${place === trend.length - 1 ? 'current' : 'earlier'}" ${box}><title>${title}</title></rect>
<text transform="translate(${middle + 4} ${y(0) + 12}) rotate(-40)" text-anchor="end">${label}</text>`;
  });
  const grid = [0, 0.5, 1].map((tick) => gridLine(tick, COMPACT.format(tick * highest)));
  const labels = [
    axisTitles('Release', 'Lines'),
    key(0, 'rect', 'current', 'This release'),
    key(1, 'rect', 'earlier', 'Earlier releases'),
  ];
  return figure(
    'Trend over releases',
    [...grid, ...bars, ...labels],
    'Lines added or deleted in each release that can change behaviour.',
  );
}

function figure(title: string, marks: string[], caption: string): string {
  const box = `0 0 ${LEFT + WIDTH + 24} ${TOP + HEIGHT + 68}`;
  return `<figure><h2>${title}</h2><svg viewBox="${box}" role="img" aria-label="${title}">${marks.join('')}</svg>
<figcaption class="aside">${caption}</figcaption></figure>`;
}

function axisTitles(across: string, up: string): string {
  return `<text x="${x(0.5)}" y="${y(0) + 62}" text-anchor="middle">${across}</text>
<text transform="translate(12 ${y(0.5)}) rotate(-90)" text-anchor="middle">${up}</text>`;
}

function key(place: number, shape: 'line' | 'rect', style: string, label: string): string {
  const left = x(place / 2);
  const geometry =
    shape === 'line' ? `x1="${left}" x2="${left + 20}" y1="10" y2="10"` : `x="${left}" y="5" width="20" height="10"`;
  return `<${shape} class="${style}" ${geometry}/><text x="${left + 26}" y="14">${label}</text>`;
}

function gridLine(share: number, label: string): string {
  return `<line class="grid" x1="${x(0)}" x2="${x(1)}" y1="${y(share)}" y2="${y(share)}"/>
<text x="${LEFT - 6}" y="${y(share) + 4}" text-anchor="end">${label}</text>`;
}

function x(share: number): number {
  return Math.round((LEFT + share * WIDTH) * 10) / 10;
}

function y(share: number): number {
  return Math.round((TOP + (1 - share) * HEIGHT) * 10) / 10;
}
