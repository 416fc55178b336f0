import { headOf } from '../../java/body.ts';
import type { Element } from '../../java/source-file.ts';
import { type Node, type NodeKind, type NodeOf, nodeOf, walk } from '../../java/tree.ts';
import type { Site } from './types.ts';

// Every commit of a history passes through the matching and the detectors, and most need no syntax tree. So callers
// first look for a word that the structure must hold, and only then ask for nodes.

export function headSite(element: Element): Site {
  return { element, statement: headOf(element) };
}

/** A statement's own nodes, without those of the statements in it; with `kinds`, only those. May throw `Pending`. */
export function nodesIn(site: Site): Node[];
export function nodesIn<Kind extends NodeKind>(site: Site, ...kinds: Kind[]): NodeOf<Kind>[];
export function nodesIn({ element, statement }: Site, ...kinds: NodeKind[]): Node[] {
  const found: Node[] = [];
  walk(nodeOf(element, statement), (node) => {
    if (node.statement !== statement) return false;
    if (kinds.length === 0 || kinds.includes(node.kind)) found.push(node);
    return true;
  });
  return found;
}
