import { membersNamed, visibilityOf } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { needsReview } from './categories.ts';
import type { ChangeModel } from './model.ts';
import type { ChangedLine } from './types.ts';

/** The code of the new version that may behave differently. */
export interface AffectedCode {
  /** Those with a line of their own that needs review. */
  edited: Set<Element>;
  /** Those that a changed import or class header, or a removed member, may affect. */
  touched: Set<Element>;
  /** The text of the lines that need review, in both versions, with the comments that changed beside them. */
  text: string;
}

export function affectedCode(model: ChangeModel): AffectedCode {
  const code: AffectedCode = { edited: new Set(), touched: new Set(), text: '' };
  for (const [place, { added, deleted }] of model.change.files.entries()) {
    const { before, after } = model.files[place]!;
    const reviewed = [...added, ...deleted].filter(({ category }) => needsReview(category));
    if (reviewed.length === 0) continue;
    for (const index of new Set(reviewed.map(({ element }) => element))) {
      const listed = model.elements[index];
      if (listed?.after) code.edited.add(listed.after);
      // A library that reads a member's annotations may do so for any use of its class.
      if (listed?.after?.owner && listed.change.aspects.includes('annotations')) code.touched.add(listed.after.owner);
      const touched = !listed
        ? reimported(before, after)
        : listed.after
          ? listed.after.members
          : replacing(model, listed.before!);
      for (const element of touched) code.touched.add(element);
    }
    code.text += textOf(before, deleted) + textOf(after, added);
  }
  return code;
}

/** The elements that use a name which is imported differently. */
function reimported(before: SourceFile | null, after: SourceFile | null): Element[] {
  if (!before || !after) return [];
  const [old, current] = [before, after].map(({ imports }) => new Set(imports.map(({ name }) => name)));
  const differing = [...before.imports, ...after.imports].filter(({ name }) => old!.has(name) !== current!.has(name));
  const names = new Set(differing.map(({ simple }) => simple));
  if (names.has('*') || before.packageName !== after.packageName) return after.elements;
  return after.elements.filter(({ tokens }) => tokens.some((token) => names.has(token)));
}

/** What now runs in place of a removed member: an overload, or its class without it. */
function replacing({ context }: ChangeModel, removed: Element): readonly Element[] {
  const owner = removed.owner && context.other(removed.owner);
  if (!owner) return [];
  const namesakes = membersNamed(owner, removed.name);
  const needsNoCaller =
    visibilityOf(removed) !== 'private' || removed.kind === 'field' || removed.header.annotations.length > 0;
  return needsNoCaller ? [owner, ...namesakes] : namesakes;
}

function textOf(file: SourceFile | null, changed: readonly ChangedLine[]): string {
  const lines = file?.source.toString('latin1').split('\n') ?? [];
  const telling = changed.filter(({ category, tokens }) => needsReview(category) || tokens === 0);
  return telling.map(({ line }) => `${lines[line - 1] ?? ''}\n`).join('');
}
