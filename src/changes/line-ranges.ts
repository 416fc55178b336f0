export interface LineRange {
  line: number;
  endLine: number;
}

/** `lines` ascend. A range may span up to `bridged` other lines between two of them. */
export function rangesOf(lines: readonly number[], bridged: number): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last && line <= last.endLine + bridged + 1) last.endLine = line;
    else ranges.push({ line, endLine: line });
  }
  return ranges;
}
