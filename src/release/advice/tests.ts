import type { Node } from '../../references/graph/nodes.ts';
import { SourceCache } from '../../references/source-cache.ts';
import { TestRanking } from '../../references/tests/ranking.ts';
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

const SUMMARIES = 'summaries';

/** Answers only for `methods`. */
export async function testsOf(context: ReleaseContext, commit: string, methods: RankedElement[]): Promise<MethodTests> {
  if (methods.length === 0) return { near: async () => [], isReached: () => null, unread: undefined };
  const { repository, derived } = context.history;
  const tree = new TreeIndex(repository);
  await tree.moveTo(commit);
  const store = { read: () => derived.read(SUMMARIES), write: (bytes: Buffer) => derived.write(SUMMARIES, bytes) };
  const graph = await tree.graph(new SourceCache(repository), store);
  const ranking = new TestRanking(graph, testPaths(context.config));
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
      return node ? (await ranking.near(node)).sort((a, b) => isOwn(b) - isOwn(a)) : [];
    },
    isReached(method) {
      const node = nodeOf(method);
      if (!node || node.summary.isAbstract) return null;
      return isReached(node) || (unread ? null : false);
    },
  };
}

function rootOf(path: string): string {
  return path.slice(0, Math.max(0, path.search(/(^|\/)src\//)));
}
