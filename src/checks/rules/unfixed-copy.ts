import { fileKind } from '../../builds/file-kinds.ts';
import type { ChangeModel } from '../../changes/model.ts';
import { saysFix } from '../../history/bugs/message.ts';
import { bodyOf } from '../../java/body.ts';
import { hasBody, lineOf, titleOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { isName } from '../../java/tokens.ts';
import { sumOf } from '../../totals.ts';
import { list, number, quoted } from '../../words.ts';
import { warningsFor } from '../slips/code.ts';
import { type CheckInput, defineRule, type Location, type WarningFinding } from '../types.ts';

/** A larger fix does more than mend one fault, so its edits say little about the code that they replace. */
const MOST_METHODS = 4;
const MOST_LINES = 20;
/** Less equal code than this is an idiom, not a copy. */
const FEWEST_TOKENS = 40;
/** So is code that stands in more places than this. */
const MOST_COPIES = 3;
/** How many statements on each side of an edit must be the same in the copy. */
const CONTEXT = 2;

export const unfixedCopy = defineRule({
  id: 'unfixed-copy',
  title: 'A copy of the fixed code is unchanged',
  help: 'The code that this fix changes stands word for word in another place, which may have the same bug.',
  priority: 2,
  annotatesLowRisk: true,
  run: findWarnings,
});

async function findWarnings({ model, review, messages }: CheckInput): Promise<WarningFinding[]> {
  const isSmall = review.methods.length <= MOST_METHODS && review.added.length <= MOST_LINES;
  if (!isSmall || !messages.some(saysFix)) return [];
  return warningsFor(review.methods, ({ index }) => {
    const { before, after } = model.elements[index]!;
    if (!before || !after || !hasBody(before) || !hasBody(after)) return [];
    const edit = editOf(before, after);
    if (!edit) return [];
    const { old, line } = edit;
    const copies = copiesOf(model, before, old);
    if (copies.length === 0 || copies.length > MOST_COPIES) return [];
    const titles = [...new Set(copies.map(({ element }) => quoted(titleOf(element))))];
    const places = copies.map(
      ({ element, first }): Location => ({ path: element.file.path, line: lineOf(element, first.start) }),
    );
    const where = quoted(titleOf(after));
    const subject =
      old.length === 1
        ? `The statement that this fix changes in ${where} stands`
        : `The ${number(old.length)} statements around this fix in ${where} stand`;
    return [
      {
        type: 'warning',
        key: titleOf(after),
        message: `${subject} unchanged in ${list(titles)}.`,
        nextStep: 'Make the same fix there, if it has the same bug.',
        places: [{ path: after.file.path, line, endLine: line + CONTEXT }, ...places],
      },
    ];
  });
}

function statementsOf(method: Element): Statement[] {
  return bodyOf(method).statements.filter(({ text }, index) => index > 0 && text);
}

/** The old statements from the first difference to the last, with some on each side, and the first one's new line. */
function editOf(before: Element, after: Element): { old: Statement[]; line: number } | null {
  const [old, current] = [statementsOf(before), statementsOf(after)];
  const same = (one?: Statement, other?: Statement): boolean => !!one && one.text === other?.text;
  let head = 0;
  while (same(old[head], current[head])) head++;
  let tail = 0;
  while (tail < Math.min(old.length, current.length) - head && same(old.at(-1 - tail), current.at(-1 - tail))) tail++;
  const edited = current[head] ?? current.at(-1);
  if (!edited || (head === old.length && head === current.length)) return null;
  let [from, to] = [Math.max(0, head - CONTEXT), old.length - tail + CONTEXT];
  const size = (): number => sumOf(old.slice(from, to), ({ own }) => own.length);
  while (size() < FEWEST_TOKENS && (from > 0 || to < old.length)) [from, to] = [Math.max(0, from - 1), to + 1];
  return size() < FEWEST_TOKENS ? null : { old: old.slice(from, to), line: lineOf(after, edited.start) };
}

/** The production methods that have these statements in a row, and that the change leaves alone. */
function copiesOf(
  model: ChangeModel,
  fixed: Element,
  statements: Statement[],
): { element: Element; first: Statement }[] {
  const words = [...new Set(statements.flatMap(({ own }) => own.map((at) => fixed.tokens[at]!)))].filter(isName);
  // The longest name is the likeliest to be rare.
  const [word] = words.sort((a, b) => b.length - a.length);
  const files = (word && model.after.sources.mentioning(word)) || [];
  return files
    .filter(({ path }) => fileKind(path) === 'production')
    .flatMap(({ elements }) => elements)
    .filter((each) => hasBody(each) && words.every((one) => each.tokens.includes(one)))
    .filter(
      (each) => model.context.other(each) === each || model.context.other(each)?.tokens.join() === each.tokens.join(),
    )
    .flatMap((element) => {
      const own = statementsOf(element);
      const first = own.find((_, at) => statements.every(({ text }, offset) => own[at + offset]?.text === text));
      return first ? { element, first } : [];
    });
}
