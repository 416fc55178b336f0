import { bodyOf } from '../java/body.ts';
import type { Element } from '../java/source-file.ts';
import { spell } from '../java/tokens.ts';
import { descendants, treeOf } from '../java/tree.ts';

/** Whether a field that a class has lost may now be in a superclass from another library. May throw `Pending`. */
export function mayHaveMovedUp(name: string, before: Element, after: Element): boolean {
  return usesField(after, name) || isHandedUp(name, before, after);
}

/** A class that still uses a field which it no longer declares must inherit it. */
function usesField(type: Element, name: string): boolean {
  return type.members.some(
    (member) =>
      member.kind === 'method' &&
      member.tokens.some((token, at, tokens) => {
        if (token !== name || tokens[at + 1] === '(') return false;
        return tokens[at - 1] === '.' ? tokens[at - 2] === 'this' : !bodyOf(member).localAt[at];
      }),
  );
}

/** Whether the value that a constructor kept in the field now goes to `super` instead. */
function isHandedUp(name: string, before: Element, after: Element): boolean {
  const [old, now] = [superArguments(before), superArguments(after)];
  return constructorsOf(before).some((each) =>
    descendants(treeOf(each), 'assignment').some(({ target, value }) => {
      const text = spell(each.tokens, value);
      return 'name' in target && target.name === name && now.includes(text) && !old.includes(text);
    }),
  );
}

function superArguments(type: Element): string[] {
  return constructorsOf(type).flatMap((each) =>
    descendants(treeOf(each), 'constructorCall')
      .filter(({ name }) => name === 'super')
      .flatMap((call) => call.arguments.map((argument) => spell(each.tokens, argument))),
  );
}

function constructorsOf({ members }: Element): Element[] {
  return members.filter(({ header }) => header.form === 'constructor');
}
