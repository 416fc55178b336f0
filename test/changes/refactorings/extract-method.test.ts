import { expect, test } from 'vitest';
import { found } from './found.ts';

const WHOLE = 'void run(Job job) { prepare(); job.lock(owner); job.start(now()); report(job); }';
const SPLIT = `void run(Job job) { prepare(); begin(job); report(job); }
  void begin(Job task) { task.lock(owner); task.start(now()); }`;

test('statements extracted, and inlined', () => {
  expect(found(WHOLE, SPLIT)).toContain('Extract Method run>begin');
  expect(found(SPLIT, WHOLE)).toEqual(['Inline Method begin>run']);
});

test('an expression extracted', () => {
  const before = 'void f(int a) { if (a > low && a < high) go(); }';
  const after = 'void f(int a) { if (fits(a)) go(); } boolean fits(int n) { return n > low && n < high; }';
  expect(found(before, after)).toEqual(['Extract Method f>fits', 'Rename Parameter a>n']);
});

test('a helper in another class', () => {
  const before = { 'A.java': `class A { ${WHOLE} }` };
  const after = {
    'A.java': 'class A { void run(Job job) { prepare(); Jobs.begin(job); report(job); } }',
    'Jobs.java': 'class Jobs { static void begin(Job job) { job.lock(owner); job.start(now()); } }',
  };
  expect(found(before, after)).toEqual(['Extract And Move Method run>begin']);
  expect(found(after, before)).toEqual(['Move And Inline Method begin>run']);
});

test('a new method with new code is not extracted', () => {
  const after = 'void run(Job job) { prepare(); begin(job); report(job); } void begin(Job job) { queue.add(job.id); }';
  expect(found(WHOLE, after)).toEqual([]);
});
