import { membersNamed } from '../elements.ts';
import { type Element, readSourceFile } from '../source-file.ts';
import { skipName, spell } from '../tokens.ts';
import table from './jdk-classes.json' with { type: 'json' };

/** Declarations by qualified name, from `scripts/JdkClasses.java`. One without braces lists no members. */
const DECLARATIONS = new Map<string, string>(Object.entries(table));
const PATH = '<jdk>';

const classes = new Map<string, Element>();
let qualifiedNames: Map<string, string> | undefined;

export function isListed(name: string): boolean {
  return DECLARATIONS.has(name);
}

/** A class of the JDK, read as if it were source. Its members are public unless they say `protected`. */
export function jdkClass(name: string): Element | null {
  if (!isListed(name)) return null;
  if (!classes.has(name)) {
    const text = DECLARATIONS.get(name)!;
    const source = `package ${name.slice(0, name.lastIndexOf('.'))};${text}${text.endsWith('}') ? '' : '{}'}`;
    classes.set(name, readSourceFile(PATH, Buffer.from(source)).classes[0]!);
  }
  return classes.get(name)!;
}

export function isFromJdk({ file }: Element): boolean {
  return file.path === PATH;
}

export function listsMembers(name: string): boolean {
  return isListed(name) && DECLARATIONS.get(name)!.endsWith('}');
}

/** The class that is named at a token of one of these declarations, which leave out the packages of each other. */
export function jdkNameAt({ tokens }: Element, start: number): string {
  const name = spell(tokens, { start, end: skipName(tokens, start) });
  qualifiedNames ??= new Map([...DECLARATIONS.keys()].map((each) => [each.slice(each.search(/[A-Z]/)), each]));
  return qualifiedNames.get(name) ?? name;
}

/** False only where the class and its supertypes, `Object` aside, are known to have no member of that name. */
export function mayHaveMember(type: string, name: string, kind?: Element['kind']): boolean {
  if (type === 'java.lang.Object') return false;
  if (!listsMembers(type) || isListed(`${type}.${name}`)) return true;
  const declaration = jdkClass(type)!;
  const { extended, implemented } = declaration.header;
  return (
    membersNamed(declaration, name).some((member) => !kind || member.kind === kind) ||
    [...extended, ...implemented].some(({ start }) => mayHaveMember(jdkNameAt(declaration, start), name, kind))
  );
}
