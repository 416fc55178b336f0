import type { XmlElement } from '../xml.ts';

/** The elements at a path below a node. */
export function children(node: XmlElement, ...path: string[]): XmlElement[] {
  let nodes = [node];
  for (const name of path) {
    const next: XmlElement[] = [];
    for (const parent of nodes) for (const child of parent.children) if (child.name === name) next.push(child);
    nodes = next;
  }
  return nodes;
}

export function text(node: XmlElement, ...path: string[]): string | undefined {
  let found: XmlElement | undefined = node;
  for (const name of path) found = found?.children.find((child) => child.name === name);
  return found?.text;
}

export function descendants(node: XmlElement): XmlElement[] {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

/** The plugins that a project or profile uses or manages. */
export function pluginsIn(part: XmlElement): XmlElement[] {
  return [
    ...children(part, 'build', 'plugins', 'plugin'),
    ...children(part, 'build', 'pluginManagement', 'plugins', 'plugin'),
  ];
}
