import { bodyOf } from '../java/body.ts';
import { isBroken, lineOf } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import type { Chunk } from '../java/splitter.ts';
import type { Statement } from '../java/statements.ts';
import { Tactic } from './categories.ts';
import type { StageResults } from './lines.ts';
import { align } from './matching/align.ts';
import { spellOut } from './matching/differences.ts';
import { headSite } from './matching/sites.ts';
import type { Site } from './matching/types.ts';
import type { Place } from './types.ts';

/** What is known of each token of a chunk. */
export interface Marks {
  tactics(at: number): number;
  counterpart(at: number): Place | null;
}

export function uniform(tactics: number, counterpart: Place | null = null): Marks {
  return { tactics: () => tactics, counterpart: () => counterpart };
}

export function marksOf(stages: StageResults, file: SourceFile, chunk: Chunk, elements: Element[]): Marks {
  const { context, counterparts, tactics } = stages;
  const element = elements[0];
  if (!element) return uniform(looseTactics(stages, file, chunk));
  const partner = context.other(element);
  if (chunk === element.close) {
    const header = tactics.of(headSite(element));
    const place = partner?.close
      ? { path: partner.file.path, line: partner.close.line + partner.close.declaration.lines[0]! }
      : null;
    return uniform(
      isBroken(element) ? Tactic.Edit : header === Tactic.Move || !partner ? header : Tactic.Cosmetic,
      place,
    );
  }
  const isFresh = (each: Element): boolean =>
    !context.other(each) && !counterparts.reaches(each) && !stages.proofs.verdicts.speaksOf(each);
  if (elements.every(isFresh)) return uniform(0);
  const { statements } = bodyOf(element);
  const owners = new Array<number>(element.tokens.length);
  for (let index = 0; index < statements.length; index++) {
    const { own, braces } = statements[index]!;
    for (let i = 0; i < own.length; i++) owners[own[i]!] = index;
    for (let i = 0; i < braces.length; i++) owners[braces[i]!] = index;
  }
  const known = new Array<number | undefined>(statements.length);
  const twins = new Array<Twin | null | undefined>(statements.length);

  function tacticsOf(statement: Statement): number {
    if (elements.length === 1) return tactics.of({ element: element!, statement });
    const each = elements.map((declarator) => tactics.of({ element: declarator, statement }));
    // Of `int a, b;`, one field may be new and the other not.
    const mixed = each.includes(0) && each.some(Boolean);
    return each.reduce((all, one) => all | one, mixed ? Tactic.Edit : 0);
  }

  return {
    tactics(at) {
      const index = owners[at]!;
      known[index] ??= tacticsOf(statements[index]!);
      return known[index];
    },
    counterpart(at) {
      const index = owners[at]!;
      if (twins[index] === undefined) twins[index] = twinOf(stages, { element, statement: statements[index]! });
      const twin = twins[index];
      return twin && { path: twin.element.file.path, line: lineOf(twin.element, twin.tokenFor(at)) };
    },
  };
}

interface Twin {
  element: Element;
  /** A token's counterpart, or else the counterpart of the token before it. */
  tokenFor(at: number): number;
}

function twinOf({ counterparts, proofs }: StageResults, site: Site): Twin | null {
  const twin = counterparts.of(site) ?? proofs.verdicts.twinOf(site);
  if (!twin) return null;
  const { element, statement } = site;
  const { own, braces, start } = twin.statement;
  const oneLine = lineOf(twin.element, start) === lineOf(twin.element, own.at(-1) ?? start);
  const aligned = oneLine ? [] : align(spellOut(element, statement.own), spellOut(twin.element, own));
  let next = 0;
  return {
    element: twin.element,
    // Tokens are asked for in their order.
    tokenFor(at) {
      const brace = statement.braces.indexOf(at);
      if (brace >= 0) return braces[brace] ?? start;
      while (next < aligned.length && statement.own[aligned[next]![0]]! <= at) next++;
      return next > 0 ? own[aligned[next - 1]![1]]! : start;
    },
  };
}

/** Imports, the package line, and whatever declares nothing. */
function looseTactics({ context, proofs }: StageResults, file: SourceFile, chunk: Chunk): number {
  const { role, broken, tokens } = chunk.declaration;
  const other = context.otherFile(file);
  if (proofs.verdicts.idleLines.has(chunk)) return Tactic.Refactoring;
  const code = broken || file.broken || role === 'close' || (role === 'package' && tokens[0] === '@');
  if (code) return other ? Tactic.Edit : 0;
  if (proofs.rebinding.has(chunk)) return Tactic.Edit;
  if (role === 'import')
    return tokens.some((token) => context.changedNames.has(token)) ? Tactic.Propagation : Tactic.Cosmetic;
  if (role !== 'package' || other?.packageName === file.packageName) return Tactic.Cosmetic;
  if (file.members.length === 0) return other ? Tactic.Refactoring : Tactic.Cosmetic;
  const heads = file.members.filter((member) => context.other(member)).map(headSite);
  if (heads.length === 0)
    return file.members.every((each) => proofs.verdicts.isUntouched(each)) ? Tactic.Refactoring : 0;
  return heads.every((head) => proofs.verdicts.isProven(head)) ? Tactic.Refactoring : Tactic.Refactoring | Tactic.Edit;
}
