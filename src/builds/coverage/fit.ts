// A report names no commit, so whether it was made from one has to be told from its files and lines.
import { posix } from 'node:path';
import { groupBy } from '../../collections.ts';
import { UserError } from '../../errors.ts';
import { binaryName, endLine, hasBody, lineOf, startLine } from '../../java/elements.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { readable } from '../../java/tokens.ts';
import { sumOf } from '../../totals.ts';
import { baseName, count, number } from '../../words.ts';
import type { SourceCoverage } from './jacoco.ts';

/** For each line of a file that has bytecode, whether any of it ran. */
export type LineCoverage = ReadonlyMap<number, boolean>;

const ADVICE = 'Make the report from a clean build of this very commit.';

/** Reports laid over the Java files of one tree. It throws a `UserError` wherever they do not fit. */
export class Coverage {
  readonly #sources: Map<string, SourceCoverage[]>;
  readonly #paths: Map<string, string[]>;

  constructor(sources: readonly SourceCoverage[], javaPaths: readonly string[]) {
    this.#sources = groupBy(sources, ({ name }) => name);
    this.#paths = groupBy(javaPaths, baseName);
    for (const [report, own] of groupBy(sources, (source) => source.report)) this.#requireFiles(report, own);
  }

  /** A line ran if it did in any report. Null if none has the file, or it cannot be told from a namesake. */
  of(file: SourceFile): LineCoverage | null {
    const name = nameOf(file);
    const twins = this.#pathsOf(name).filter((path) => path !== file.path);
    const own = (this.#sources.get(name) ?? []).filter((source) => isNearest(source, file.path, twins));
    if (own.length === 0) return null;
    const lines = new Map<number, boolean>();
    for (const source of own) {
      const cause = misfit(source, file);
      if (cause) refuse(source.report, `in ${file.path}, ${cause}`);
      for (const [line, ran] of source.lines) lines.set(line, ran || (lines.get(line) ?? false));
    }
    return lines;
  }

  /** For a file of an older version. A report that still has one that is gone was made from that version. */
  requireGone(file: SourceFile): void {
    const name = nameOf(file);
    const [source] = this.#sources.get(name) ?? [];
    if (source && this.#pathsOf(name).length === 0) refuse(source.report, `it has ${name}, which this change removes`);
  }

  #pathsOf(name: string): string[] {
    const namesakes = this.#paths.get(baseName(name)) ?? [];
    return namesakes.filter((path) => `/${path}`.endsWith(`/${name}`));
  }

  /** A build also compiles sources that it generates, mostly in packages of their own, so some files may be absent. */
  #requireFiles(report: string, sources: SourceCoverage[]): void {
    // A file need not stand in its package's folder.
    const isPresent = ({ name }: SourceCoverage): boolean => this.#paths.has(baseName(name));
    const packages = [...groupBy(sources, ({ name }) => posix.dirname(name)).values()];
    const written = packages.filter((files) => files.some(isPresent)).flat();
    if (sumOf(written, isPresent) * 2 > written.length) return;
    const absent = sources.filter((source) => !isPresent(source));
    refuse(
      report,
      `${number(absent.length)} of its ${count(sources.length, 'file')}, such as ${absent[0]!.name}, are not here`,
    );
  }
}

function refuse(report: string, cause: string): never {
  throw new UserError('coverage-mismatch', `The coverage report ${report} does not fit this commit: ${cause}.`, ADVICE);
}

function nameOf({ packageName, path }: SourceFile): string {
  return posix.join(readable(packageName).replaceAll('.', '/'), baseName(path));
}

/** Modules can have classes of one name. Then the report's groups, or its own path, must name this file's folders. */
function isNearest({ report, groups }: SourceCoverage, path: string, twins: string[]): boolean {
  const folders = new Set(report.split(/[\\/]/));
  const shared = (each: string): number =>
    sumOf(each.split('/'), (folder) => 2 * Number(groups.includes(folder)) + Number(folders.has(folder)));
  return twins.every((twin) => shared(twin) < shared(path));
}

/** A clause on what shows that the report was made from another version of the file, or null. */
function misfit({ lines, methods }: SourceCoverage, file: SourceFile): string | null {
  const code = codeLines(file);
  const stray = [...lines.keys()].find((line) => !code.has(line));
  if (stray !== undefined) return `it counts line ${stray}, which holds no code`;
  const byOwner = groupBy(methods, ({ owner }) => owner);
  for (const type of file.classes) {
    const reported = byOwner.get(readable(binaryName(type)));
    if (!reported) continue;
    const names = new Set(reported.map(({ name }) => name));
    for (const method of type.members.filter((each) => each.header.form === 'method' && hasBody(each))) {
      const name = readable(method.name);
      // What Lombok generates stands on the line of its annotation, above the name.
      const [first, last] = [lineOf(method, method.header.token), endLine(method)];
      const other = reported.find(
        (each) => each.line > first && each.line < last && each.name !== name && isPlain(each.name),
      );
      if (other) return `it puts ${other.name} at line ${other.line}, which is in ${name}`;
      if (!names.has(name) && isCounted(method) && !hasLine(lines, startLine(method), last)) return `it lacks ${name}`;
    }
  }
  return null;
}

function codeLines({ chunks }: SourceFile): Set<number> {
  const code = chunks.filter(({ declaration: { role } }) => role !== 'import' && role !== 'package');
  return new Set(code.flatMap(({ line, declaration }) => Array.from(declaration.lines, (offset) => line + offset)));
}

/** No constructor, initialiser, lambda or other work of the compiler. */
function isPlain(name: string): boolean {
  return !/[<$]/.test(name);
}

/** JaCoCo leaves out what has an annotation with `Generated` in its name. */
function isCounted({ tokens, header }: Element): boolean {
  return !tokens.slice(0, header.token).some((token) => token.includes('Generated'));
}

function hasLine(lines: LineCoverage, first: number, last: number): boolean {
  for (let line = first; line <= last; line++) if (lines.has(line)) return true;
  return false;
}
