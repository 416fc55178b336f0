// Calls through a type from outside the project, as a driver's come through `ResultSet`. The graph has no link for them.
import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import type { Node } from '../graph/nodes.ts';

/** Supertypes through which nothing is called. */
export const MARKERS: ReadonlySet<string> = words('Serializable Cloneable RandomAccess Object');
/** Past this many callers, the answer is that it may. */
const MOST_CALLERS = 2000;

/** The types from outside the project through which a method may be called. */
export function foreignTypesOf(graph: Graph, { owner, summary }: Node): string[] {
  if (!owner || summary.form !== 'method' || summary.isStatic) return [];
  if (summary.visibility !== 'public' && !summary.annotations.includes('Override')) return [];
  return graph.classes.foreignSupertypesOf(owner).filter((name) => !MARKERS.has(name));
}

/** Whether the JDK or a framework may call the method, or one that leads to it. */
export function mayRunThroughForeignType(graph: Graph, method: Node): boolean {
  const seen = new Set([method]);
  for (const node of seen) {
    if (seen.size > MOST_CALLERS || foreignTypesOf(graph, node).length > 0) return true;
    for (const user of graph.usersOf(node)) seen.add(user);
    for (const overridden of graph.classes.overriddenBy(node)) seen.add(overridden);
  }
  return false;
}
