import { groupBy } from '../../collections.ts';
import { changesBehaviour, type Past } from '../../history/evidence/past.ts';
import type { FileTouch, History } from '../../history/types.ts';
import { highest } from '../../totals.ts';
import { baseName, quoted } from '../../words.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

/** A commit of more files is a sweep, which ties together files that have nothing in common. */
const SWEEP_FILES = 15;
const LAST_COMMITS = 16;
const FEWEST_TOGETHER = 8;
const NEARLY_ALWAYS = 0.85;

interface Companion {
  file: FileTouch;
  companion: FileTouch;
  together: number;
  commits: number;
}

export const missingCoChange = defineRule({
  id: 'missing-co-change',
  title: 'A usual companion is unchanged',
  help: 'A file that nearly always changes with this one is left out. Check whether it needs a matching change.',
  priority: 4,
  annotatesLowRisk: false,
  run: findCompanion,
});

/** The strongest case of a file that nearly always changes with one of this change's, and is left out. */
async function findCompanion({ history, base, lineage }: CheckInput): Promise<Finding[]> {
  if (!history || !base || !lineage) return [];
  const missing = missingCompanions(history, lineage.past, lineage.record.touches.files);
  const found = highest(missing, ({ together, commits }) => together / (commits + 1));
  const path = found && (await history.at(base)).paths().get(found.companion.id);
  if (!found || !path) return [];
  const [name, other] = [found.file.path, path].map((each) => quoted(baseName(each)));
  return [
    {
      type: 'warning',
      key: path,
      places: [
        { path: found.file.path, line: null },
        { path, line: null },
      ],
      message: `${name} changed together with ${other} in ${found.together} of its last ${found.commits} commits, apart from sweeps and refactorings; this change leaves it out.`,
      nextStep: 'Check whether it needs a matching change.',
    },
  ];
}

function missingCompanions(history: History, past: Past, files: FileTouch[]): Companion[] {
  if (files.length > SWEEP_FILES) return [];
  const present = new Set(files.map(({ id }) => id));
  const edited = files.filter((file) => file.kind === 'production' && file.reviewAdded > 0);
  return edited.flatMap((file) => {
    const last = past
      .ofFile(file.id)
      .filter(({ lines, commit }) => lines > 0 && commit.files <= SWEEP_FILES)
      .slice(-LAST_COMMITS);
    const others = last.flatMap(({ commit }) => history.touches(commit.id).files.filter(changesBehaviour));
    return [...groupBy(others, ({ id }) => id)]
      .filter(([id, all]) => !present.has(id) && all.length >= Math.max(FEWEST_TOGETHER, NEARLY_ALWAYS * last.length))
      .map(([, all]) => ({ file, companion: all.at(-1)!, together: all.length, commits: last.length }));
  });
}
