import { type HierarchyRectangularNode, hierarchy, treemap } from 'd3-hierarchy';
import { folderOf } from '../../../builds/paths.ts';
import { groupBy } from '../../../collections.ts';
import type { RankedFile } from '../../../release/types.ts';
import { count, percent } from '../../../words.ts';
import { htmlText } from '../../escape.ts';

interface Tile {
  file?: RankedFile;
  children?: Tile[];
}

const WIDTH = 1000;
const HEIGHT = 560;

/** Files by directory: area is size and colour is risk. Placed in percent, so it stretches to any screen. */
export function treemapHtml(files: RankedFile[]): string {
  const directories = groupBy(
    files.map((file) => ({ file })),
    ({ file }) => folderOf(file.path),
  );
  const root = hierarchy<Tile>({ children: [...directories.values()].map((children) => ({ children })) })
    .sum((tile) => tile.file?.size ?? 0)
    .sort((a, b) => b.value! - a.value!);
  const layout = treemap<Tile>()
    .size([WIDTH, HEIGHT])
    .paddingInner((node) => (node.depth === 0 ? 2 : 0));
  const highest = files[0]?.probability || 1;
  const tiles = layout(root)
    .leaves()
    .filter((leaf) => leaf.data.file)
    .sort((a, b) => b.data.file!.probability - a.data.file!.probability)
    .map((leaf, place) => tileHtml(leaf, highest, place === 0));
  return `<div id="treemap" role="toolbar" aria-label="Files, the riskiest first">${tiles.join('')}</div>
<p class="aside legend">0% <span class="scale"></span> ${percent(highest)} risk. Area is lines of code, and a dot marks a changed file. Select a file to list its methods; the arrow keys go through them by risk.</p>`;
}

function tileHtml({ x0, x1, y0, y1, data }: HierarchyRectangularNode<Tile>, highest: number, isFirst: boolean): string {
  const { path, name, size, probability, changed } = data.file!;
  const across = (length: number): string => `${((length / WIDTH) * 100).toFixed(2)}%`;
  const down = (length: number): string => `${((length / HEIGHT) * 100).toFixed(2)}%`;
  const heat = Math.round((probability / highest) * 100);
  const style = `left:${across(x0)};top:${down(y0)};width:${across(x1 - x0)};height:${down(y1 - y0)};--heat:${heat}%`;
  const title = `${htmlText(path)}&#10;${percent(probability)} risk, ${count(size, 'line')}`;
  const label = x1 - x0 > 40 && y1 - y0 > 16 ? `<span>${htmlText(name.replace(/\.java$/, ''))}</span>` : '';
  return `<button tabindex="${isFirst ? 0 : -1}"${changed ? ' class="changed"' : ''} style="${style}" data-path="${htmlText(path)}" title="${title}">${label}</button>`;
}
