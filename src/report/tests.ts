import type { SelectedTest, TestSelection } from '../changes/affected-tests.ts';
import { count, number } from '../words.ts';
import { changeTitle } from './changes/summary.ts';
import { terminalText } from './escape.ts';
import { fileNames, gapSentences } from './scope.ts';
import { type Colours, headed, joinBlocks, terminalSentence } from './terminal.ts';

export interface TestCommand {
  tool: 'maven' | 'gradle';
  /** Maven's `artifactId`, or Gradle's project path. */
  module: string;
  /** Where to run it. Empty for the repository's root. */
  folder: string;
  /** The build's wrapper script, if it has one. */
  program: string;
  /** Not quoted for any shell. */
  arguments: string[];
}

/** The tests that reach one change. */
export interface Tests extends TestSelection {
  /** Null for work that is not committed. */
  commit: string | null;
  base: string | null;
  /** Null unless it is one commit. */
  subject: string | null;
  pure: boolean;
  /** How many test classes reach the change, before `top` cut the list. */
  total: number;
  /** They run the listed tests. Empty without a Maven or Gradle build. */
  commands: TestCommand[];
}

/** Of a longer call chain, only the start and the end are shown. */
const LONGEST_CHAIN = 6;

export function testsText(result: Tests, paint: Colours): string {
  const { tests, unreached, commands, notAnalysed, gaps } = result;
  const others =
    notAnalysed.length > 0 ? [`Any test may depend on ${fileNames(notAnalysed)}: only Java is followed.`] : [];
  const section = (heading: string, lines: string[]): string[] => headed(heading, lines, paint);
  const blocks = [
    [paint.bold(paint.yellow(terminalText(changeTitle(result))))],
    section(
      'Tests, the likeliest to fail first',
      tests.flatMap((test) => [terminalText(test.name), paint.dim(`  ${terminalText(callChain(test))}`)]),
    ),
    section(
      'No test reaches',
      unreached.map(({ name, path, line }) => `${terminalText(name)}  ${paint.dim(terminalText(`${path}:${line}`))}`),
    ),
    section(
      'Run',
      commands.map((command) => terminalText(commandLine(command))),
    ),
    [...others, ...gapSentences(gaps), conclusion(result)].map((sentence) => terminalSentence(sentence, paint)),
  ];
  return joinBlocks(blocks);
}

function conclusion({ pure, total, tests }: Tests): string {
  if (pure) return 'Nothing changes behaviour, so this change needs no tests.';
  if (total === 0) return 'No test was found that reaches this change.';
  const found = `${count(total, 'test class reaches', 'test classes reach')} this change`;
  const rest = total > tests.length ? `; \`--top ${total}\` lists the other ${number(total - tests.length)}` : '';
  return `${found}${rest}. Run ${total > 1 ? 'these' : 'it'} first: other tests can still fail.`;
}

/** `A → B ⇢ C`, where the dashed arrow is a step that names alone suggest. */
function callChain({ via }: SelectedTest): string {
  if (via.length === 1) return `${via[0]!.name} is changed, or depends directly on what changed`;
  const steps = via.map(({ name, relation, resolved }) => (relation ? `${name} ${resolved ? '→' : '⇢'}` : name));
  const half = LONGEST_CHAIN / 2;
  const gap = `(${number(steps.length - LONGEST_CHAIN)} more) ⇢`;
  return (steps.length > LONGEST_CHAIN + 1 ? [...steps.slice(0, half), gap, ...steps.slice(-half)] : steps).join(' ');
}

/** For a POSIX shell at the repository's root. */
export function commandLine({ folder, program, arguments: given }: TestCommand): string {
  const line = [program, ...given].map(shellWord).join(' ');
  return folder ? `(cd ${shellWord(`./${folder}`)} && ${line})` : line;
}

function shellWord(text: string): string {
  return /^[\w.,/:=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
