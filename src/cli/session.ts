import { openProject, type Project } from '../library/project.ts';
import { type Colours, colours } from '../report/terminal.ts';
import { Output, type Stream } from './output.ts';
import { Status } from './status.ts';

export const Exit = { Done: 0, Found: 1, BadInput: 2, Fault: 3 } as const;

/** What the CLI takes from its process. */
export interface Host {
  stdout: Stream;
  stderr: Stream;
  env: Record<string, string | undefined>;
  /** Registers what must be done before the process gives way to Ctrl-C. */
  onInterrupt?(cleanUp: () => Promise<void>): void;
}

export interface CommonOptions {
  repo?: string;
  cache?: string;
  json?: boolean;
  bugs?: string;
  workers?: number;
}

/** One run of one command. */
export class Session {
  exitCode: number = Exit.Done;
  readonly host: Host;
  readonly output: Output;
  readonly status: Status;
  readonly colour: boolean;
  readonly paint: Colours;

  constructor(host: Host) {
    const { NO_COLOR, FORCE_COLOR, TERM } = host.env;
    this.host = host;
    this.output = new Output(host.stdout);
    this.status = new Status(host.stderr);
    this.colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(host.stdout.isTTY) && TERM !== 'dumb');
    this.paint = colours(this.colour);
  }

  async withProject(
    { repo, cache, bugs, workers }: CommonOptions,
    work: (project: Project) => Promise<void>,
  ): Promise<void> {
    const project = await openProject({
      repo,
      cache,
      bugs,
      workers,
      onProgress: (progress) => this.status.progress(progress),
      onNotice: (notice) => this.status.say(`Note: ${notice}`),
    });
    this.host.onInterrupt?.(() => project.close());
    try {
      await work(project);
    } finally {
      this.status.clear();
      await project.close();
    }
  }
}
