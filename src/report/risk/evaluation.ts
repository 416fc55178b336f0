import type { Accuracy, Estimate, Evaluation } from '../../risk/types.ts';
import { count, number, percent } from '../../words.ts';
import { type Colours, columns } from '../terminal.ts';

const MEASURES: [key: keyof Accuracy, name: string][] = [
  ['precision', 'Precision of "high"'],
  ['recall', 'Recall of "high"'],
  ['f1', 'F1'],
  ['auc', 'AUC'],
  ['prAuc', 'PR-AUC'],
  ['recallAt20Effort', 'Recall@20%Effort'],
  ['effortAt20Recall', 'Effort@20%Recall (lower is better)'],
  ['popt', 'Popt'],
];

export function evaluationText({ commits, buggy, tooRecent, figures }: Evaluation, paint: Colours): string {
  const lines = [
    paint.bold('Commits, each scored with what was known when it was made'),
    `${count(commits, 'commit')} judged; a later fix was traced to ${number(buggy)}. ${number(tooRecent)} more ${tooRecent === 1 ? 'is' : 'are'} too recent to judge.`,
    '',
  ];
  if (!figures) {
    lines.push(
      'That is too few to measure. Where commit messages do not name fixes, pass a tracker export with --bugs.',
    );
    return `${lines.join('\n')}\n`;
  }
  const accuracy = MEASURES.map(([key, name]) => [
    name,
    estimate(figures.foreshock[key]),
    estimate(figures.linesAdded[key]),
  ]);
  const levels = figures.levels.map((each) => [
    each.level,
    number(each.commits),
    percent(each.predicted),
    percent(each.observed),
  ]);
  lines.push(
    ...columns(
      [
        ['', 'Foreshock', 'Lines added'],
        ...accuracy,
        ['Calibration error (lower is better)', estimate(figures.calibrationError)],
      ],
      () => false,
    ),
    paint.dim('In brackets: 95% intervals. Lines added flags as many commits as Foreshock calls high.'),
    '',
    ...columns([['Level', 'Commits', 'Predicted', 'Needed a fix'], ...levels], (column) => column > 0),
  );
  return `${lines.join('\n')}\n`;
}

function estimate({ value, low, high }: Estimate): string {
  return `${value.toFixed(3)} (${low.toFixed(3)}–${high.toFixed(3)})`;
}
