// Whether `tests` lists a test that a real bug makes fail, and how early. Arguments choose projects by part of their name.
import { median } from 'simple-statistics';
import { openProject } from '../../src/library/index.ts';
import { CACHE } from '../corpus.ts';
import { BUGS, type Bug, reintroduce, scratchClone, TUNED_ON } from './bugs.ts';

interface Outcome {
  bug: Bug;
  /** Of the first failing class, from 1; 0 if none is listed. */
  rank: number;
  length: number;
  byName: boolean;
}

const wanted = process.argv.slice(2);
const repositories = [...new Set([...TUNED_ON, ...BUGS.map(({ repository }) => repository)])].filter(
  (name) => wanted.length === 0 || wanted.some((part) => name.includes(part)),
);

async function measure(repository: string): Promise<Outcome[]> {
  const directory = scratchClone(repository);
  const project = await openProject({ repo: directory, cache: CACHE });
  const outcomes: Outcome[] = [];
  for (const bug of BUGS.filter((each) => each.repository === repository)) {
    const failing = bug.failing_test_classes.split(' ');
    const guesses = bug.modified_classes.split(' ').flatMap((name) => [`${simple(name)}Test`, `Test${simple(name)}`]);
    const byName = failing.some((name) => guesses.includes(simple(name)));
    for await (const { tests } of project.tests(reintroduce(directory, bug))) {
      const rank = tests.findIndex(({ name }) => failing.includes(name)) + 1;
      if (rank === 0) console.error(`${bug.bug}: none of ${failing.join(', ')} is listed`);
      outcomes.push({ bug, rank, length: tests.length, byName });
    }
  }
  await project.close();
  return outcomes;
}

function simple(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

function printRow(title: string, outcomes: Outcome[]): void {
  if (outcomes.length === 0) return;
  function share(holds: (outcome: Outcome) => boolean): string {
    const hits = outcomes.filter(holds).length;
    return `${hits} (${Math.round((100 * hits) / outcomes.length)}%)`;
  }
  const cells = [
    title,
    outcomes.length,
    ...[Infinity, 5, 1].map((most) => share(({ rank }) => rank > 0 && rank <= most)),
    share(({ byName }) => byName),
    median(outcomes.map(({ length }) => length)),
    median(outcomes.map(({ bug }) => Number(bug.test_classes_loading_them))),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

console.log('| Project | Bugs | Listed | In the first five | First | Name plus `Test` | Length | Dynamic selector |');
console.log(`|${' --- |'.repeat(8)}`);
const all: Outcome[] = [];
for (const repository of repositories) {
  const outcomes = await measure(repository);
  printRow(repository.split('/')[1]!, outcomes);
  all.push(...outcomes);
}
const isTunedOn = ({ bug }: Outcome): boolean => TUNED_ON.includes(bug.repository);
printRow('**Tuned on**', all.filter(isTunedOn));
printRow(
  '**Held out**',
  all.filter((each) => !isTunedOn(each)),
);
printRow('**All**', all);
