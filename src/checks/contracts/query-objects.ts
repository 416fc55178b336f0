import type { ChangeModel } from '../../changes/model.ts';
import { parametersOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { propertiesOf } from './properties.ts';
import { becomes, code, compareNames, isAnnotated, isHandler, sentence } from './public-names.ts';
import { declarationsNear } from './texts.ts';
import type { ClassChange, ContractChange } from './types.ts';

/** These leave it to Spring to fill the object from the request's parameters. */
const LEAVES_BINDING = /^(Valid|Validated|ModelAttribute|ParameterObject)$/;

/** The properties of an object that a handler takes without `@RequestBody` are the names of request parameters. */
export function queryObjects(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { renamed } = compareNames(model, change, (_, declared) =>
    propertiesOf(declared).filter(({ writable }) => writable),
  );
  if (!renamed[0] || !isBound(model.after, change.after!) || !isBound(model.before, change.before!)) return [];
  return [
    {
      key: `query-object:${renamed[0].from.name}`,
      element: renamed[0].to.element,
      message: sentence(`in ${code(change.after!.name)}, ${becomes('request parameter', renamed)}`),
      nextStep: 'Check its clients: Spring ignores the old name in silence.',
    },
  ];
}

function isBound(program: Program, declared: Element): boolean {
  // A resolver of arguments may make the object from anything.
  const near = declarationsNear(program, declared.name);
  if (near.some(({ tokens }) => tokens.includes('HandlerMethodArgumentResolver'))) return false;
  return near.some(
    (method) =>
      isHandler(method) &&
      isAnnotated(method.owner ?? method, 'RestController') &&
      parametersOf(method).some(
        ({ type, annotations }) =>
          annotations.every(({ name }) => LEAVES_BINDING.test(name)) &&
          !!type &&
          program.typeAt(method, type).element === declared,
      ),
  );
}
