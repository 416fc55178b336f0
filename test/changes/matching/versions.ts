import { match } from '../../../src/changes/matching/match.ts';
import type { FilePair, Matching } from '../../../src/changes/matching/types.ts';
import { loadParser } from '../../../src/java/parser.ts';
import { readSourceFile } from '../../../src/java/source-file.ts';

/** Sources by path, or the members of one class `A`. */
await loadParser();

export type Version = string | Record<string, string>;

export function filePairs(before: Version, after: Version): FilePair[] {
  const [olds, news] = [before, after].map((each) =>
    typeof each === 'string' ? { 'A.java': `class A { ${each} }` } : each,
  );
  return [...new Set([...Object.keys(olds), ...Object.keys(news)])].map((path) => {
    const old = path in olds ? readSourceFile(path, Buffer.from(olds[path])) : null;
    return {
      before: old,
      after: path in news ? readSourceFile(path, Buffer.from(news[path]), old ?? undefined) : null,
    };
  });
}

export function matchVersions(before: Version, after: Version): Matching {
  return match(filePairs(before, after));
}
