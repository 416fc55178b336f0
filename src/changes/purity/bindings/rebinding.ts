import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is, membersNamed, titleOf, visibilityOf } from '../../../java/elements.ts';
import { namesMethod } from '../../../java/invocations.ts';
import { qualifierDot, qualifierWord } from '../../../java/names.ts';
import { scopesAt } from '../../../java/scopes.ts';
import type { Element, SourceFile } from '../../../java/source-file.ts';
import { isName, readable, sameTokens } from '../../../java/tokens.ts';
import { nodeAt, receiverOf } from '../../../java/tree.ts';
import { isVirtual, withSubclasses } from '../../../references/hierarchy.ts';
import { holdersOf } from '../../../references/names.ts';
import { holdsWord } from '../../../references/word-filter.ts';
import { quoted } from '../../../words.ts';
import { declarationText } from '../comparison/variable-types.ts';
import type { Context, Version } from '../context.ts';
import { isNeverNull } from '../evaluation/nullness.ts';
import { nestedSuppliers, plainFrame } from '../normal-form/frames.ts';
import type { Frame } from '../normal-form/normal-form.ts';
import { boundAt } from '../normal-form/symbols.ts';
import { textOf } from '../normal-form/terms.ts';
import type { Doubt } from '../verdicts.ts';
import { changesObject } from './inner-classes.ts';
import { usesOfMember } from './uses.ts';

/**
 * Checks the code that a change to an element left as it was: each use of the old or the new name must still mean what
 * it did. For an extracted or inlined method, one side is null.
 */
export function keepsBindings(context: Context, before: Element | null, after: Element | null): boolean | Doubt {
  const versions = [before, after].filter((element) => element !== null);
  const names = [...new Set(versions.map(({ name }) => name))];
  const family = familyOf(context, before, after);
  if (!family) return false;
  if (before && after && (changesObject(context, before, after) || mayLoseNullCheck(context, before, after)))
    return false;
  const own = context.identity(versions[0]!);
  const hasRival = family.some((owner) =>
    context.after
      .hierarchy(owner)
      .known.some((ancestor) =>
        names.some((name) =>
          membersNamed(ancestor, name).some(
            (each) => each.kind === versions[0]!.kind && context.identity(each) !== own,
          ),
        ),
      ),
  );
  const reordered = after !== null && context.orders.has(after);
  // With no rival, a use that was left behind would not compile, unless the scopes around it supply the name.
  const anywhere = versions[0]!.kind === 'class' || hasRival || reordered;
  const files = new Set(family.map(({ file }) => file).concat(after?.file ?? []));
  for (const name of versions.every((each) => visibilityOf(each) === 'private') ? [] : names) {
    const mentioning = context.after.sources.mentioning(name);
    if (!mentioning) return false;
    for (const file of mentioning)
      if (anywhere || family.some((owner) => holdsWord(file.source, owner.name))) files.add(file);
  }
  for (const file of files) {
    const doubt = findRebinding(context, file, names, reordered);
    if (doubt) return doubt;
  }
  return true;
}

/** Using an instance member of null throws, and using a static one does not. */
function mayLoseNullCheck({ after: program }: Context, before: Element, after: Element): boolean {
  if (after.kind === 'class' || is(before, 'static') === is(after, 'static')) return false;
  const mayBeOnNull = (element: Element, at: number): boolean => {
    if (qualifierDot(element.tokens, at) < 0) return false;
    const receiver = receiverOf(nodeAt(element, at));
    if (receiver && isNeverNull(program, element, receiver)) return false;
    const binding = bind(program, element, at);
    return binding.kind !== 'members' || binding.members.includes(after);
  };
  const users = usesOfMember(program, after);
  return !users || users.some(({ element, places }) => places.some((at) => mayBeOnNull(element, at)));
}

/** The classes, in the new version, that have or had the element as a member. */
function familyOf(context: Context, before: Element | null, after: Element | null): Element[] | null {
  const owners = [before?.owner && context.other(before.owner), after?.owner].filter((owner) => !!owner);
  if ([before, after].every((each) => !each || visibilityOf(each) === 'private')) return owners;
  const families = owners.map((owner) => withSubclasses(context.after, owner));
  return families.includes(null) ? null : (families.flat() as Element[]);
}

