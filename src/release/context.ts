import type { Config } from '../config/schema.ts';
import type { Bugs } from '../history/bugs/types.ts';
import type { History } from '../history/types.ts';
import type { RiskContext } from '../risk/context.ts';
import type { BugRecord } from '../trackers/types.ts';

export interface ReleaseContext {
  history: History;
  bugs: Bugs;
  risk: RiskContext;
  config: Pick<Config, 'ignore' | 'tests' | 'releaseTags' | 'testBudget' | 'acceptedFindings'>;
  /** The tracker's records, for open blockers. */
  records?: readonly BugRecord[];
}
