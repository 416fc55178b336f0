import { posix } from 'node:path';
import type { Code, Level, Unit } from '../code.ts';
import type { Edit } from '../edits.ts';
import { type Activity, activityOf, type Knowledge } from './activity.ts';

/** All that features may know about a method, class or file at a release. */
export class Profile {
  readonly unit: Unit;
  readonly time: number;
  /** Its shares of the risks of this release's commits, by line risk. */
  readonly lineRisk: number;
  readonly surroundings: Surroundings;
  readonly #sum: (unit: Unit) => Activity;
  #activity: Activity | undefined;

  constructor(unit: Unit, time: number, lineRisk: number, surroundings: Surroundings, sum: (unit: Unit) => Activity) {
    this.unit = unit;
    this.time = time;
    this.lineRisk = lineRisk;
    this.surroundings = surroundings;
    this.#sum = sum;
    if (unit === surroundings.file) this.#activity = surroundings.activity;
  }

  /** Summed on first use: of an earlier release's methods, only a sample is ever read. */
  get activity(): Activity {
    this.#activity ??= this.#sum(this.unit);
    return this.#activity;
  }
}

/** Some production files, and the sum of their `fixHeat`. */
interface Group {
  files: number;
  fixHeat: number;
}

/** The file that something is in, and the files around that. */
interface Surroundings {
  file: Unit;
  activity: Activity;
  folder: Group;
  imported: Group;
  importers: Group;
}

export type Feature = (profile: Profile) => number;

export function profilesOf(
  code: Code,
  edits: Map<number, Edit[]>,
  lineRisks: Map<number, number>,
  knowledge: Knowledge,
): Record<Level, Profile[]> {
  const activity = (unit: Unit): Activity => activityOf(edits.get(unit.id) ?? [], knowledge);
  const byPath = surroundingsByPath(code.files, activity);
  const profile = (unit: Unit): Profile =>
    new Profile(unit, knowledge.span.point.time, lineRisks.get(unit.id) ?? 0, byPath.get(unit.path)!, activity);
  return { methods: code.methods.map(profile), classes: code.classes.map(profile), files: code.files.map(profile) };
}

function surroundingsByPath(files: Unit[], activity: (unit: Unit) => Activity): Map<string, Surroundings> {
  const empty = (): Group => ({ files: 0, fixHeat: 0 });
  const folders = new Map(files.map(({ path }) => [posix.dirname(path), empty()]));
  const all = files.map((file): Surroundings => {
    return {
      file,
      activity: activity(file),
      folder: folders.get(posix.dirname(file.path))!,
      imported: empty(),
      importers: empty(),
    };
  });
  const byClass = new Map(
    all.map((each) => [`${each.file.file.packageName}.${posix.basename(each.file.path, '.java')}`, each]),
  );
  for (const each of all) {
    join(each.folder, each);
    for (const other of each.file.file.imports.flatMap((name) => byClass.get(name) ?? [])) {
      join(each.imported, other);
      join(other.importers, each);
    }
  }
  return new Map(all.map((each) => [each.file.path, each]));
}

function join(group: Group, member: Surroundings): void {
  group.files++;
  group.fixHeat += member.activity.fixHeat;
}
