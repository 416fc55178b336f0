import type { Config } from '../config/schema.ts';
import { hasBody, keyOf, lineOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { readable } from '../java/tokens.ts';
import type { Graph } from '../references/graph/graph.ts';
import type { Node } from '../references/graph/nodes.ts';
import type { KeptFile } from '../references/kept-file.ts';
import { mayRunThroughForeignType } from '../references/tests/foreign-calls.ts';
import type { Relation } from '../references/tests/links.ts';
import { type RankedTest, TestRanking } from '../references/tests/ranking.ts';
import { BoundedResolver } from '../references/tests/resolver.ts';
import { binaryNameOf } from '../references/tests/test-classes.ts';
import { testPaths } from '../references/tests/test-paths.ts';
import { baseName } from '../words.ts';
import { affectedCode } from './affected-code.ts';
import type { ChangeModel } from './model.ts';
import type { Change, Gap, Place } from './types.ts';

/** One element on the way from a test to the change. */
export interface TestStep extends Place {
  /** Such as `Pool.borrow`. */
  name: string;
  /** How it leads to the next step. Null for the last, which is part of the change. */
  relation: Relation | null;
  /** False where that was found by names alone. */
  resolved: boolean;
}

export interface SelectedTest {
  /** The qualified class, with a `$` before a nested one. */
  name: string;
  /** Its file. */
  path: string;
  /** From one of its tests or fixtures to the change. */
  via: TestStep[];
  /** It also runs the tests of classes nested in it. */
  nested: boolean;
}

export interface TestSelection {
  /** The likeliest to fail first. */
  tests: SelectedTest[];
  /** Changed production methods that no test reaches. Empty if a file that could hold a caller is missing. */
  unreached: (Place & { name: string })[];
  /** Changed files other than Java and documentation. Any test may depend on them. */
  notAnalysed: string[];
  gaps: Gap[];
}

export interface TestSelectionOptions {
  /** The model's change after the `ignore` and `tests` settings. */
  change?: Change;
  /** Those settings. */
  config?: Pick<Config, 'ignore' | 'tests'> | null;
  /** Without one, summaries last as long as the analyser. */
  store?: KeptFile;
  /**
   * Follow only the nearest uses, which is enough for the first few tests and for `unreached`. In a large project nearly
   * every test reaches every change somehow, and the walk to them all takes longer than a check may.
   */
  nearest?: boolean;
}

/** The strength of code that was not edited itself, but that the change may affect. */
const TOUCHED = 0.2;

/** The test classes that reach a change, and the changed methods that none reaches. */
export async function selectTests(model: ChangeModel, options: TestSelectionOptions = {}): Promise<TestSelection> {
  const { change = model.change, config, store, nearest } = options;
  if (change.pure) return { tests: [], unreached: [], notAnalysed: [], gaps: change.gaps };
  const unread = change.files.filter(({ kind }, at) => {
    const { before, after } = model.files[at]!;
    return !before && !after && kind !== 'documentation';
  });
  const unreadPaths = unread.map(({ before, after }) => (after ?? before)!.path);
  const graph = await model.surroundings.graph(store);
  const { edited, touched, text } = affectedCode(model);
  const nodeOf = ({ file, index }: Element): Node[] => graph.files.get(file.path)?.nodes.slice(index, index + 1) ?? [];
  const changed = new Map<Node, number>();
  for (const node of [...[...touched].flatMap(nodeOf), ...readersOf(graph, unreadPaths)]) changed.set(node, TOUCHED);
  for (const node of [...edited].flatMap(nodeOf)) changed.set(node, 1);

  const files = new Map(model.files.flatMap(({ after }) => (after ? [[after.path, after]] : [])));
  const resolver = new BoundedResolver(model.after, (path) => files.get(path) ?? model.surroundings.file(path));
  const ranking = new TestRanking(graph, testPaths(config), { resolver, nearest });
  const { tests, isReached } = await ranking.rank(changed, text);

  const production = new Set(change.files.filter(({ kind }) => kind === 'production').map(({ after }) => after?.path));
  const methods = [...edited].filter((each) => hasBody(each) && production.has(each.file.path));
  const mayRun = (node: Node): boolean => isReached(node) || mayRunThroughForeignType(graph, node);
  const unreached = graph.unread.size > 0 ? [] : methods.filter((each) => !nodeOf(each).some(mayRun));
  const gapPaths = new Set(change.gaps.map(({ path }) => path));
  return {
    tests: tests.map(describe),
    unreached: unreached.map((method) => ({
      name: keyOf(method).replace('#', '.'),
      path: method.file.path,
      line: lineOf(method, method.header.token),
    })),
    notAnalysed: unreadPaths.filter((path) => !gapPaths.has(path)),
    gaps: [
      ...change.gaps,
      ...[...graph.unread].flatMap(([path, reason]) => (gapPaths.has(path) ? [] : { path, reason })),
    ],
  };
}

/** All that a file which was not analysed declares, and the code that names it in a string. */
function readersOf(graph: Graph, paths: readonly string[]): Node[] {
  const names = new Set(paths.map(baseName));
  const declared = paths.flatMap((path) => graph.files.get(path)?.nodes ?? []);
  const all = names.size > 0 ? graph.nodes : [];
  const isNamed = (text: string): boolean => names.has(baseName(text));
  const mentions = ({ summary }: Node): boolean => summary.paths.some(isNamed) || summary.labels.some(isNamed);
  return [...declared, ...all.filter(mentions)];
}

function describe({ type, way, nested }: RankedTest): SelectedTest {
  const via: TestStep[] = [];
  for (let visit: typeof way | undefined = way; visit; visit = visit.next?.visit) {
    const { name, kind, owner, file, summary } = visit.node;
    via.push({
      name: readable(owner && kind !== 'class' ? `${owner.name}.${name}` : name),
      path: file.path,
      line: summary.line,
      relation: visit.next?.relation ?? null,
      resolved: visit.next?.resolved ?? true,
    });
  }
  return { name: readable(binaryNameOf(type)), path: type.file.path, via, nested };
}
