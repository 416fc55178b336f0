import { posix } from 'node:path';
import { groupBy } from '../../collections.ts';
import { sumOf } from '../../totals.ts';
import type { Code, Level, Unit } from '../code/code.ts';
import type { Edit } from '../dataset/edits.ts';
import { type Activity, activityOf, type KnownCommits } from './activity.ts';

/** All that features may know about a method, class or file at a release. */
export class Profile {
  readonly unit: Unit;
  readonly time: number;
  readonly enclosing: EnclosingFile;
  readonly #sum: (unit: Unit) => Activity;
  #activity: Activity | undefined;

  constructor(unit: Unit, time: number, enclosing: EnclosingFile, sum: (unit: Unit) => Activity) {
    this.unit = unit;
    this.time = time;
    this.enclosing = enclosing;
    this.#sum = sum;
    if (unit === enclosing.file) this.#activity = enclosing.activity;
  }

  /** Summed on first use: of an earlier release's methods, only a sample is ever read. */
  get activity(): Activity {
    this.#activity ??= this.#sum(this.unit);
    return this.#activity;
  }
}

/** The file that something is in. */
interface EnclosingFile {
  file: Unit;
  activity: Activity;
  /** The mean `fixHeat` of the files whose classes it names. */
  usedFixHeat: number;
  /** That of the files in its folder. */
  folderFixHeat: number;
}

export type Feature = (profile: Profile) => number;

/** All its changes are of this release. */
export function isNew({ activity }: Profile): boolean {
  return activity.edits.length === activity.releaseEdits.length;
}

export function profilesOf(code: Code, edits: Map<number, Edit[]>, knowledge: KnownCommits): Record<Level, Profile[]> {
  const activity = (unit: Unit): Activity => activityOf(unit.id, edits.get(unit.id) ?? [], knowledge);
  const byPath = enclosingByPath(code.files, activity);
  const profile = (unit: Unit): Profile =>
    new Profile(unit, knowledge.span.point.time, byPath.get(unit.path)!, activity);
  return { methods: code.methods.map(profile), classes: code.classes.map(profile), files: code.files.map(profile) };
}

function enclosingByPath(files: Unit[], activity: (unit: Unit) => Activity): Map<string, EnclosingFile> {
  const all = files.map((file) => ({ file, activity: activity(file), usedFixHeat: 0, folderFixHeat: 0 }));
  for (const folder of groupBy(all, ({ file }) => posix.dirname(file.path)).values()) {
    const heat = sumOf(folder, (each) => each.activity.fixHeat) / (folder.length + 1);
    for (const each of folder) each.folderFixHeat = heat;
  }
  // Names are not resolved: classes that share one count as one, with their mean.
  const fixHeats = new Map<string, number>();
  for (const [name, same] of groupBy(all, ({ file }) => file.name)) {
    fixHeats.set(name.replace(/\.java$/, ''), same.reduce((sum, each) => sum + each.activity.fixHeat, 0) / same.length);
  }
  for (const each of all) {
    const { name, file } = each.file;
    const used = file.types.filter((type) => fixHeats.has(type) && `${type}.java` !== name);
    each.usedFixHeat = used.reduce((sum, type) => sum + fixHeats.get(type)!, 0) / (used.length + 1);
  }
  return new Map(all.map((each) => [each.file.path, each]));
}
