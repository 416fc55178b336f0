import { bodyOf } from '../java/body.ts';
import { lineOf } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { Tactic } from './categories.ts';
import { type Draft, type Judges, settledTactics } from './lines.ts';
import type { Site } from './matching/types.ts';

/**
 * Behaviour can change on lines that git does not show: a statement lands in a comment, under another brace, or in
 * reach of another variable. The changed lines around such a statement caused it, so they lose their discount.
 * Returns whether there was any.
 */
export function blameSilentEdits(judges: Judges, drafts: ReadonlyMap<SourceFile, Map<number, Draft>>): boolean {
  const { context, proofs, counterparts } = judges;
  const { pairs, removed, added } = context.matching;

  function isShown({ element, statement }: Site): boolean {
    const lines = drafts.get(element.file);
    // A text block's own lines follow its token's.
    const span = (at: number): number =>
      element.tokens[at]!.startsWith('"""') ? element.tokens[at]!.split('\n').length : 1;
    return statement.own.some((at) => {
      for (let line = 0; line < span(at); line++) if (lines?.has(lineOf(element, at) + line)) return true;
      return false;
    });
  }

  function hasSilentEdit(element: Element, whole: boolean): boolean {
    if (proofs.verdicts.isUntouched(element)) return false;
    if (!whole && drafts.get(element.file)?.has(lineOf(element, element.header.token))) return false;
    return bodyOf(element).statements.some((statement, i) => {
      const site = { element, statement };
      if ((i > 0 && !whole) || statement.own.length === 0 || proofs.verdicts.isProven(site) || isShown(site))
        return false;
      const twin = counterparts.of(site);
      return !twin || !isShown(twin);
    });
  }

  const silent = new Set<Element>();
  for (const element of new Set([
    ...pairs.flatMap(({ before, after }) => [before, after]),
    ...proofs.verdicts.failedElements(),
  ])) {
    if (hasSilentEdit(element, true)) silent.add(element).add(context.other(element) ?? element);
  }
  for (const element of [...removed, ...added]) if (hasSilentEdit(element, false)) silent.add(element);
  for (const file of new Set([...silent].map((element) => element.file))) {
    const lines = [file, context.otherFile(file)].flatMap((each) => [...((each && drafts.get(each)?.values()) ?? [])]);
    const near = lines.filter(({ element, tokens }) => element && silent.has(element) && tokens > 0);
    for (const draft of near) demote(draft);
    if (!lines.some((draft) => settledTactics(draft) === 0 || settledTactics(draft) & Tactic.Edit))
      lines.forEach(demote);
  }
  return silent.size > 0;
}

function demote(draft: Draft): void {
  if (!draft.fresh)
    draft.tactics |=
      draft.tokens > 0 && draft.tactics === Tactic.Cosmetic ? Tactic.Refactoring | Tactic.Edit : Tactic.Edit;
}
