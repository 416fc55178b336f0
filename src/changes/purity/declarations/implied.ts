import { bodyOf } from '../../../java/body.ts';
import { visibilityOf, withMembers } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { keepsDispatch } from '../bindings/dispatch.ts';
import { keepsBindings } from '../bindings/rebinding.ts';
import type { Context } from '../context.ts';
import { isIdle } from '../normal-form/statements.ts';
import { constantKey } from '../normal-form/symbols.ts';
import type { Verdicts } from '../verdicts.ts';

/** Whether a member that only one version has just spells out what the other version means too. */
export function isImplied(context: Context, member: Element, verdicts: Verdicts): boolean {
  if (!member.owner || !context.other(member.owner)) return false;
  if (context.boilerplate.has(member)) return true;
  if (context.accessors.has(member)) {
    return keepsDispatch(context, null, member) && keepsBindings(context, null, member) === true;
  }
  return member.kind === 'field' ? isNamedLiteral(context, member, verdicts) : isDefaultConstructor(context, member);
}

function isDefaultConstructor(context: Context, member: Element): boolean {
  const { header, owner } = member;
  if (header.form !== 'constructor' || header.annotations.length > 0 || owner!.header.annotations.length > 0)
    return false;
  const empty =
    header.variables.length + header.thrown.length === 0 && bodyOf(member).statements.slice(1).every(isIdle);
  const constructors = [owner!, context.other(owner!)!].flatMap(({ members }) =>
    members.filter((each) => each.header.form === 'constructor'),
  );
  return (
    empty &&
    constructors.length === 1 &&
    owner!.header.form === 'class' &&
    visibilityOf(member) === visibilityOf(owner!)
  );
}

function isNamedLiteral(context: Context, field: Element, verdicts: Verdicts): boolean {
  if (!constantKey(field)) return false;
  const uses = withMembers(field.owner!).flatMap((element) => {
    if (element === field || !element.tokens.includes(field.name)) return [];
    const { statements } = bodyOf(element);
    return statements
      .filter(({ own }) => own.some((at) => element.tokens[at] === field.name))
      .map((statement) => ({ element, statement }));
  });
  if (uses.length === 0 || !uses.every((site) => verdicts.isProven(site))) return false;
  const [before, after] = context.matching.removed.includes(field) ? [field, null] : [null, field];
  return keepsBindings(context, before, after) === true;
}
