import { bodyOf } from '../java/body.ts';
import { lineOf } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { overhang } from '../java/tokens.ts';
import { Tactic } from './categories.ts';
import { type Draft, type Drafts, isEdited, type StageResults } from './lines.ts';
import type { Matching, Site } from './matching/types.ts';

/**
 * Behaviour can change on lines that git does not show: a statement lands in a comment, under another brace, or in
 * reach of another variable. The changed lines around such a statement caused it, so they lose their discount.
 * Returns whether there was any.
 */
export function blameSilentEdits(
  stages: StageResults,
  { pairs, removed, added }: Matching,
  drafts: ReadonlyMap<SourceFile, Drafts>,
): boolean {
  const { context, proofs, counterparts } = stages;

  function isShown({ element, statement }: Site): boolean {
    const lines = drafts.get(element.file)?.byLine;
    return statement.own.some((at) => {
      for (let line = overhang(element.tokens[at]!); line >= 0; line--)
        if (lines?.[lineOf(element, at) + line]) return true;
      return false;
    });
  }

  function hasSilentEdit(element: Element, whole: boolean): boolean {
    if (proofs.verdicts.isUntouched(element)) return false;
    if (!whole && drafts.get(element.file)?.byLine[lineOf(element, element.header.token)]) return false;
    return bodyOf(element).statements.some((statement, i) => {
      const site = { element, statement };
      if ((i > 0 && !whole) || statement.own.length === 0 || proofs.verdicts.isProven(site) || isShown(site))
        return false;
      const twin = counterparts.of(site);
      return !twin || !isShown(twin);
    });
  }

  const silent = new Set<Element>();
  function check(element: Element): void {
    if (hasSilentEdit(element, true)) silent.add(element).add(context.other(element) ?? element);
  }
  for (const { before, after } of pairs) {
    check(before);
    check(after);
  }
  for (const element of proofs.verdicts.failedElements()) if (!context.pairOf(element)) check(element);
  for (const element of [...removed, ...added]) if (hasSilentEdit(element, false)) silent.add(element);
  for (const file of new Set([...silent].map((element) => element.file))) {
    const lines = [file, context.otherFile(file)].flatMap((each) => (each && drafts.get(each)?.all) ?? []);
    const near = lines.filter(({ element, tokens }) => element && silent.has(element) && tokens > 0);
    for (const draft of near) demote(draft);
    if (!lines.some(isEdited)) lines.forEach(demote);
  }
  return silent.size > 0;
}

function demote(draft: Draft): void {
  if (!draft.fresh)
    draft.tactics |=
      draft.tokens > 0 && draft.tactics === Tactic.Cosmetic ? Tactic.Refactoring | Tactic.Edit : Tactic.Edit;
}
