import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsReview } from '../../src/changes/categories.ts';
import { mutantsOf } from './mutants.ts';
import { versions } from './purity/cases.ts';
import { analyse } from './support.ts';

/** Generated classes, written with the `«old→new»` marks of refactorings that are pure. */
const operand = fc.constantFrom('PARAMETER', 'LOCAL', 'FIELD', '1', '20');
const sum = fc.tuple(operand, fc.constantFrom('+', '-'), operand).map((parts) => parts.join(' '));
const condition = fc.tuple(operand, fc.constantFrom('==', '<=', '!='), operand).map((parts) => parts.join(' '));
const simple = fc.oneof(
  sum.map((value) => `METHOD(${value});`),
  sum.map((value) => `out.println("at " + (${value}));`),
  sum.map((value) => `FIELD = METHOD(${value});`),
);
const block = fc.array(simple, { minLength: 1, maxLength: 3 }).map((list) => list.join(' '));
const statement = fc.oneof(
  simple,
  fc
    .tuple(fc.constantFrom('if', 'while'), condition, block)
    .map(([word, test, body]) => `${word} (${test}) { ${body} }`),
  block.map((body) => `synchronized (this) { ${body} }`),
);
const refactored = fc
  .record({
    statements: fc.array(statement, { minLength: 3, maxLength: 6 }),
    applied: fc.subarray(['PARAMETER', 'LOCAL', 'FIELD', 'METHOD', 'final', 'extract', 'reorder'], { minLength: 1 }),
  })
  .map(({ statements, applied }) => {
    const mark = (name, old, current) => (applied.includes(name) ? `«${old}→${current}»` : old);
    const [kept, tail] = [
      statements.slice(0, 1).join(' '),
      `${statements.slice(1).join(' ')} METHOD(PARAMETER - LOCAL);`,
    ];
    const callee = 'private int METHOD(int v) { out.println(v); return v * 2; } ';
    const text = `class A { private int FIELD; private final java.io.PrintStream out = System.out; ${mark('reorder', callee, '')}
      void run(${mark('final', '', 'final ')}int PARAMETER) { int LOCAL = METHOD(PARAMETER); FIELD += LOCAL; ${kept} ${mark('extract', tail, 'rest(PARAMETER, LOCAL);')} }
      ${mark('extract', '', `private void rest(int PARAMETER, int LOCAL) { ${tail} } `)}${mark('reorder', '', callee)}}`;
    const names = {
      PARAMETER: ['p', 'input'],
      LOCAL: ['t', 'total'],
      FIELD: ['n', 'count'],
      METHOD: ['calc', 'twice'],
    };
    return versions(text).map((files, side) =>
      files['A.java'].replace(
        /PARAMETER|LOCAL|FIELD|METHOD/g,
        (role) => names[role][applied.includes(role) ? side : 0],
      ),
    );
  });

test('a mutant of a pure change is never pure, and its line is never discounted', async () => {
  let mutated = 0;
  await fc.assert(
    fc.asyncProperty(refactored, fc.array(fc.nat(), { minLength: 6, maxLength: 6 }), async ([before, after], picks) => {
      fc.pre((await analyse(before, after)).pure);
      const mutants = mutantsOf(Buffer.from(after));
      for (const mutant of picks.map((pick) => mutants[pick % mutants.length])) {
        const { pure, files } = await analyse({ 'A.java': before }, { 'A.java': mutant.source() });
        const discounted = files[0].added.filter(
          ({ line, category }) => mutant.lines.includes(line) && !needsReview(category),
        );
        expect({ pure, discounted }, String(mutant.source())).toEqual({ pure: false, discounted: [] });
        mutated++;
      }
    }),
    { seed: 3, numRuns: 60, maxSkipsPerRun: 0.25 },
  );
  expect(mutated).toBe(360);
});

test('cut and mangled source is analysed without a fault', async () => {
  const piece = fc.constantFrom(
    '',
    '{',
    '}',
    '(',
    ')',
    '"',
    "'",
    '/*',
    '"""',
    '<',
    '->',
    '@',
    ';',
    'class ',
    'else ',
    '\\u000a',
    '\0',
  );
  const slips = fc.array(fc.tuple(fc.nat(), fc.nat(40), piece), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(refactored, slips, async ([before, after], edits) => {
      const mangled = edits.reduce(
        (text, [at, length, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + length),
        after,
      );
      for (const { gaps } of [await analyse(before, mangled), await analyse(mangled, after)]) {
        expect(gaps.filter(({ reason }) => reason !== 'syntax')).toEqual([]);
      }
    }),
    { seed: 4, numRuns: 120 },
  );
});
