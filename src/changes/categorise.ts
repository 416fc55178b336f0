import { sourceSetOf } from '../builds/source-sets.ts';
import type { FileDiff } from '../git/types.ts';
import { settle } from '../java/pending.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import type { Surroundings } from '../references/surroundings.ts';
import { categoryOf, needsReview, type Side } from './categories.ts';
import { Counterparts } from './counterparts.ts';
import { listElements } from './elements.ts';
import { judgeExposure } from './exposure/exposure.ts';
import { findHiddenEdits } from './hidden-edits/hidden-edits.ts';
import { changedLines, type Drafts, draftLines, isEdited, type StageResults, settledTactics } from './lines.ts';
import { match } from './matching/match.ts';
import { partOf } from './matching-part.ts';
import type { ChangeModel } from './model.ts';
import { Context, VERSIONS, type Version } from './purity/context.ts';
import { prove } from './purity/prove.ts';
import { toRefactoring } from './refactoring-purity.ts';
import { detect } from './refactorings/detect.ts';
import { blameSilentEdits } from './silent-edits.ts';
import { Tactics } from './tactics.ts';
import type { Change, ChangedLine, FileChange, FileKind, Gap } from './types.ts';

/** A changed file with both its versions read. With a gap, or outside Java, it has neither. */
export interface Input {
  diff: FileDiff;
  kind: FileKind;
  before: SourceFile | null;
  after: SourceFile | null;
  gap: Gap['reason'] | null;
}

/** Whose lines can be discounted. Tests and generated code feed no score, so the index only matches them. */
export type Scope = 'all' | 'production';

const SIDES: Record<Version, Side> = { before: 'Delete', after: 'Add' };

/** The analysis in its stages: match, detect, prove, then give each changed line its category. */
export async function categorise(
  inputs: readonly Input[],
  surroundings: Surroundings,
  scope: Scope,
): Promise<Omit<ChangeModel, 'diff' | 'tree'>> {
  const pairs = inputs.filter(({ before, after }) => before || after).map(({ before, after }) => ({ before, after }));
  const matching = await settle(() => match(pairs));
  const context = await settle(() => new Context(matching, surroundings));
  const inScope = inputs.filter(({ kind }) => scope === 'all' || kind === 'production');
  const judgedFiles = new Set(inScope.flatMap(({ before, after }) => [before, after]));
  const judged = inScope.length === inputs.length ? matching : partOf(matching, judgedFiles);
  const detections = await settle(() => detect(judged));
  const proofs = await prove(context, judged);
  await judgeExposure(context, judged, proofs.verdicts);
  const counterparts = new Counterparts(matching);
  const stages: StageResults = {
    context,
    proofs,
    counterparts,
    tactics: new Tactics(context, proofs.verdicts, counterparts, detections),
  };

  const drafts = new Map<SourceFile, Drafts>();
  for (const input of inputs) {
    for (const version of VERSIONS) {
      const file = input[version];
      const known = judgedFiles.has(file) ? stages : null;
      if (file) drafts.set(file, draftLines(known, file, changedLines(input.diff.hunks!, version)));
    }
  }
  const silent = blameSilentEdits(stages, judged, drafts);

  const listed = listElements(matching, ...editedAndTouched(drafts));
  const indexes = new Map<Element | null, number>();
  for (let at = listed.length - 1; at >= 0; at--) indexes.set(listed[at]!.before, at).set(listed[at]!.after, at);
  indexes.delete(null);
  const files = inputs.map((input) => fileChange(input, drafts, indexes));
  const hiddenEdits = await settle(() => findHiddenEdits(stages, judged));
  const gaps = [
    ...inputs.flatMap(gapsOf),
    ...[...surroundings.missing].map((path): Gap => ({ path, reason: 'missing' })),
  ];
  const change: Change = {
    pure: !silent && proofs.rebinding.size === 0 && inputs.every((input, i) => isPure(input, files[i]!)),
    files,
    elements: listed.map(({ change }) => change),
    refactorings: detections.map((detection) => toRefactoring(stages, detection)),
    hiddenEdits,
    gaps,
  };
  const { before, after } = context;
  const { verdicts } = proofs;
  return {
    change,
    files: inputs,
    elements: listed,
    before,
    after,
    matching,
    counterparts,
    verdicts,
    context,
    surroundings,
  };
}

function editedAndTouched(drafts: ReadonlyMap<SourceFile, Drafts>): [Set<Element>, Set<Element>] {
  const [edited, touched] = [new Set<Element>(), new Set<Element>()];
  for (const { all } of drafts.values()) {
    for (const draft of all) {
      const edits = isEdited(draft);
      for (let element = draft.element; element && !(edits ? edited : touched).has(element); element = element.owner) {
        if (edits) edited.add(element);
        touched.add(element);
      }
    }
  }
  return [edited, touched];
}

function fileChange(
  input: Input,
  drafts: ReadonlyMap<SourceFile, Drafts>,
  indexes: ReadonlyMap<Element | null, number>,
): FileChange {
  function indexOf(element: Element | null): number {
    return indexes.get(element) ?? (element ? indexOf(element.owner) : -1);
  }

  function linesOf(version: Version): ChangedLine[] {
    const file = input[version];
    const side = SIDES[version];
    if (!file) {
      const lines = input.gap ? changedLines(input.diff.hunks ?? [], version) : [];
      return lines.map((line) => ({
        line,
        category: side,
        counterpart: null,
        traits: 0,
        tokens: 0,
        depth: 0,
        element: -1,
      }));
    }
    return drafts.get(file)!.all.map((draft) => {
      const { line, counterpart, traits, tokens, depth } = draft;
      const category = categoryOf(side, settledTactics(draft));
      return { line, category, counterpart, traits, tokens, depth, element: indexOf(draft.element) };
    });
  }

  const { before, after, hunks } = input.diff;
  return {
    before,
    after,
    hunks,
    kind: input.kind,
    added: linesOf('after'),
    deleted: linesOf('before'),
    linesBefore: input.before?.lineCount ?? 0,
    linesAfter: input.after?.lineCount ?? 0,
  };
}

function gapsOf({ diff, gap, before, after }: Input): Gap[] {
  const { path } = (diff.after ?? diff.before)!;
  if (gap) return [{ path, reason: gap }];
  const file = after ?? before;
  const broken =
    file &&
    !path.endsWith('module-info.java') &&
    (file.broken || file.chunks.some(({ declaration }) => declaration.broken));
  return broken ? [{ path, reason: 'syntax' }] : [];
}

function isPure({ diff, before, after, gap }: Input, { kind, added, deleted }: FileChange): boolean {
  if (!before && !after) return !gap && (kind === 'documentation' || (diff.hunks !== null && changesModeOnly(diff)));
  if (before && after && sourceSetOf(before) !== sourceSetOf(after)) return false;
  return ![added, deleted].some((lines) => lines.some(({ category }) => needsReview(category)));
}

export function changesModeOnly({ before, after }: FileDiff): boolean {
  return before?.blob === after?.blob && before?.path === after?.path;
}
