import type { Snapshots } from '../disk/snapshots.ts';
import type { GitHub } from '../github/access.ts';
import type { Logger } from '../log.ts';
import type { Metrics } from '../metrics.ts';
import type { Settings } from '../settings.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';

export interface Services {
  settings: Settings;
  store: Store;
  github: GitHub;
  workspace: Workspace;
  snapshots: Snapshots | null;
  metrics: Metrics;
  log: Logger;
}

/** What one attempt at a job works with. */
export interface JobContext extends Services {
  jobId: string;
  /** How many earlier attempts failed. */
  failures: number;
  stopping: AbortSignal;
}
