/** `1,240`. Not `toLocaleString`, whose first call costs a cold process tens of milliseconds. */
export function number(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 line`, `1,240 lines`. */
export function count(value: number, singular: string, plural = `${singular}s`): string {
  return `${number(value)} ${value === 1 ? singular : plural}`;
}

/** `31%`, or `0.4%` where rounding would claim that something never happens. */
export function percent(share: number): string {
  if (share > 0 && share < 0.001) return 'under 0.1%';
  return `${share > 0 && share < 0.0095 ? (share * 100).toFixed(1) : Math.round(share * 100)}%`;
}

/** `a, b and c`. */
export function list(items: string[], joint = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${joint} ${items.at(-1)}`;
}

export function shortHash(commit: string): string {
  return commit.slice(0, 8);
}

/** `2021-07-16` in UTC, from git's seconds. */
export function day(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(0, 10);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Repository text, for use in a sentence. */
export function quoted(text: string): string {
  return `\`${text.replaceAll('`', "'")}\``;
}

/** The first line of a commit's message. */
export function subjectLine({ message }: { message: string }): string {
  return message.trimStart().split('\n', 1)[0]!.trimEnd();
}
