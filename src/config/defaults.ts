import type { Config } from './schema.ts';

/** Apart from the schema, so that a repository without a configuration file never loads zod. */
export const DEFAULT_CONFIG: Config = {
  ignore: [],
  tests: [],
  maxAnnotations: 5,
  releaseFailOn: [],
  acceptedFindings: [],
  testBudget: 0.2,
  bugLabels: ['bug', 'defect', 'regression'],
  bugTypes: ['Bug', 'Defect'],
};
