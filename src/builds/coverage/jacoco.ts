import { Parser } from 'saxen';
import { UserError } from '../../errors.ts';

/** What one report says of one source file. */
export interface SourceCoverage {
  /** The report's file, for messages. */
  report: string;
  /** The names of the report and of the groups around the file. In an aggregate, they name its module. */
  groups: string[];
  /** With its package's folders: `org/acme/Pool.java`. */
  name: string;
  /** For each line that has bytecode, whether any of it ran. */
  lines: Map<number, boolean>;
  /** With their first lines. `owner` is as in bytecode, without the package: `Pool$Entry`. */
  methods: { owner: string; name: string; line: number }[];
}

const ADVICE = "Name JaCoCo's XML report, such as target/site/jacoco/jacoco.xml.";

/** The Java files of a JaCoCo XML report. It is read as a stream of tags: no DTD or entity is ever loaded. */
export function parseJacoco(xml: string, report: string): SourceCoverage[] {
  const sources: SourceCoverage[] = [];
  const open: { tag: string; name: string }[] = [];
  let ofPackage = new Map<string, SourceCoverage>();
  let source: SourceCoverage | null = null;
  let sawRoot = false;

  function refuse(cause: string): never {
    throw new UserError('invalid-coverage', `${report} ${cause}.`, ADVICE);
  }
  function sourceNamed(file: string): SourceCoverage {
    const folder = open.findLast(({ tag }) => tag === 'package')?.name;
    const groups = open.filter(({ tag }) => tag === 'report' || tag === 'group').map(({ name }) => name);
    const name = folder ? `${folder}/${file}` : file;
    if (!ofPackage.has(file)) {
      ofPackage.set(file, { report, groups, name, lines: new Map(), methods: [] });
      sources.push(ofPackage.get(file)!);
    }
    return ofPackage.get(file)!;
  }
  function whole(value: string | undefined, attribute: string): number {
    return /^\d+$/.test(value ?? '') ? Number(value) : refuse(`has a \`${attribute}\` that is no whole number`);
  }

  if (!/\S/.test(xml)) refuse('is empty');
  const parser = new Parser();
  parser.on('openTag', (tag, read, decode) => {
    if (!sawRoot && tag !== 'report') refuse('is not a JaCoCo report');
    sawRoot = true;
    const attributes = (tag !== 'counter' && read()) || {};
    const name = decode(attributes.name ?? '');
    if (tag === 'package') ofPackage = new Map();
    else if (tag === 'sourcefile') source = sourceNamed(name);
    else if (tag === 'class') source = sourceNamed(decode(attributes.sourcefilename ?? ''));
    else if (tag === 'line') source?.lines.set(whole(attributes.nr, 'nr'), whole(attributes.ci ?? '0', 'ci') > 0);
    else if (tag === 'method' && attributes.line !== undefined)
      source?.methods.push({
        owner: open.at(-1)!.name.replace(/.*\//, ''),
        name,
        line: whole(attributes.line, 'line'),
      });
    open.push({ tag, name });
  });
  parser.on('closeTag', () => open.pop());
  parser.on('error', () => {});
  if (parser.parse(xml) || !sawRoot || open.length > 0) refuse('is not whole, well-formed XML');
  const java = sources.filter(({ name }) => name.endsWith('.java'));
  if (!java.some(({ lines }) => lines.size > 0))
    refuse('gives no lines of Java, as when classes are compiled without debug information');
  return java;
}
