import { Parser } from 'saxen';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** Its own text, trimmed. */
  text: string;
  /** Where it starts in the document, if details were asked for. */
  offset: number;
}

const MAX_NESTING = 100;
const NO_ATTRIBUTES = {};

/**
 * The root element, or null if the text is malformed. Attributes and offsets are read only with `details`.
 * fast-xml-parser takes five times as long over a large project's POMs.
 */
export function parseXml(xml: string, details = false): XmlElement | null {
  const open: XmlElement[] = [{ name: '', attributes: NO_ATTRIBUTES, children: [], text: '', offset: 0 }];
  const parser = new Parser();
  // Comments keep their length, so that the next tag of a name is the next one in the text.
  const plain = details ? xml.replace(/<!--[\s\S]*?(-->|$)/g, (comment) => ' '.repeat(comment.length)) : '';
  let offset = -1;
  let deepest = 0;
  parser.on('openTag', (name, attributes) => {
    if (details) offset = plain.indexOf(`<${name}`, offset + 1);
    const element = { name, attributes: (details && attributes()) || NO_ATTRIBUTES, children: [], text: '', offset };
    open.at(-1)!.children.push(element);
    deepest = Math.max(deepest, open.push(element));
  });
  parser.on('text', (value, decode) => {
    open.at(-1)!.text += decode(value);
  });
  parser.on('cdata', (value) => {
    open.at(-1)!.text += value;
  });
  parser.on('closeTag', () => {
    const element = open.pop()!;
    element.text = element.text.trim();
  });
  parser.on('error', () => {});
  return parser.parse(xml) || deepest > MAX_NESTING ? null : (open[0]!.children[0] ?? null);
}
