import type { Readiness, Release } from '../../release/types.ts';
import { commentBlocks } from './comment.ts';
import { releaseBlocks } from './release-sections.ts';
import { toText } from './to-text.ts';
import { verdictBlocks } from './verdict-sections.ts';

export interface TextOptions {
  /** How many changed methods to list. */
  top?: number;
  colour?: boolean;
}

export function releaseText(release: Release, { top = 20, colour = false }: TextOptions = {}): string {
  const view = { release, repositoryUrl: null };
  return toText([...verdictBlocks(view), ...releaseBlocks(view, top)], colour);
}

export function readinessText(readiness: Readiness, { top, colour = false }: TextOptions = {}): string {
  return toText(commentBlocks(readiness, null, top), colour);
}
