import type { Change } from '../../changes/types.ts';

/** The first line that a change adds between two lines of a file. GitHub shows annotations only there. */
export function addedLine({ files }: Change, path: string, from: number, to: number): number | null {
  const added = files.find(({ after }) => after?.path === path)?.added ?? [];
  return added.find(({ line }) => line >= from && line <= to)?.line ?? null;
}
