// Constructors that nobody wrote, which change without a line of their own in the diff.
import type { ChangeModel } from '../../changes/model.ts';
import { generatedMembers } from '../../java/binder/generated.ts';
import { is, lineOf, parameterNames, parametersOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { spell } from '../../java/tokens.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { placeName } from '../phrases.ts';
import { isPersistent } from './database.ts';
import { code, isAnnotated, shortList } from './public-names.ts';
import { declarationsNear } from './texts.ts';
import type { ClassChange, ContractChange } from './types.ts';

/** Components or Lombok's fields of one type change places, so that the old calls still compile. */
export function swappedArguments(model: ChangeModel, { before, after }: ClassChange): ContractChange[] {
  if (!before || !after) return [];
  return constructorsIn(generatedMembers(after)).flatMap((current): ContractChange | [] => {
    const old = constructorsIn(generatedMembers(before)).find(({ signature }) => signature === current.signature);
    if (!old || parameterNames(old) === parameterNames(current)) return [];
    const [had, has] = [old, current].map((each) => parametersOf(each).map(({ name }) => name));
    const at = has!.findIndex((name, at) => name !== had![at] && had!.includes(name) && has!.includes(had![at]!));
    if (at < 0) return [];
    const from = had!.indexOf(has![at]!);
    const earlier = new Set(creationsOf(model.before, before, had!.length).map(({ path, values }) => path + values));
    const related = creationsOf(model.after, after, has!.length)
      .filter(({ path, values }) => earlier.has(path + values) && values[at] !== values[from])
      // The change may be the fix for callers that had the new order all along.
      .filter(({ values }) => !values[at]!.toLowerCase().includes(has![at]!.toLowerCase()))
      .map(({ path, line }) => ({ path, line }));
    if (related.length === 0) return [];
    const places = [...new Set(related.map(placeName))];
    return {
      key: `swapped:${has![at]}`,
      element: after.members.find(({ variable }) => variable?.name === has![at]) ?? after,
      message: `The constructor of ${code(after.name)} now takes ${code(has![at]!)} in the place of ${code(had![at]!)}, but ${shortList(places)} still ${places.length > 1 ? 'pass' : 'passes'} the old order.`,
      nextStep: 'Reorder the arguments too: their types are the same, so the compiler does not notice.',
      related,
    };
  });
}

/** An entity's first constructor with parameters takes away the default one. */
export function lostConstructor(_: ChangeModel, { before, after }: ClassChange): ContractChange[] {
  if (!before || !after || !isPersistent(after) || !isAnnotated(after, 'Entity') || is(after, 'abstract')) return [];
  if (!needsNoArguments(before) || needsNoArguments(after)) return [];
  return [
    {
      key: 'default-constructor',
      element: constructorsIn(after.members)[0] ?? after,
      message: `The entity ${code(after.name)} no longer has a constructor without parameters.`,
      nextStep: 'Add one, or JPA cannot load its rows. It may be protected.',
    },
  ];
}

function needsNoArguments(declared: Element): boolean {
  const all = constructorsIn([...declared.members, ...generatedMembers(declared)]);
  return all.length === 0 || all.some((each) => parametersOf(each).length === 0);
}

function constructorsIn(members: readonly Element[]): Element[] {
  return members.filter(({ header }) => header.form === 'constructor');
}

function creationsOf(program: Program, declared: Element, arity: number) {
  const isOverloaded = constructorsIn(declared.members).some((each) => parametersOf(each).length === arity);
  return (isOverloaded ? [] : declarationsNear(program, declared.name))
    .filter(({ kind, tokens }) => kind !== 'class' && tokens.includes(declared.name))
    .flatMap((element) =>
      descendants(treeOf(element), 'new')
        .filter((node) => node.arguments.length === arity && program.typeAt(element, node.type).element === declared)
        .map((node) => ({
          path: element.file.path,
          line: lineOf(element, node.start),
          values: node.arguments.map((each) => spell(element.tokens, each)),
        })),
    );
}
