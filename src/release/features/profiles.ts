import { posix } from 'node:path';
import type { Code, Level, Unit } from '../code.ts';
import type { Edit } from '../edits.ts';
import { type Activity, activityOf, type Knowledge } from './activity.ts';

/** All that features may know about a method, class or file at a release. */
export interface Profile {
  unit: Unit;
  time: number;
  activity: Activity;
  /** Its shares of the risks of this release's commits, by line risk. */
  lineRisk: number;
  surroundings: Surroundings;
}

/** The file that something is in, and the files beside that. */
export interface Surroundings {
  file: Unit;
  activity: Activity;
  /** Production files that import it. */
  importers: number;
  folder: { files: number; size: number; heat180: number; fixHeat720: number };
}

export type Feature = (profile: Profile) => number;

export function profilesOf(
  code: Code,
  edits: Map<number, Edit[]>,
  lineRisks: Map<number, number>,
  knowledge: Knowledge,
): Record<Level, Profile[]> {
  const activity = (unit: Unit): Activity => activityOf(edits.get(unit.id) ?? [], knowledge);
  const importers = new Map<string, number>();
  for (const name of code.files.flatMap(({ file }) => file.imports))
    importers.set(name, (importers.get(name) ?? 0) + 1);

  const folders = new Map<string, Surroundings['folder']>();
  const byPath = new Map<string, Surroundings>();
  for (const file of code.files) {
    const directory = posix.dirname(file.path);
    const folder = folders.get(directory) ?? { files: 0, size: 0, heat180: 0, fixHeat720: 0 };
    const own = activity(file);
    folder.files++;
    folder.size += file.size;
    folder.heat180 += own.heat180;
    folder.fixHeat720 += own.fixHeat720;
    folders.set(directory, folder);
    const name = `${file.file.packageName}.${posix.basename(file.path, '.java')}`;
    byPath.set(file.path, { file, activity: own, importers: importers.get(name) ?? 0, folder });
  }

  function profile(unit: Unit): Profile {
    const surroundings = byPath.get(unit.path)!;
    return {
      unit,
      time: knowledge.span.point.time,
      activity: unit === surroundings.file ? surroundings.activity : activity(unit),
      lineRisk: lineRisks.get(unit.id) ?? 0,
      surroundings,
    };
  }
  return { methods: code.methods.map(profile), classes: code.classes.map(profile), files: code.files.map(profile) };
}