/** The first wanted name that is written as before, in a file of the new version, and no longer means the same. */
export function findRebinding(
  context: Context,
  file: SourceFile,
  sought: readonly string[] | ((name: string) => boolean),
  reordered = false,
): (Doubt & { name: string }) | null {
  const wanted = typeof sought === 'function' ? sought : (name: string) => sought.includes(name);
  const users =
    typeof sought === 'function'
      ? file.elements.filter(({ tokens }) => tokens.some(sought))
      : [...new Set(sought.flatMap((name) => holdersOf(file, name)))].sort((a, b) => a.index - b.index);
  const isInOneVersion = (member: Element): boolean => !context.other(member) || !!context.pairOf(member)?.moved;
  for (const after of users) {
    const before = context.other(after);
    if (!before || after.chunk.declaration.broken) continue;
    const [old, current] = [plainFrame(context, 'before', before), plainFrame(context, 'after', after)];
    old.sameSuppliers = before.file === file || nestedSuppliers(before.file, file);
    current.sameSuppliers = old.sameSuppliers;
    for (const { 0: from, 1: to } of unchangedTokens(context, before, after, wanted)) {
      const name = after.tokens[to]!;
      const declares = to === (after.variable ?? after.header).token;
      if (!isName(name) || declares || bodyOf(before).localAt[from] || bodyOf(after).localAt[to]) continue;
      const [was, now] = [boundAt(old, from), boundAt(current, to)];
      const unsure = now.members.length === 0 && now.key === name && namesMethod(after.tokens, to);
      if (now.members.some((member) => context.orders.has(member))) {
        return {
          name,
          kind: 'arguments',
          difference: `the call to ${useIn(after, name)} still passes its arguments as before`,
        };
      }
      if (reordered && unsure) return { name, kind: 'arguments', difference: '' };
      if (was.key === now.key || isSameVirtualCall(old, from, current, to)) continue;
      const certain = [was, now].every(({ key, members }) => members.length === 1 || /^T:[^?]/.test(key));
      // Where one declaration went as the other came, it was replaced on purpose, or the matching mistook them.
      const replaced = [was, now].every(({ members }) => members.some(isInOneVersion));
      return {
        name,
        kind: 'binding',
        difference:
          certain && !replaced ? `${useIn(after, name)} is written as before but now means something else` : '',
      };
    }
  }
  return null;
}

/** Whether the name is bound to another declaration of the same method. The object's class decides which one runs. */
function isSameVirtualCall(old: Frame, from: number, current: Frame, to: number): boolean {
  const { context, program, element } = current;
  const [was, now] = [bind(old.program, old.element, from), bind(program, element, to)].map((binding) =>
    binding.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null,
  );
  if (!was || !now || !isVirtual(was) || !isVirtual(now) || qualifierWord(element.tokens, to) === 'super') return false;
  const kept = context.other(was);
  const inherits = (heir: Element, ancestor: Element): boolean =>
    program.hierarchy(heir.owner!).known.includes(ancestor.owner!);
  if (kept?.signature !== was.signature || !(inherits(kept, now) || inherits(now, kept))) return false;
  // A simple name in an inner class may have passed to another object.
  const isOnOneObject = qualifierDot(element.tokens, to) >= 0 || [...scopesAt(program, element, to)].length === 1;
  const typesOf = (version: Version, method: Element): string => {
    const frame = { ...plainFrame(context, version, method), resolve: 'free' as const };
    const { type, typeParameters, variables } = method.header;
    const texts = [type, ...typeParameters].map((range) => textOf(frame, range));
    return [...texts, ...variables.map((each) => declarationText(frame, each))].join();
  };
  const types = typesOf('before', was);
  const isReached = [was, now].every((each) => visibilityOf(each) !== 'package');
  // A class's type variable stands for another type in each class.
  return isOnOneObject && isReached && !types.includes('T:_class') && types === typesOf('after', now);
}

function useIn(element: Element, name: string): string {
  return `${quoted(readable(name))} in ${quoted(titleOf(element))}`;
}

/** The old and new places of the wanted tokens in code that is written as before. */
function unchangedTokens(
  context: Context,
  before: Element,
  after: Element,
  wanted: (name: string) => boolean,
): [number, number][] {
  const pair = context.pairOf(after);
  const { tokens } = after;
  const places: [number, number][] = [];
  // A member that moved is compared name by name in its own proof.
  if (pair && !context.inSamePlace(pair)) return places;
  if (sameTokens(before.tokens, tokens))
    for (let at = 0; at < tokens.length; at++) if (wanted(tokens[at]!)) places.push([at, at]);
  pair?.statements.forEach(({ text, own }, old) => {
    if (old.text === text)
      for (let i = 0; i < own.length; i++) if (wanted(tokens[own[i]!]!)) places.push([old.own[i]!, own[i]!]);
  });
  return places;
}
