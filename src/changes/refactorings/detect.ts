import type { Matching } from '../matching/types.ts';
import { changedAnnotations } from './annotations.ts';
import { braces } from './braces.ts';
import { changedTypes } from './change-type.ts';
import { changedKinds } from './declaration-kind.ts';
import { encapsulatedAttributes } from './encapsulate-attribute.ts';
import { enhancedFors } from './enhanced-for.ts';
import { extractedClasses } from './extract-class.ts';
import { extractedMethods } from './extract-method.ts';
import { extractedVariables } from './extract-variable.ts';
import { reorderedImports } from './import-order.ts';
import { lambdas } from './lambdas.ts';
import { changedModifiers } from './modifiers.ts';
import { movedPackages } from './packages.ts';
import { changedParameters } from './parameters.ts';
import { pipelines } from './pipelines.ts';
import { renamedVariables } from './rename-variable.ts';
import { renamesAndMoves } from './renames.ts';
import { thisQualifiers } from './this-qualifier.ts';
import { thrownExceptions } from './thrown-exceptions.ts';
import { triesWithResources } from './try-with-resources.ts';
import { typeArguments } from './type-arguments.ts';
import type { Detection, Detector } from './types.ts';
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
  braces,
  enhancedFors,
  reorderedImports,
  lambdas,
  pipelines,
  thisQualifiers,
  triesWithResources,
  typeArguments,
];

/** The refactorings that a matching shows, pure or not. */
export function detect(matching: Matching): Detection[] {
  const detections: Detection[] = [];
  for (const detector of DETECTORS) for (const detection of detector(matching)) detections.push(detection);
  return detections;
}
