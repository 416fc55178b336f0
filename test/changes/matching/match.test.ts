import fc from 'fast-check';
import { expect, test } from 'vitest';
import { match } from '../../../src/changes/matching/match.ts';
import type { Matching } from '../../../src/changes/matching/types.ts';
import { detect } from '../../../src/changes/refactorings/detect.ts';
import { keyOf } from '../../../src/java/elements.ts';
import { readSourceFile } from '../../../src/java/source-file.ts';
import { filePairs, matchVersions } from './versions.ts';

function listed({ pairs }: Matching): string[] {
  return pairs.map(({ before, after, identical }) => `${keyOf(before)} ${identical ? '=' : '>'} ${keyOf(after)}`);
}

/** The paired statements of one method, by their places in it. */
function statements(before: string, after: string): string[] {
  const { pairs } = matchVersions(`void f() { ${before} }`, `void f() { ${after} }`);
  const found = [...pairs[1].statements].slice(1).sort(([a], [b]) => a.start - b.start);
  return found.map(([a, b]) => (a.text === b.text ? a.text : `${a.text} > ${b.text}`).replaceAll(' ', ''));
}

test('lists the members that differ, even in a comment, and knows the partners of the rest', () => {
  const matching = matchVersions(
    'int a; /* old */ int b; void f() { go(); }',
    'int a; /* new */ int b; void f() { stop(); }',
  );
  expect(listed(matching)).toEqual(['A = A', 'A#b = A#b', 'A#f() > A#f()']);
  const [{ before, after }] = matching.files;
  expect(matching.partners.get(before!.classes[0].members[0])).toBe(after!.classes[0].members[0]);
  expect(before!.classes[0].members[0].chunk.declaration.body).toBeNull();
});

test('lists every member of a class whose path changes', () => {
  const matching = matchVersions({ 'x/A.java': 'class A { int a; }' }, { 'y/A.java': 'class A { int a; }' });
  expect(listed(matching)).toEqual(['A = A', 'A#a = A#a']);
  expect(matching.pairs.some(({ moved }) => moved)).toBe(false);
});

test('pairs overloads by their bodies, and initialisers by what they do', () => {
  const before = 'static { load(); } void f(int a) { draw(a); } void f(char a) { say(a); }';
  const after = 'static { seed(); } static { load(); } void f(String a) { say(a); } void f(long a) { draw(a); }';
  expect(listed(matchVersions(before, after))).toEqual([
    'A = A',
    'A#<clinit>() = A#<clinit>()~2',
    'A#f(char) > A#f(String)',
    'A#f(int) > A#f(long)',
  ]);
});

test('pairs statements that were edited, reordered or wrapped, and leaves new ones', () => {
  expect(
    statements(
      'open(path); log("start"); size = read(in, 10);',
      'log("start"); if (ready) open(path); size = read(in, 20); close();',
    ),
  ).toEqual(['open(path);', 'log("start");', 'size=read(in,10);>size=read(in,20);']);
  expect(statements('open(path);', 'count++;')).toEqual([]);
});

test('pairs a condition by its branch', () => {
  expect(statements('if (a == null) { fail(a); }', 'if (!valid()) { fail(a); }')).toEqual([
    'if(a==null)>if(!valid())',
    'fail(a);',
  ]);
});

test('pairs a repeated statement under its own parent', () => {
  const [{ statements: paired }] = matchVersions(
    'int f() { if (b) return null; go(); }',
    'int f() { if (b) return null; if (c.d()) return null; go(); }',
  ).pairs.slice(1);
  for (const [old, current] of paired) expect(current.parent?.text).toBe(old.parent?.text);
});

test('finds statements that went to another method', () => {
  const moved = 'cache.evict(key, true); stats.record(key);';
  const { moves } = matchVersions(
    `void f() { a(); ${moved} } void g() { b(); }`,
    `void f() { a(); } void g() { ${moved} b(); }`,
  );
  expect(moves.map(({ before, after }) => `${before.element.name}>${after.element.name}`)).toEqual(['f>g', 'f>g']);
});

test('keeps its pairs in a long method and among many moved classes', () => {
  const calls = (name: string) => Array.from({ length: 3000 }, (_, i) => `${name}(field${i}, ${i});`).join('');
  const [, method] = matchVersions(`void f() { ${calls('put')} }`, `void f() { ${calls('store')} }`).pairs;
  expect([...method.statements].slice(1).filter(([a, b]) => a.text.slice(3) === b.text.slice(5))).toHaveLength(3000);
  const classes = (pack: string) =>
    Object.fromEntries(
      Array.from({ length: 1000 }, (_, i) => [`${pack}/C${i}.java`, `package ${pack}; class C${i} { int id; }`]),
    );
  const { pairs, removed } = matchVersions(classes('a'), classes('b'));
  expect(removed).toEqual([]);
  expect(pairs.every(({ before, after }) => before.name === after.name)).toBe(true);
});

const SOURCE = `package p ; import q . R ; class A extends B { int a , b = 1 ; enum E { X , Y ( 1 ) { } }
  @ T ( 1 ) int f ( final int x , List < R > y ) throws F { for ( R r : y ) { if ( x > a ) g ( r , z -> z + 1 ) ; else break ; }
  try ( In in = open ( ) ) { return h ( new C ( ) { void k ( int u ) { u ++ ; } } ) ; } catch ( F | G e ) { throw e ; } }
  void g ( R r , S s ) { int n = r . size ( ) ; this . a = s . at ( n ) ; } static { b = 2 ; } }`.split(/\s+/);

const mangled = fc
  .array(fc.tuple(fc.nat(SOURCE.length), fc.nat(6), fc.nat(SOURCE.length), fc.nat(6)), { maxLength: 4 })
  .map((cuts) =>
    cuts
      .reduce(
        (tokens, [at, drop, from, take]) => tokens.toSpliced(at, drop, ...SOURCE.slice(from, from + take)),
        SOURCE,
      )
      .join(' '),
  );

test('mangled code gives one-to-one pairs, and the same ones whether or not versions share declarations', () => {
  const summary = (matching: Matching) => [
    listed(matching),
    detect(matching).map(({ type, oldName }) => type + oldName),
  ];
  const property = fc.property(mangled, mangled, (before, after) => {
    const shared = match(filePairs({ 'A.java': before }, { 'A.java': after }));
    const [a, b] = [before, after].map((source) => readSourceFile('A.java', Buffer.from(source)));
    expect(summary(match([{ before: a, after: b }]))).toEqual(summary(shared));
    for (const { statements, variables } of [...shared.pairs, ...shared.extractions]) {
      expect([new Set(statements.values()).size, new Set(variables.values()).size]).toEqual([
        statements.size,
        variables.size,
      ]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
