import { nameOf } from '../changes/review-lines.ts';
import { groupBy } from '../collections.ts';
import { type Evidence, fixName, methodRecords } from '../history/evidence/evidence.ts';
import { YEAR } from '../history/evidence/subject.ts';
import { subjectLine } from '../words.ts';
import type { EarlierFix } from './types.ts';

const MOST_EARLIER_FIXES = 3;
const FORGOTTEN_AFTER = 5 * YEAR;

export function earlierFixes(evidence: Evidence): EarlierFix[] {
  const all = methodRecords(evidence)
    .flatMap(({ method, fixes }) => fixes.map((fix) => ({ fix, name: nameOf(method) })))
    .filter(({ fix }) => evidence.lineage!.time - fix.time < FORGOTTEN_AFTER)
    .sort((a, b) => b.fix.time - a.fix.time);
  return [...groupBy(all, ({ fix }) => fixName(fix)).values()].slice(0, MOST_EARLIER_FIXES).map((ofBug) => {
    const { commit, time, bug } = ofBug[0]!.fix;
    return {
      commit,
      subject: subjectLine(evidence.history!.commit(commit)),
      time,
      bug: bug?.key ?? null,
      url: bug?.url ?? null,
      methods: [...new Set(ofBug.filter(({ fix }) => fix.commit === commit).map(({ name }) => name))],
    };
  });
}
