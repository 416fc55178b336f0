import type { FileVersion } from './types.ts';

/** Git's modes, other than that of a plain file. */
const MODES: Readonly<Record<string, FileVersion['mode']>> = {
  '100755': 'executable',
  '120000': 'link',
  '160000': 'submodule',
};

/** Null for the mode of zeros, which git gives to the side on which a path does not exist. */
export function fileVersion(octalMode: string, path: string, blob: string): FileVersion | null {
  if (octalMode === '000000') return null;
  const mode = MODES[octalMode];
  return mode ? { path, blob, mode } : { path, blob };
}

/** Whether `blob` is the content of a file. */
export function isRegularFile({ mode }: FileVersion): boolean {
  return mode !== 'link' && mode !== 'submodule';
}

export function octalMode({ mode }: FileVersion): string {
  return Object.keys(MODES).find((octal) => MODES[octal] === mode) ?? '100644';
}
