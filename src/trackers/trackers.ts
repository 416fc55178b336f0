import * as z from 'zod';
import { exportFile } from './export-file.ts';
import { github } from './github.ts';
import { jira } from './jira.ts';
import type { Environment, Tracker } from './tracker.ts';

const none = { options: z.strictObject({ type: z.literal('none') }), read: () => [] } satisfies Tracker;

const LISTED = [github, jira, exportFile, none];

type Options = (typeof LISTED)[number]['options'];

/** The `tracker` option of the configuration file. */
export const trackerOptions = z.discriminatedUnion('type', LISTED.map(({ options }) => options) as [Options, Options]);
export type TrackerOptions = z.output<typeof trackerOptions>;

export const TRACKERS: ReadonlyMap<string, Tracker> = new Map(
  LISTED.map((tracker) => [tracker.options.shape.type.value, tracker]),
);

/** The trackers' own variables, for a process that should see no others. */
export function trackerVariables(environment: Environment): Environment {
  return Object.fromEntries(
    Object.entries(environment).filter(([name]) => TRACKERS.has(name.split('_')[0]!.toLowerCase())),
  );
}
