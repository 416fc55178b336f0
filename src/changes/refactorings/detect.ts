import type { Matching } from '../matching/types.ts';
import { changedAnnotations } from './annotations.ts';
import { changedTypes } from './change-type.ts';
import { changedKinds } from './declaration-kind.ts';
import { encapsulatedAttributes } from './encapsulate-attribute.ts';
import { extractedClasses } from './extract-class.ts';
import { extractedMethods } from './extract-method.ts';
import { extractedVariables } from './extract-variable.ts';
import { changedModifiers } from './modifiers.ts';
import { movedPackages } from './packages.ts';
import { changedParameters } from './parameters.ts';
import { renamedVariables } from './rename-variable.ts';
import { renamesAndMoves } from './renames.ts';
import { thrownExceptions } from './thrown-exceptions.ts';
import type { Detector, Finding } from './types.ts';
import { variablesAndAttributes } from './variable-attribute.ts';

const DETECTORS: Detector[] = [
  renamesAndMoves,
  movedPackages,
  extractedClasses,
  changedKinds,
  extractedMethods,
  extractedVariables,
  renamedVariables,
  variablesAndAttributes,
  encapsulatedAttributes,
  changedParameters,
  changedTypes,
  changedModifiers,
  changedAnnotations,
  thrownExceptions,
];

/** The refactorings that a matching shows, pure or not. */
export function detect(matching: Matching): Finding[] {
  const findings: Finding[] = [];
  for (const detector of DETECTORS) for (const finding of detector(matching)) findings.push(finding);
  return findings;
}
