import { bodyOf } from '../java/body.ts';
import { lineOf, withMembers } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { readable } from '../java/tokens.ts';
import type { StageResults } from './lines.ts';
import { headSite } from './matching/sites.ts';
import type { Extraction, Site } from './matching/types.ts';
import type { Detection } from './refactorings/types.ts';
import type { Place, Refactoring } from './types.ts';

/** A detection as it is reported: pure if everything that makes it up is proven. */
export function toRefactoring(
  stages: StageResults,
  { type, oldName, newName, before, after, extent }: Detection,
): Refactoring {
  const sites = [before, after].filter((site) => site !== null);
  const pure =
    typeof extent === 'object'
      ? isPureExtraction(stages, extent)
      : sites.every((site) => (extent === 'statement' ? isProven(stages, site) : isPureElement(stages, site.element)));
  return {
    type,
    pure,
    oldName: oldName && readable(oldName),
    newName: newName && readable(newName),
    before: before && placeOf(before),
    after: after && placeOf(after),
  };
}

function placeOf({ element, statement }: Site): Place {
  return { path: element.file.path, line: lineOf(element, statement.parent ? statement.start : element.header.token) };
}

function isProven({ context, proofs: { verdicts } }: StageResults, site: Site): boolean {
  const unchanged = !context.pairOf(site.element) && context.other(site.element) !== null;
  return unchanged ? !verdicts.hasFailed(site) : verdicts.isProven(site);
}

function isPureElement(stages: StageResults, outer: Element): boolean {
  const { chunks } = outer.file;
  if (
    outer.kind === 'class' &&
    stages.proofs.rebinding.size > 0 &&
    chunks.some((chunk) => stages.proofs.rebinding.has(chunk))
  )
    return false;
  return withMembers(outer).every(
    (element) =>
      stages.proofs.verdicts.isUntouched(element) ||
      bodyOf(element).statements.every((statement) => isProven(stages, { element, statement })),
  );
}

/** The helper must equal what the host had, with nothing of the host's left out between its first and last statement. */
function isPureExtraction(stages: StageResults, { direction, helper, host, statements }: Extraction): boolean {
  const { verdicts, absorbed } = stages.proofs;
  if (!verdicts.isProven(headSite(helper))) return false;
  const element = direction === 'extract' ? host.before : host.after;
  // A call of an encapsulated field's accessor is proven as the access that it is, so no host absorbs it.
  if (stages.context.accessors.has(helper))
    return [...statements.values()].every((statement) => verdicts.isProven({ element, statement }));
  if (!absorbed.get(host)?.has(helper)) return false;
  const own = bodyOf(element).statements;
  const twins = bodyOf(helper).statements.map((statement) => verdicts.twinOf({ element: helper, statement }));
  const covered = [
    ...statements.values(),
    ...twins.flatMap((twin) => (twin?.element === element ? twin.statement : [])),
  ].filter(({ parent }) => parent);
  const [start, end] = [Math.min(...covered.map((each) => each.start)), Math.max(...covered.map((each) => each.start))];
  return own.every(
    (statement) =>
      !statement.parent ||
      statement.start < start ||
      statement.start > end ||
      verdicts.isProven({ element, statement }),
  );
}
