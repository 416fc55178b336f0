import {
  FUNCTION_METHODS,
  FUNCTION_TYPE,
  PUBLISHING_METHODS,
  REFLECTING_METHOD,
  SERIALISING_METHODS,
  type Treatment,
  treatmentBy,
} from '../../conventions/libraries.ts';
import { bind } from '../../java/binding.ts';
import { takes } from '../../java/elements.ts';
import type { Program, TypeName } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import type { Expression, NodeOf } from '../../java/tree.ts';
import { typeOf, writtenType } from '../../java/typing.ts';

export type Invocation = NodeOf<'call' | 'new' | 'constructorCall' | 'methodReference' | 'constant'>;

/** Where a call leads. */
export type Callee =
  /** Methods, or the field behind a generated accessor. */
  | { kind: 'members'; members: Element[] }
  /** Generated code of a class in the repository, such as a record's constructor or a builder. */
  | { kind: 'generated'; owner: Element }
  /** `library` is empty where not even that is known. */
  | { kind: 'library'; library: string; treatment: Treatment };

const LOMBOK_LOGGER = 'log';
/** Enough of the JDK's containers to trust a chain of calls whose types are not known. */
const CONTAINER_METHOD =
  /^(add|addAll|put|putAll|set|offer|push|append|contains|equals|remove|filter|map|flatMap|forEach|collect|sorted|peek|orElse\w*|ifPresent|reduce|then\w*|doOn\w+|switchIfEmpty|defaultIfEmpty|body)$/;

export function calleeOf(program: Program, element: Element, call: Invocation): Callee {
  if (call.kind === 'new')
    return constructorOf(program, writtenType(program, element, call.type), call.arguments.length);
  if (call.kind === 'constant' || call.kind === 'constructorCall') {
    const { owner } = element;
    const extended = call.name === 'super' ? owner?.header.extended[0] : null;
    const type = extended ? program.typeAt(owner!, extended) : { name: '', element: owner };
    return constructorOf(program, type, call.arguments.length);
  }
  if (call.kind === 'methodReference' && call.name === 'new') {
    const written = call.type ?? call.receiver!;
    return constructorOf(program, program.typeAt(element, written), null);
  }
  const binding = bind(program, element, call.token);
  if (binding.kind === 'members' && binding.members.length > 0 && !binding.open)
    return { kind: 'members', members: binding.members };
  if (binding.kind === 'foreign') return inLibrary(binding.owner, call.name);
  if (call.receiver && call.receiver.kind !== 'this' && call.receiver.kind !== 'super') {
    if (binding.kind === 'members' && binding.members.length > 0) return { kind: 'members', members: binding.members };
    return onReceiver(program, element, call.receiver, call.name);
  }
  if (binding.kind === 'members' && binding.members.length > 0) return { kind: 'members', members: binding.members };
  const suppliers = binding.kind === 'unknown' ? binding.within.split(',').filter(Boolean) : [];
  return inLibrary(suppliers.find((each) => treatmentBy(each) === 'reads') ?? suppliers[0] ?? '', call.name);
}

function constructorOf(program: Program, type: TypeName, arity: number | null): Callee {
  if (!type.element) return inLibrary(type.name, '');
  const members = program
    .hierarchy(type.element)
    .known[0]!.members.filter((each) => each.header.form === 'constructor' && (arity === null || takes(each, arity)));
  return members.length > 0 ? { kind: 'members', members } : { kind: 'generated', owner: type.element };
}

/** Goes back along a chain of calls to the first receiver whose type is known. */
function onReceiver(program: Program, element: Element, start: Expression, name: string): Callee {
  for (
    let receiver: Expression | null = start;
    receiver;
    receiver = 'receiver' in receiver ? receiver.receiver : null
  ) {
    const binding = 'token' in receiver && receiver.kind !== 'new' ? bind(program, element, receiver.token) : null;
    const type: TypeName | null =
      (binding?.kind === 'type' ? binding.type : typeOf(program, element, receiver)) ??
      (binding?.kind === 'foreign' ? { name: binding.owner, element: null } : null);
    if (!type) {
      if (receiver.kind === 'name' && receiver.name === LOMBOK_LOGGER) return inLibrary('org.slf4j.Logger', name);
      // The chain starts at a method that a library's superclass or a static import supplies.
      if (receiver.kind === 'call' && !receiver.receiver) {
        const first = calleeOf(program, element, receiver);
        if (first.kind === 'library' && first.treatment === 'reads') return first;
      }
      continue;
    }
    if (type.element) {
      const { foreign } = program.hierarchy(type.element);
      const reader = foreign.find((each) => treatmentBy(each) === 'reads');
      if (reader || (receiver === start && foreign.length > 0)) return inLibrary(reader ?? foreign[0]!, name);
      const builds = receiver === start || binding?.kind === 'type';
      return builds ? { kind: 'generated', owner: type.element } : inLibrary('', name);
    }
    // What comes out of a container may be any library's object.
    const trusted = receiver === start || treatmentBy(type.name) !== 'blind' || CONTAINER_METHOD.test(name);
    return inLibrary(trusted ? type.name : '', name);
  }
  return inLibrary('', name);
}

function inLibrary(library: string, method: string): Callee {
  const runsAnything = PUBLISHING_METHODS.has(method) || (FUNCTION_METHODS.has(method) && FUNCTION_TYPE.test(library));
  return {
    kind: 'library',
    library,
    treatment:
      runsAnything || SERIALISING_METHODS.has(method) || REFLECTING_METHOD.test(method)
        ? 'reads'
        : treatmentBy(library),
  };
}
