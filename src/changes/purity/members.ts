import { bodyOf } from '../../java/body.ts';
import { hasBody, parameterNames } from '../../java/elements.ts';
import type { Statement } from '../../java/statements.ts';
import { isWellNested, parses } from '../../java/syntax.ts';
import { headSite } from '../matching/sites.ts';
import type { ElementPair, Extraction } from '../matching/types.ts';
import { compareBodies } from './bodies.ts';
import type { Context } from './context.ts';
import { usesAccessors } from './declarations/encapsulation.ts';
import { compareHeaders } from './declarations/headers.ts';
import { framesFor } from './normal-form/frames.ts';
import type { Frame } from './normal-form/normal-form.ts';
import { readsAlike } from './normal-form/terms.ts';
import type { Proof } from './verdicts.ts';

/** Proves which statements of a pair behave as before. May throw `Pending`, and has no effects. */
export function provePair(context: Context, pair: ElementPair, extractions: readonly Extraction[]): Proof {
  const proof = compareMembers(context, pair, extractions);
  let oldTexts: Set<string> | undefined;
  const written = [pair.after, ...extractions.map(({ helper }) => helper)];
  // Parsing costs more than all the rest, and a statement that is written as before has no new syntax error.
  const valid =
    written.every(isWellNested) &&
    proof.kept.every(({ site: { element, statement }, twin }) => {
      if (element === pair.before || twin?.statement.text === statement.text) return true;
      oldTexts ??= new Set(bodyOf(pair.before).statements.map(withoutModifiers));
      return oldTexts.has(withoutModifiers(statement)) || parses(element, statement);
    });
  return valid ? proof : { kept: [], failed: [...proof.failed, ...proof.kept.map(({ site }) => ({ site }))] };
}

/** Neither `final` nor a marker annotation can hide a syntax error. */
function withoutModifiers({ text }: Statement): string {
  return text.replace(/\bfinal |@ \w+ (?![(.])/g, '');
}

function compareMembers(context: Context, pair: ElementPair, extractions: readonly Extraction[]): Proof {
  const frames = framesFor(context, pair, extractions);
  const header = compareHeaders(pair, frames.before, frames.after);
  const heads = [headSite(pair.before), headSite(pair.after)] as const;
  const proof: Proof = { kept: [], failed: [] };
  if (header !== true) proof.failed.push({ site: heads[0] }, { site: heads[1], ...(header && { doubt: header }) });
  else if (pair.before.kind !== 'field')
    proof.kept.push({ site: heads[0], twin: heads[1] }, { site: heads[1], twin: heads[0] });
  if (pair.before.kind === 'class') return proof;
  if (hasBody(pair.before) !== hasBody(pair.after)) {
    // An abstract method is what pushing down leaves, or pulling up fills. The body is proven where it went.
    const concrete = hasBody(pair.before) ? pair.before : pair.after;
    const travelled = context.matching.pairs.some(
      (other) => other.moved && other !== pair && [other.before, other.after].includes(concrete),
    );
    return travelled ? proof : { kept: [], failed: heads.map((site) => ({ site })) };
  }

  if (extractions.length === 0 && hasSameBody(frames.before, frames.after)) keepBody(pair, proof);
  else {
    const { kept, failed } = compareBodies(frames, pair, extractions);
    proof.kept = proof.kept.concat(kept);
    proof.failed = proof.failed.concat(failed);
  }
  if (proof.failed.length === 0) return proof;
  const failed = new Set<Statement>(proof.failed.map(({ site }) => site.statement));
  // Both versions of an unchanged member share their statements, and then fail together anyway.
  proof.kept = proof.kept.filter(({ site }) => !failed.has(site.statement));
  return proof;
}

/** Whether a method's body is written as before, with the same parameters and no name that may now mean another thing. */
function hasSameBody(old: Frame, current: Frame): boolean {
  const { element: before, context } = old;
  const { tokens, header } = current.element;
  if (
    !hasBody(before) ||
    usesAccessors(context.accessors, current.element) ||
    parameterNames(before) !== parameterNames(current.element)
  )
    return false;
  return (
    before.tokens.length - before.header.end === tokens.length - header.end &&
    readsAlike(old, current, header.end, tokens.length) &&
    bodyOf(before).statements.length === bodyOf(current.element).statements.length
  );
}

function keepBody({ before, after }: ElementPair, { kept }: Proof): void {
  const olds = bodyOf(before).statements;
  const news = bodyOf(after).statements;
  for (let i = 1; i < olds.length; i++) {
    const old = { element: before, statement: olds[i]! };
    const current = { element: after, statement: news[i]! };
    kept.push({ site: old, twin: current }, { site: current, twin: old });
  }
}
