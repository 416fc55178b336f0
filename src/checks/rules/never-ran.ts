import { rangesOf } from '../../changes/line-ranges.ts';
import { groupBy } from '../../collections.ts';
import { hasBody } from '../../java/elements.ts';
import { baseName, count, quoted } from '../../words.ts';
import { testFact } from '../facts.ts';
import { fileNames, some } from '../phrases.ts';
import { whole } from '../places.ts';
import { type CheckInput, defineRule, type FactFinding } from '../types.ts';

const NAMED_RANGES = 6;

export const neverRan = defineRule({
  id: 'never-ran',
  title: 'Lines that never ran',
  help: 'The coverage report shows that no test ran these lines.',
  priority: 16,
  annotatesLowRisk: false,
  run(input) {
    const { review, coverage } = input;
    if (!coverage) return [];
    const counted = review.added.filter(({ path, line }) => coverage.get(path)?.has(line));
    const missed = counted.filter(({ path, line }) => !coverage.get(path)!.get(line));
    const byFile = [...groupBy(missed, ({ path }) => path)].sort(([, a], [, b]) => b.length - a.length);
    const facts = byFile.map(([path, lines]) =>
      missedIn(
        path,
        lines.map(({ line }) => line),
      ),
    );
    if (missed.length === 0 && counted.length > 0) {
      const files = [...new Set(counted.map(({ path }) => path))].map((path) => whole({ path }));
      facts.push(
        testFact(
          `The tests ran ${count(counted.length, 'line')} to review, and missed none that the coverage report counts.`,
          files,
        ),
      );
    }
    return [...unmeasured(input), ...facts];
  },
});

function missedIn(path: string, lines: number[]): FactFinding {
  const ranges = rangesOf(lines, 0);
  const spans = ranges.map(({ line, endLine }) => (line === endLine ? `${line}` : `${line}–${endLine}`));
  const message = `In ${quoted(baseName(path))}, ${count(lines.length, 'line')} to review never ran: ${some(spans, NAMED_RANGES)}.`;
  return testFact(
    message,
    ranges.map((range) => ({ path, ...range })),
  );
}

/** The files with an edited method body that the reports lack. */
function unmeasured({ model, review, coverage }: CheckInput): FactFinding[] {
  const edited = review.methods
    .filter(({ added }) => added.length > 0)
    .flatMap(({ index }) => model.elements[index]?.after ?? []);
  const paths = new Set(edited.filter(hasBody).map(({ file }) => file.path));
  const files = [...paths].filter((path) => !coverage!.has(path)).map((path) => whole({ path }));
  return files.length > 0 ? [testFact(`The coverage report says nothing of ${fileNames(files)}.`, files)] : [];
}
