import type { Matching } from '../matching/types.ts';
import { extractedMethods } from './extract-method.ts';
import { renamesAndMoves } from './renames.ts';
import type { Detector, Finding } from './types.ts';

const DETECTORS: Detector[] = [renamesAndMoves, extractedMethods];

/** The refactorings that a matching shows, pure or not. */
export function detect(matching: Matching): Finding[] {
  return DETECTORS.flatMap((detector) => [...detector(matching)]);
}
