import { is, qualifiedName, visibilityOf, withMembers } from '../../../java/elements.ts';
import type { Local } from '../../../java/locals.ts';
import type { Element } from '../../../java/source-file.ts';
import { nodeAt } from '../../../java/tree.ts';
import { quoted } from '../../../words.ts';
import type { ElementPair } from '../../matching/types.ts';
import { declarationText, differsInTypeArguments, ignoresElementType } from '../comparison/variable-types.ts';
import { parameterLocals, typeVariables } from '../context.ts';
import type { Frame } from '../normal-form/normal-form.ts';
import { readsAlike, textOf } from '../normal-form/terms.ts';
import type { Doubt } from '../verdicts.ts';
import { isFixture, isTest } from './annotations.ts';
import { keepsField } from './fields.ts';
import { narrowing } from './narrowing.ts';
import { printsItsName, showsItsMethod } from './own-names.ts';

/** Modifiers that only restrict what compiles. `dispatch.ts` and `rebinding.ts` check what they do to other code. */
const RESTRICTIONS = /^(default|public|protected|private|final|static|abstract|sealed|non-sealed)$/;

const LOCKS = ['synchronized', 'volatile'];

/** Whether two versions of a header declare the same thing, names aside. A doubt is a refusal with its reason. */
export function compareHeaders(pair: ElementPair, old: Frame, current: Frame): boolean | Doubt {
  const { before, after } = pair;
  for (const modifier of LOCKS) {
    if (!before.header.modifiers.includes(modifier) || after.header.modifiers.includes(modifier)) continue;
    // A lock that moved into the body, or a field that became final, was changed on purpose.
    const replaced =
      after.tokens.some((token) => token === 'synchronized' || token === 'lock') ||
      (after.variable && is(after, 'final'));
    if (!replaced) return { kind: 'lock', difference: `it is no longer ${quoted(modifier)}` };
  }
  if (before.header.form !== after.header.form) return false;
  if (!hasSameHeader(old, current) && headerText(old) !== headerText(current) && !gainsTypeArguments(old, current))
    return narrowing(before, after) ?? false;
  if (before.kind === 'field') return keepsField(pair, current);
  return before.kind === 'class' ? keepsClass(pair) : keepsMethod(pair, old, current);
}

/** Spares most methods the normal form of their header. */
function hasSameHeader(old: Frame, current: Frame): boolean {
  const { kind, header, tokens } = current.element;
  if (kind !== 'method' || old.element.header.end !== header.end || tokens[header.end] === 'default') return false;
  return readsAlike(old, current, 0, header.end + 1);
}

function headerText(frame: Frame, withType = true): string {
  const { header, tokens, kind, variable } = frame.element;
  const text = (ranges: readonly { start: number; end: number }[]): string[] =>
    ranges.map((range) => textOf(frame, range));
  const parts = [
    ...text(header.annotations.filter((each) => !frame.context.boilerplate.has(each)))
      .filter(Boolean)
      .sort(),
    ...header.modifiers.filter((modifier) => !RESTRICTIONS.test(modifier)).sort(),
  ];
  if (kind === 'class') {
    const [superclass] = extendsObject(frame) ? header.extended : [];
    const end = permitsAt(frame.element);
    const rest = superclass
      ? [
          { start: header.token + 1, end: superclass.start - 1 },
          { start: superclass.end, end },
        ]
      : [{ start: header.token + 1, end }];
    return [...parts, text(rest).filter(Boolean).join(' ')].join('|');
  }
  parts.push(...text(header.typeParameters), withType ? textOf(frame, header.type) : '', String(variable?.dimensions));
  if (kind === 'field') return parts.join('|');
  const order = frame.context.orders.get(frame.element);
  const parameters = header.variables.map((each, i) => ({
    text: declarationText(frame, each),
    place: order?.[i] ?? i,
  }));
  const shared = parameters.filter(({ place }) => place >= 0).sort((a, b) => a.place - b.place);
  // What follows the parameters without being a body: an annotation's default, or brackets on an old-style result.
  const rest = tokens[header.end] !== 'default' ? '' : textOf(frame, { start: header.end, end: tokens.length });
  return [...parts, ...shared.map((each) => each.text), rest, tokens[header.end - 1] === ']'].join('|');
}

