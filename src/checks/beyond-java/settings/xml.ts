import { parseXml, type XmlElement } from '../../../builds/xml.ts';
import { addSetting, lineFinder, type Settings } from './types.ts';

const NAMING = /^(id|name|key|artifactId|[\w-]+-name|android:name)$/;

/** An element is told from its siblings by its `id`, `name` or the like: `plugins.plugin[surefire].version`. */
export function xmlSettings(text: string): Settings | null {
  const root = parseXml(text, true);
  if (!root) return null;
  const lineAt = lineFinder(text);
  const settings: Settings = new Map();
  const visit = (element: XmlElement, outer: string): void => {
    const attributes = Object.entries(element.attributes).filter(([name]) => !/^(xmlns|xsi:)/.test(name));
    const naming = attributes.find(([name]) => NAMING.test(name));
    const child =
      element === root || naming ? undefined : element.children.find(({ name }) => name !== 'key' && NAMING.test(name));
    const name = naming?.[1] ?? child?.text;
    const key = element === root ? '' : `${outer}${element.name}${name ? `[${name}]` : ''}`;
    const prefix = key && `${key}.`;
    const line = lineAt(element.offset);
    for (const each of attributes) if (each !== naming) addSetting(settings, prefix + each[0], each[1], line);
    const children = element.children.filter((each) => each !== child);
    if (element.text || (key && children.length + attributes.length - (naming ? 1 : 0) === 0)) {
      addSetting(settings, key, element.text.replace(/\s+/g, ' '), line);
    }
    for (const each of children) visit(each, prefix);
  };
  visit(root, '');
  return settings;
}
