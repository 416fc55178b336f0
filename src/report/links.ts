// `repository` is a web address such as https://github.com/owner/name. Without one there are no links.

export function commitUrl(repository: string | null | undefined, commit: string): string | null {
  return repository ? `${repository}/commit/${commit}` : null;
}

export function lineUrl(
  repository: string | null | undefined,
  commit: string | null,
  path: string,
  line: number | null,
  endLine?: number,
): string | null {
  if (!repository || !commit) return null;
  const end = endLine !== undefined && endLine !== line ? `-L${endLine}` : '';
  return `${repository}/blob/${commit}/${encodePath(path)}${line === null ? '' : `#L${line}${end}`}`;
}

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}