function extendsObject({ program, element }: Frame): boolean {
  const [superclass] = element.header.extended;
  const isWritten = superclass !== undefined && element.tokens[superclass.end - 1] === 'Object';
  return isWritten && program.typeAt(element, superclass).name === 'java.lang.Object';
}

function permitsAt({ tokens, header }: Element): number {
  const at = tokens.indexOf('permits', header.token + 1);
  return at < 0 ? header.end : at;
}

function gainsTypeArguments(old: Frame, current: Frame): boolean {
  const { variable } = old.element;
  if (!variable || headerText(old, false) !== headerText(current, false)) return false;
  const [a, b] = [old, current].map((frame) => textOf(frame, frame.element.header.type));
  const blind = ({ element: field }: Frame): boolean =>
    visibilityOf(field) === 'private' &&
    field.file.classes.every(({ members }) =>
      members.every(
        (member) =>
          member === field ||
          member.tokens.every((token, at) => token !== field.name || ignoresElementType(member, at)),
      ),
    );
  return differsInTypeArguments(old, variable, a!, b!) && blind(old) && blind(current);
}

function keepsClass({ before, after }: ElementPair): boolean {
  // A record prints its name, and a test runner finds classes by theirs.
  const shows = before.header.form === 'record' || /Test|IT$/.test(before.name) !== /Test|IT$/.test(after.name);
  const relocated = before.file.packageName !== after.file.packageName && withMembers(after).some(readsItsPackage);
  if (relocated || capturesTypeName(before, after)) return false;
  if (qualifiedName(before) !== qualifiedName(after) && printsItsName(after)) return false;
  const runs = is(before, 'abstract') === is(after, 'abstract') || !/Test/.test(after.name);
  return runs && (before.name === after.name || !shows);
}

/** A resource's relative name is looked up in the class's package. */
function readsItsPackage(member: Element): boolean {
  return member.tokens.some((token, at) => {
    if (!/^getResource(AsStream)?$/.test(token)) return token === 'getPackage' || token === 'getPackageName';
    const call = nodeAt(member, at);
    if (call.kind !== 'call') return call.kind === 'unparsed';
    const {
      receiver,
      arguments: [name],
    } = call;
    const onClass = receiver?.kind === 'classLiteral' || (receiver?.kind === 'call' && receiver.name === 'getClass');
    return onClass && !(name && member.tokens[name.start]!.startsWith('"/'));
  });
}

/** Whether a class's type variable was given a name that the class already used for something else. */
function capturesTypeName(before: Element, after: Element): boolean {
  const old = typeVariables(before);
  return typeVariables(after).some(
    (name, i) => name !== old[i] && withMembers(before).some(({ tokens }) => tokens.includes(name)),
  );
}

/** Whether a test runner that found the method still does. */
function isStillFound({ before, after }: ElementPair, strange: boolean): boolean {
  const reach = (method: Element): string => [visibilityOf(method) === 'private', is(method, 'static')].join();
  if ((isTest(after) || isFixture(after)) && reach(before) !== reach(after)) return false;
  if (strange && isFixture(after)) return false;
  const [was, now] = [before, after].map((each) => each.name.startsWith('test') && visibilityOf(each) === 'public');
  return was === now || after.header.annotations.some(({ name }) => name === 'Test');
}

function keepsMethod(pair: ElementPair, old: Frame, current: Frame): boolean | Doubt {
  const { before, after, moved } = pair;
  const statics = is(before, 'static') === is(after, 'static');
  if (is(before, 'synchronized') && (!statics || (moved && (is(before, 'static') || old.strange)))) {
    return { kind: 'lock', difference: 'it now locks another object' };
  }
  // Frameworks choose a constructor by its access, and name it nowhere.
  if (before.header.form !== 'method') return !moved && statics && visibilityOf(before) === visibilityOf(after);
  if (!isStillFound(pair, old.strange)) return false;
  if ((moved || before.name !== after.name) && showsItsMethod(current.program, after)) return false;
  return [old, current].every(({ context, element, slots }) => {
    const order = context.orders.get(element);
    const isSelf = (local: Local): boolean => (slots.get(local)?.place ?? 0) < 0;
    return (
      !order || parameterLocals(element).every((local, i) => order[i]! >= 0 || local.uses.length === 0 || isSelf(local))
    );
  });
}
