import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outline } from '../../src/java/outline.ts';
import { readSourceFile } from '../../src/java/source-file.ts';

const SOURCE = `package p;
import java.util.*;

/** A class. */
@Deprecated
public class A<T> {
  private int a = 1, b[] = { 2 };
  static { System.gc(); }

  // } is no brace here
  protected <U> A(Map<T, U> map, String... rest) {
    if (map == null || rest.length > 0) throw new Error("}");
  }

  enum Kind { ONE, TWO { int f() { return 2; } }; int f() { return '}'; } }
  interface Task { void run(int[] xs); }
}
`;

test('an outline lists classes, methods and fields', () => {
  const rows = outline(Buffer.from(SOURCE)).map(
    (e) => `${e.visibility} ${e.key} ${e.startLine}-${e.endLine} ${e.size} ${e.complexity}`,
  );
  expect(rows).toEqual([
    'public A 5-17 10 0',
    'private A#a 7-7 1 1',
    'private A#b 7-7 1 1',
    'package A#<clinit>() 8-8 1 1',
    'protected A#A(Map,String[]) 11-13 3 3',
    'package A.Kind 15-15 1 0',
    'public A.Kind#ONE 15-15 1 1',
    'public A.Kind#TWO 15-15 1 1',
    'package A.Kind#f() 15-15 1 1',
    'package A.Task 16-16 1 0',
    'public A.Task#run(int[]) 16-16 1 1',
  ]);
});

test('a new version shares the members that it repeats', () => {
  const old = readSourceFile('', Buffer.from(SOURCE));
  const current = readSourceFile('', Buffer.from(SOURCE.replace('gc()', 'exit(0)')), old);
  const fresh = current.chunks.filter(
    ({ declaration }) => !old.chunks.some((chunk) => chunk.declaration === declaration),
  );
  expect(fresh.map(({ declaration }) => declaration.signature)).toEqual(['<clinit>()', 'ONE', 'TWO']);
});

test('splitting from an earlier version gives what splitting afresh gives', () => {
  const edit = fc.tuple(
    fc.nat(SOURCE.length),
    fc.nat(30),
    fc.constantFrom('', '\n', '}', '{', '/*', ',', ';', 'int x;', '"'),
  );
  const apply = ([at, length, put]) => Buffer.from(SOURCE.slice(0, at) + put + SOURCE.slice(at + length));
  fc.assert(
    fc.property(edit, edit, (one, other) => {
      expect(readSourceFile('', apply(other), readSourceFile('', apply(one))).chunks).toEqual(
        readSourceFile('', apply(other)).chunks,
      );
    }),
    { seed: 5, numRuns: 300 },
  );
});

test.each(['(', '{', 'class A {', 'if (a) ', 'a -> ', 'List<'])('10,000 nested %s end in a result', (opener) => {
  const file = readSourceFile('', Buffer.from(`class A { ${opener.repeat(10_000)}`));
  expect(file.broken).toBe(true);
});
