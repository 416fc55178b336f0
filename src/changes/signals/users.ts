import { fileKind } from '../../builds/file-kinds.ts';
import { memoised } from '../../collections.ts';
import type { FileVersion } from '../../git/types.ts';
import { settle } from '../../java/pending.ts';
import type { Element } from '../../java/source-file.ts';
import { sumOf } from '../../totals.ts';
import type { ChangeModel } from '../model.ts';
import type { MemberSignals, Users } from './types.ts';

/** Each takes a pass over the tree. */
const MOST_SOUGHT = 20;

const isTest = memoised(({ path }: FileVersion) => fileKind(path) === 'test');

/** Fills in the members' users from the tree's word filters, without binding a name. */
export async function countUsers({ tree, files }: ChangeModel, members: ReadonlyMap<Element, MemberSignals>) {
  const changed = new Set(files.map(({ after }) => after?.path));
  function count(holders: FileVersion[]): Users {
    const tests = holders.filter(isTest);
    return [holders.length - tests.length, tests.length, sumOf(tests, ({ path }) => changed.has(path))];
  }
  for (const [{ owner, name, file }, signals] of [...members].slice(0, MOST_SOUGHT)) {
    if (!owner) continue;
    const ofClass = (await settle(() => tree.java.search(owner.name))).filter(({ path }) => path !== file.path);
    const ofName = new Set(tree.java.search(name));
    signals.classUsers = count(ofClass);
    signals.users = count(ofClass.filter((each) => ofName.has(each)));
  }
}
