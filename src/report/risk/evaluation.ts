import type { Accuracy, Comparison, Estimate, Evaluation, SimpleRule } from '../../risk/types.ts';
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

const RULES: Record<SimpleRule, string> = {
  linesAdded: 'lines added',
  productionLinesAdded: 'production lines added',
  productionLinesChanged: 'production lines changed',
  productionFiles: 'production files changed',
};

const VERDICTS: Record<Comparison['verdict'], string> = {
  better: 'The risk score is worth using here: it ranks commits better than the best simple rule.',
  alike: 'The risk score shows no clear gain here: it ranks commits about as well as the best simple rule.',
  worse: 'The risk score is not worth using here: a simple rule ranks commits better.',
  chance: 'The risk score is not shown to work here: its ranking of commits cannot be told from chance.',
};

type Figures = NonNullable<Evaluation['figures']>;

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
  const answer = [...verdictLines(figures, paint), '', ...gateLines(figures, commits, buggy), ''];
  return `${[...answer, ...lines].join('\n')}\n`;
}

function verdictLines({ comparison: { verdict, rule, ruleAuc, lead }, foreshock }: Figures, paint: Colours): string[] {
  return [
    paint.bold(VERDICTS[verdict]),
    `It puts a commit that later needed a fix above one that did not ${percent(foreshock.auc.value)} of the time; counting ${RULES[rule]} does so ${percent(ruleAuc.value)} of the time.`,
    paint.dim(
      `The difference in AUC is ${lead.value.toFixed(3)} (95% interval ${lead.low.toFixed(3)} to ${lead.high.toFixed(3)}). Foreshock traced the fixes itself, which favours its score.`,
    ),
  ];
}

function gateLines({ gate, comparison: { verdict, rule } }: Figures, commits: number, buggy: number): string[] {
  if (!gate) return ['No `failAbove` is suggested: the estimates are too alike for one to block only a few commits.'];
  const { failAbove, blocked, caught, caughtByRule } = gate;
  const setting = `\`failAbove: ${failAbove}\``;
  const isSound = (verdict === 'better' || verdict === 'alike') && caught >= blocked - caught;
  return [
    isSound ? `For a gate, try ${setting}.` : `Leave the gate off. If you need one, try ${setting}.`,
    `It would have blocked ${number(blocked)} of ${count(commits, 'commit')}: ${number(caught)} of the ${number(buggy)} that later needed a fix, and ${number(blocked - caught)} that did not.`,
    `Blocking as many by ${RULES[rule]} would have caught ${number(caughtByRule)}. Pull requests of several commits score higher, so more of them would be blocked.`,
  ];
}

function estimate({ value, low, high }: Estimate): string {
  return `${value.toFixed(3)} (${low.toFixed(3)}–${high.toFixed(3)})`;
}
