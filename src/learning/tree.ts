import { type BinnedColumn, MAX_BINS } from './bins.ts';
import type { Random } from './random.ts';
import type { Tree } from './types.ts';

/**
 * What one tree is fitted to. A leaf's value is `scale` × its rows' summed `targets` ÷ their summed `masses`: the mean
 * label for a forest, and a Newton step for boosting.
 */
export interface TreeTask {
  columns: readonly BinnedColumn[];
  targets: Float64Array;
  masses: Float64Array;
  maxDepth: number;
  /** Fewest rows in a leaf. */
  minLeaf: number;
  /** How many randomly chosen columns each split considers. */
  columnsPerSplit: number;
  /** Added to each leaf's mass, which pulls light leaves towards zero. */
  ridge: number;
  scale: number;
  /** For each column, 1 or -1 if the tree's value may only rise or only fall with it. */
  directions?: readonly number[];
  random: Random;
}

interface Split {
  column: number;
  /** Rows in this bin or a lower one go left. */
  bin: number;
  gain: number;
  /** Halfway between the values of the two sides. */
  middle: number;
}

interface Node {
  rows: Int32Array;
  target: number;
  mass: number;
  /** The values that keep the directions of the splits above. */
  lowest: number;
  highest: number;
}

/** Grows a tree on the given row numbers, which it reorders. Splits are found on histograms, in linear time. */
export function growTree(task: TreeTask, sample: Int32Array): Tree {
  const order = task.columns.flatMap((column, index) => (column.thresholds.length > 0 ? [index] : []));
  const histogram = new Float64Array(3 * MAX_BINS);

  function bestSplit(node: Node): Split | null {
    let best: Split | null = null;
    for (let tried = 0; tried < Math.min(task.columnsPerSplit, order.length); tried++) {
      const pick = tried + Math.floor(task.random() * (order.length - tried));
      const column = order[pick]!;
      order[pick] = order[tried]!;
      order[tried] = column;
      fillHistogram(histogram, task, column, node.rows);
      best = improveSplit(best, histogram, task, column, node);
    }
    return best;
  }

  function grow(rows: Int32Array, depth: number, lowest: number, highest: number): Tree {
    const node = { rows, target: 0, mass: 0, lowest, highest };
    for (let index = 0; index < rows.length; index++) {
      node.target += task.targets[rows[index]!]!;
      node.mass += task.masses[rows[index]!]!;
    }
    const split = depth < task.maxDepth && rows.length >= 2 * task.minLeaf ? bestSplit(node) : null;
    if (!split) return Number((task.scale * leafValue(node.target, node.mass + task.ridge, node)).toPrecision(3));
    const { bins, thresholds } = task.columns[split.column]!;
    const size = partition(rows, bins, split.bin);
    const direction = task.directions?.[split.column] ?? 0;
    const { middle } = split;
    return [
      split.column,
      thresholds[split.bin]!,
      grow(rows.subarray(0, size), depth + 1, direction < 0 ? middle : lowest, direction > 0 ? middle : highest),
      grow(rows.subarray(size), depth + 1, direction > 0 ? middle : lowest, direction < 0 ? middle : highest),
    ];
  }

  return grow(sample, 0, -Infinity, Infinity);
}

export function treeValue(tree: Tree, row: readonly number[]): number {
  let node = tree;
  while (typeof node !== 'number') node = row[node[0]]! < node[1] ? node[2] : node[3];
  return node;
}

function leafValue(target: number, mass: number, node: Node): number {
  return Math.min(node.highest, Math.max(node.lowest, mass > 0 ? target / mass : 0));
}

function fillHistogram(histogram: Float64Array, task: TreeTask, column: number, rows: Int32Array): void {
  const { targets, masses } = task;
  const { bins } = task.columns[column]!;
  histogram.fill(0);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    const at = 3 * bins[row]!;
    histogram[at]! += targets[row]!;
    histogram[at + 1]! += masses[row]!;
    histogram[at + 2]!++;
  }
}

function improveSplit(best: Split | null, histogram: Float64Array, task: TreeTask, column: number, node: Node) {
  const direction = task.directions?.[column] ?? 0;
  const unsplit = node.target ** 2 / (node.mass + task.ridge);
  let target = 0;
  let mass = 0;
  let count = 0;
  for (let bin = 0; bin < task.columns[column]!.thresholds.length; bin++) {
    if (histogram[3 * bin + 2] === 0) continue;
    target += histogram[3 * bin]!;
    mass += histogram[3 * bin + 1]!;
    count += histogram[3 * bin + 2]!;
    if (count < task.minLeaf) continue;
    if (node.rows.length - count < task.minLeaf) break;
    const leftMass = mass + task.ridge;
    const rightMass = node.mass - mass + task.ridge;
    const gain = target ** 2 / leftMass + (node.target - target) ** 2 / rightMass - unsplit;
    if (!(gain > (best?.gain ?? 1e-9))) continue;
    const left = leafValue(target, leftMass, node);
    const right = leafValue(node.target - target, rightMass, node);
    if (direction * (right - left) >= 0) best = { column, bin, gain, middle: (left + right) / 2 };
  }
  return best;
}

function partition(rows: Int32Array, bins: Uint8Array, lastLeftBin: number): number {
  let size = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    if (bins[row]! > lastLeftBin) continue;
    rows[index] = rows[size]!;
    rows[size++] = row;
  }
  return size;
}
