import type { Readiness, Release } from '../../release/types.ts';
import { commentBlocks } from './comment.ts';
import { releaseBlocks, verdictBlocks } from './release-sections.ts';
import { toText } from './to-text.ts';

export interface TextOptions {
  /** How many changed methods to list. */
  top?: number;
  colour?: boolean;
}

export function releaseText(release: Release, { top = 20, colour = false }: TextOptions = {}): string {
  const blocks = releaseBlocks({ release, repositoryUrl: null }, top);
  return toText([...verdictBlocks(release, release.verdict), ...blocks], colour);
}

export function readinessText(readiness: Readiness, { colour = false }: TextOptions = {}): string {
  return toText(commentBlocks(readiness, null), colour);
}
