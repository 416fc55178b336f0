// What each group of features costs for an indexed commit. Usage: npx tsx bench/risk/costs.ts [owner/name]
import type { Subject } from '../../src/history/evidence/subject.ts';
import { FEATURE_GROUPS } from '../../src/risk/features/features.ts';
import { commitSubject } from '../../src/risk/indexed-subject.ts';
import { printTable } from './figures.ts';
import { contextOf, withHistory } from './project.ts';

const rows: Record<string, { msPerCommit: number }> = {};
for (const [name, group] of Object.entries(FEATURE_GROUPS)) {
  // A history of its own, so that no group gains by what another has read.
  await withHistory(process.argv[2] ?? 'google/gson', async (history, tip) => {
    const context = contextOf(history);
    const subjects: Subject[] = [];
    for (const commit of history.ancestry(tip).commits)
      if (commit.parents.length === 1) subjects.push(await commitSubject(context, commit));
    const start = performance.now();
    for (const subject of subjects) if (subject.review.files.length > 0) group(subject);
    rows[name] = { msPerCommit: (performance.now() - start) / subjects.length };
  });
}
printTable('Time for each group', rows);
