import { linesToReview, pathOf } from '../../changes/review-lines.ts';
import { groupBy } from '../../collections.ts';
import type { Subject } from '../../history/evidence/subject.ts';

/** The change with each repeated edit made only once: it is one decision, however many places it reaches. */
export function withoutRepeats(subject: Subject): Subject {
  const repeated = groupBy(subject.change.signals?.repeated ?? [], ([file]) => file);
  if (repeated.size === 0) return subject;
  const files = subject.change.files.map((file, at) => {
    const places = repeated.get(at);
    if (!places) return file;
    const added = new Set(places.flatMap((place) => place[1]));
    const deleted = new Set(places.flatMap((place) => place[2]));
    return {
      ...file,
      added: file.added.filter(({ line }) => !added.has(line)),
      deleted: file.deleted.filter(({ line }) => !deleted.has(line)),
    };
  });
  const change = { ...subject.change, files };
  const review = linesToReview(change);
  // The one place that stands for the rest can lie in a file that the settings ignore.
  if (review.files.length === 0) return subject;
  const emptied = [...repeated.keys()].filter((file) => !review.files.includes(file));
  return { ...subject, change, review, folded: new Set(emptied.map((file) => pathOf(files[file]!))) };
}
