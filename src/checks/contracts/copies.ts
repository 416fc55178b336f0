import type { ChangeModel } from '../../changes/model.ts';
import { lineOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, treeOf } from '../../java/tree.ts';
import { typeOf } from '../../java/typing.ts';
import { placeName } from '../phrases.ts';
import type { Location } from '../types.ts';
import { propertiesOf } from './properties.ts';
import { code, compareNames } from './public-names.ts';
import { declarationsNear } from './texts.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

/** `BeanUtils.copyProperties` pairs properties by name, and skips in silence those that only one side has. */
export function copiedProperties(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { after } = change;
  const { renamed } = compareNames(model, change, accessible);
  if (!after || renamed.length === 0) return [];
  const copies = copiesOf(model.after, after);
  return renamed.flatMap(({ from, to }): ContractChange | [] => {
    const copy = copies.find(({ partner, copier }) => {
      const names = accessible(model.after, partner).map(({ name }) => name);
      const isCopiedByHand = copier.tokens.some((token) => token.toLowerCase().endsWith(`et${to.name.toLowerCase()}`));
      return names.includes(from.name) && !names.includes(to.name) && !isCopiedByHand;
    });
    if (!copy || (to.element.owner ?? to.element) !== after) return [];
    return {
      key: `copy:${from.name}`,
      element: to.element,
      message: `${code(`${after.name}.${from.name}`)} is renamed and ${code(`${copy.partner.name}.${from.name}`)} is not, so ${code('copyProperties')} at ${placeName(copy.place)} no longer copies it.`,
      nextStep: 'Rename both, or copy it by hand.',
      related: [copy.place],
    };
  });
}

function accessible(program: Program, declared: Element): PublicName[] {
  const properties = program.hierarchy(declared).known.flatMap(propertiesOf);
  return properties.filter(({ readable, writable }) => readable || writable);
}

function copiesOf(program: Program, declared: Element): { partner: Element; copier: Element; place: Location }[] {
  return declarationsNear(program, declared.name)
    .filter(({ kind, tokens }) => kind === 'method' && tokens.includes('copyProperties'))
    .flatMap((copier) =>
      descendants(treeOf(copier), 'call').flatMap((call) => {
        if (call.name !== 'copyProperties' || call.arguments.length !== 2) return [];
        const sides = call.arguments.map((each) => typeOf(program, copier, each)?.element);
        const partner = sides.includes(declared) && sides.find((each) => each !== declared);
        return partner ? { partner, copier, place: { path: copier.file.path, line: lineOf(copier, call.token) } } : [];
      }),
    );
}
