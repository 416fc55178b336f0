import { Parser } from 'saxen';

/** An element with children has a list of them under each name. Any other is its text. */
export type XmlNode = string | { [name: string]: XmlNode[] };

/** The `project` element, or undefined if the text is no POM. fast-xml-parser takes five times as long. */
export function parsePom(xml: string): unknown {
  const open: { children: Record<string, XmlNode[]> | null; text: string }[] = [{ children: null, text: '' }];
  const parser = new Parser();
  parser.on('openTag', () => open.push({ children: null, text: '' }));
  parser.on('text', (value, decode) => {
    open.at(-1)!.text += decode(value);
  });
  parser.on('cdata', (value) => {
    open.at(-1)!.text += value;
  });
  parser.on('closeTag', (name) => {
    const element = open.pop()!;
    const parent = open.at(-1)!;
    parent.children ??= Object.create(null);
    parent.children![name] ??= [];
    parent.children![name]!.push(element.children ?? element.text.trim());
  });
  parser.on('error', () => {});
  return parser.parse(xml) ? undefined : open[0]!.children?.project?.[0];
}

export function children(node: unknown, ...path: string[]): unknown[] {
  let nodes = [node];
  for (const name of path) {
    if (nodes.length === 1) nodes = named(nodes[0], name);
    else nodes = nodes.flatMap((parent) => named(parent, name));
  }
  return nodes;
}

function named(node: unknown, name: string): XmlNode[] {
  return (typeof node === 'object' && (node as Record<string, XmlNode[]>)[name]) || [];
}

export function text(node: unknown, ...path: string[]): string | undefined {
  let found = node;
  for (let at = 0; at < path.length; at++) found = named(found, path[at]!)[0];
  return typeof found === 'string' ? found : undefined;
}
