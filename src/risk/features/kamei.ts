import { posix } from 'node:path';
import { pathOf } from '../../changes/review-lines.ts';
import { saysFix } from '../../history/bugs/message.ts';
import { subsystemOf } from '../../history/evidence/past.ts';
import { DAY, daysSince, type Lineage, type Subject, YEAR } from '../../history/evidence/subject.ts';
import { distinct, meanOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

/** Experience and the number of developers are counted over this many commits at most, so that a long history takes linear time. */
const LOOK_BACK = 500;

/** The 14 of Kamei et al. (2013). Lines and histories are those of Java files, followed through renames. */
export function kamei({ change, messages, lineage, folded }: Subject): Features {
  const files = change.files.filter((file) => !folded?.has(pathOf(file)));
  const paths = files.map(pathOf);
  return {
    ns: distinct(paths, subsystemOf),
    nd: distinct(paths, posix.dirname),
    nf: files.length,
    entropy: entropy(files.map(({ added, deleted }) => added.length + deleted.length)),
    la: sumOf(files, ({ added }) => added.length),
    ld: sumOf(files, ({ deleted }) => deleted.length),
    lt: sumOf(files, ({ linesBefore }) => linesBefore),
    fix: Number(messages.some((message) => saysFix(message))),
    ...(lineage && historyAndExperience(lineage, new Set(paths.map(subsystemOf)), folded)),
  };
}

function entropy(sizes: number[]): number {
  const total = sumOf(sizes, (size) => size);
  return sumOf(sizes, (size) => size > 0 && (size / total) * Math.log2(total / size));
}

function historyAndExperience(
  { record, past, time, author }: Lineage,
  touched: Set<string>,
  folded: Subject['folded'],
): Features {
  const histories = record.touches.files.filter(({ path }) => !folded?.has(path)).map(({ id }) => past.ofFile(id));
  const latest = histories.map((edits) => edits.at(-1)).filter((edit) => edit !== undefined);
  const own = past.ofAuthor(author);
  const recent = own.slice(-LOOK_BACK);
  const developers = new Set<string>();
  for (const edits of histories) for (const { commit } of edits.slice(-LOOK_BACK)) developers.add(commit.authorId);
  return {
    ndev: developers.size,
    age: meanOf(latest, (edit) => daysSince(edit, time)),
    nuc: distinct(latest, ({ commit }) => commit),
    exp: own.length,
    rexp: sumOf(recent, (each) => 1 / (1 + Math.floor((daysSince(each, time) * DAY) / YEAR))),
    sexp: sumOf(recent, ({ subsystems }) => subsystems.some((subsystem) => touched.has(subsystem))),
  };
}
