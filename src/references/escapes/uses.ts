import { fileKind } from '../../builds/file-kinds.ts';
import { memoised } from '../../collections.ts';
import { MAPPERS } from '../../conventions/libraries.ts';
import { bind } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { visibilityOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { isExpression, type Node, nodeAt } from '../../java/tree.ts';
import { typeOf } from '../../java/typing.ts';
import { holdersOf } from '../names.ts';
import type { Destinations } from './destinations.ts';

/** Reading the files is most of a trace's cost, and what so many use is all but sure to reach a library. */
const MOST_FILES = 80;

/** The elements that hold the target's name, or null if too many do. A test counts only if `traced` is one, or it maps objects. */
export function usersOf(program: Program, target: Element, traced: Element): Element[] | null {
  const files =
    visibilityOf(target) === 'private' ? [target.file] : program.sources.mentioning(target.name, MOST_FILES);
  const counts = (file: SourceFile): boolean => !isTest(file) || isTest(traced.file) || mapsObjects(file);
  return files?.filter(counts).flatMap((file) => holdersOf(file, target.name)) ?? null;
}

/** Goes on from each place where the user may mean one of the members, which share a name. */
export function followUses(to: Destinations, user: Element, members: readonly Element[]): void {
  const { name, kind } = members[0]!;
  const { tokens } = user;
  for (let at = tokens.indexOf(name); at >= 0 && user.kind !== 'class'; at = tokens.indexOf(name, at + 1)) {
    // Making the user's tree is the dear part, and the tokens rule most places out.
    const mayCall = tokens[at + 1] === '(' || tokens[at - 1] === '::' || tokens[at - 1] === '>';
    if (at === (user.variable ?? user.header).token || (kind === 'method' ? !mayCall : tokens[at + 1] === '('))
      continue;
    if (kind !== 'method' && bodyOf(user).localAt[at]) continue;
    const node = nodeAt(user, at);
    const isCall = node.kind === 'call' || node.kind === 'methodReference';
    if (!isExpression(node) || isCall !== (kind === 'method')) continue;
    const binding = bind(to.program, user, at);
    const meant = binding.kind === 'members' && binding.members.some((each) => members.includes(each));
    if (meant || (binding.kind === 'unknown' && !hasForeignReceiver(to.program, user, node))) to.expression(user, node);
  }
}

const isTest = memoised(({ path }: SourceFile) => fileKind(path) === 'test');
const mapsObjects = memoised(({ imports }: SourceFile) => imports.some(({ name }) => MAPPERS.test(name)));

function hasForeignReceiver(program: Program, user: Element, node: Node): boolean {
  const type = 'receiver' in node && node.receiver ? typeOf(program, user, node.receiver) : null;
  return type !== null && !type.element;
}
