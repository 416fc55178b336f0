import type { Graph } from '../../references/graph/graph.ts';
import type { Node } from '../../references/graph/nodes.ts';
import type { KeptFile } from '../../references/kept-file.ts';
import { SourceCache } from '../../references/source-cache.ts';
import { foreignTypesOf, mayRunThroughForeignType } from '../../references/tests/foreign-calls.ts';
import { TestRanking } from '../../references/tests/ranking.ts';
import { TestClasses } from '../../references/tests/test-classes.ts';
import { testPaths } from '../../references/tests/test-paths.ts';
import { TreeIndex } from '../../references/tree-index.ts';
import type { ReleaseContext } from '../context.ts';
import type { RankedElement } from '../types.ts';

export interface MethodTests {
  /** The test classes that call it within a few steps or are named after its class. Its own module's come first. */
  near(method: RankedElement): Promise<Node[]>;
  /** Whether any test reaches it, by however long a way. Null is unknown. */
  isReached(method: RankedElement): boolean | null;
  /** A Java file that could not be read, and so may hold a test or a caller. */
  unread: string | undefined;
}

/** The result may be asked only about `methods`. */
export async function testsOf(
  context: ReleaseContext,
  commit: string,
  methods: RankedElement[],
  summaries?: KeptFile,
): Promise<MethodTests> {
  if (methods.length === 0) return { near: async () => [], isReached: () => null, unread: undefined };
  const { repository } = context.history;
  const tree = new TreeIndex(repository);
  await tree.moveTo(commit);
  const graph = await tree.graph(new SourceCache(repository), summaries);
  const ranking = new TestRanking(graph, testPaths(context.config));
  const classes = new TestClasses(graph, testPaths(context.config));
  const nodeOf = ({ path, startLine }: RankedElement): Node | undefined =>
    graph.files.get(path)?.nodes.find(({ kind, summary }) => kind === 'method' && summary.line >= startLine);
  const nodes = methods.flatMap((method) => nodeOf(method) ?? []);
  const { isReached } = await ranking.rank(new Map(nodes.map((node) => [node, 1])), '');
  const [unread] = graph.unread.keys();
  return {
    unread,
    async near(method) {
      const node = nodeOf(method);
      const isOwn = ({ file }: Node): number => Number(rootOf(file.path) === rootOf(method.path));
      if (!node) return [];
      const near = await ranking.near(node);
      return (near.length > 0 ? near : throughForeignType(graph, classes, node)).sort((a, b) => isOwn(b) - isOwn(a));
    },
    isReached(method) {
      const node = nodeOf(method);
      if (!node || node.summary.isAbstract) return null;
      return isReached(node) || (unread || mayRunThroughForeignType(graph, node) ? null : false);
    },
  };
}

/** The test classes that import one of its foreign types and name the method, those that do so most often first. */
function throughForeignType(graph: Graph, classes: TestClasses, method: Node): Node[] {
  const types = foreignTypesOf(graph, method);
  return [...classes.runnable]
    .filter(([{ file }]) => file.imports.some((name) => types.some((type) => name.endsWith(`.${type}`))))
    .map(([type, tests]) => ({ type, uses: tests.filter(({ summary }) => summary.names.includes(method.name)).length }))
    .filter(({ uses }) => uses > 0)
    .sort((a, b) => b.uses - a.uses)
    .map(({ type }) => type);
}

function rootOf(path: string): string {
  return path.slice(0, Math.max(0, path.search(/(^|\/)src\//)));
}
