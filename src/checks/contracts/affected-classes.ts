import { fileKind } from '../../builds/file-kinds.ts';
import type { ChangeModel } from '../../changes/model.ts';
import type { Change } from '../../changes/types.ts';
import { declaredType, is } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { usersOf } from '../../references/users.ts';
import { productionFiles } from '../production-files.ts';
import type { ClassChange } from './types.ts';

/** Each takes a search of the tree. */
const MOST_CONSTANTS = 20;

/** The production classes whose contracts may differ, changed or not. May throw `Pending`. */
export function affectedClasses(model: ChangeModel, change: Change): ClassChange[] {
  const production = new Set(productionFiles({ model, change }).flatMap(({ before, after }) => [before, after]));
  const reshaped = reshapedClasses(model).filter(({ before, after }) => production.has((after ?? before)!.file));
  const constants = editedConstants(model).filter(({ file }) => production.has(file));
  const readers = [...annotatedThrough(model, constants)].filter(
    (each) => !reshaped.some(({ after }) => after === each),
  );
  return [...reshaped, ...readers.map((after) => ({ before: model.context.other(after), after }))];
}

/** The classes in which more than bodies and comments changed. */
function reshapedClasses({ elements, files, context }: ChangeModel): ClassChange[] {
  const found = new Map<unknown, ClassChange>();
  for (const { before, after, change } of elements) {
    const isInside = change.aspects.every((aspect) => ['body', 'comment', 'documentation'].includes(aspect));
    // A record's components are no aspect of a header.
    if (before && after && isInside && change.kind === 'method') continue;
    for (const element of [before, after]) {
      const declared = element?.kind === 'class' ? element : element?.owner;
      if (!declared || (element === declared && isInside && before && after && before.header.form !== 'record'))
        continue;
      const pair =
        element === before
          ? { before: declared, after: context.other(declared) }
          : { before: context.other(declared), after: declared };
      found.set(pair.after ?? pair.before, pair);
    }
  }
  // Members that only change places are not listed as changed.
  for (const after of files.flatMap((each) => each.after?.classes ?? [])) {
    const before = context.other(after);
    if (before && fieldOrder(before) !== fieldOrder(after)) found.set(after, { before, after });
  }
  return [...found.values()];
}

function fieldOrder({ members }: Element): string {
  return members.flatMap(({ kind, name }) => (kind === 'field' ? name : [])).join();
}

function editedConstants({ elements }: ChangeModel): Element[] {
  const textOf = ({ tokens, variable }: Element): string => spell(tokens, variable?.initialiser ?? null);
  return elements.flatMap(({ before, after }) =>
    before && after && isTextConstant(after) && textOf(before) !== textOf(after) ? after : [],
  );
}

function isTextConstant(element: Element): boolean {
  return (
    element.kind === 'field' &&
    is(element, 'static') &&
    is(element, 'final') &&
    declaredType(element).join() === 'String'
  );
}

/** The classes with an annotation that uses one of the constants, or a constant that is made of them. */
function annotatedThrough({ after }: ChangeModel, edited: Element[]): Set<Element> {
  const constants = new Set(edited.slice(0, MOST_CONSTANTS));
  const classes = new Set<Element>();
  for (const constant of constants) {
    for (const { user, token } of usersOf(after, constant) ?? []) {
      const declared = user.kind === 'class' ? user : user.owner;
      if (!declared || fileKind(user.file.path) !== 'production') continue;
      if (token < user.header.end) classes.add(declared);
      else if (isTextConstant(user) && constants.size < MOST_CONSTANTS) constants.add(user);
    }
  }
  return classes;
}
