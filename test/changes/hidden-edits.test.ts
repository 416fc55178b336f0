import { expect, test } from 'vitest';
import { analyseCase } from './purity/cases.ts';

const told = {
  'it is no longer `synchronized`': 'class A { int n; «synchronized →»void f() { n++; } }',
  '`n++` has left the `synchronized` block':
    'class A { int n; void f() { synchronized (this) { g(); «n++; } →} n++; »} }',
  '`spare.add(1)` now runs without the lock':
    'class A { private List «idle→spare»; int size() { return «idle→spare».size(); } void f() { lock.lock(); try { g(); «idle.add(1); →»} finally { lock.unlock(); } «→spare.add(1); »} }',
  '`out.close()` has left the `finally` block':
    'class A { void f() { try { g(); } finally { h(); «out.close(); } →} out.close(); »} }',
  '`lock.unlock()` has left the `finally` block':
    'class A { int n; void f() { lock.lock(); «try { →»n--; g(); «} finally { →»lock.unlock(); «} →»} }',
  '`n--` now runs without the lock':
    'class A { int n; void f() { lock.lock(); g(); h(); «n--; →»lock.unlock(); «→n--; »} }',
  '`s.add(2)` is no longer guarded by `if (s != null)`':
    'class A { void f(List s) { if (s != null) { s.add(1); «s.add(2); } →} s.add(2); »} }',
  '`size` now means the local variable, where it meant the field':
    'class A { int size; void f(int raw) { int «n→size» = raw * 2; size = «n→size»; } }',
  'the call to `sub` in `A.f` still passes its arguments as before':
    'class A { private int sub(«int a, int b→int b, int a») { return a - b; } int f(int x, int y) { return sub(x, y); } }',
  '`t` is now `int`, which holds less than `long`': 'class A { long f(int x) { «long→int» t = 0; t += x; return t; } }',
  '`if (v < 9)` has become `if (v <= 9)`':
    'class A { «static void f(int v) { g(v); h(v); if (v < 9) { g(1); } h(2); } →»} --- B.java class B { «→static void f(int v) { g(v); h(v); if (v <= 9) { g(1); } h(2); } »}',
};

test.each(Object.entries(told))('says that %s', async (difference, text) => {
  const { hiddenEdits, files } = await analyseCase(text);
  expect(hiddenEdits.map((each) => each.difference)).toEqual([difference]);
  expect(files.map(({ after }) => after.path)).toContain(hiddenEdits[0].path);
});

const plain = {
  'wrapping code in a new guard': 'class A { void f(List s) { «→if (s != null) { »s.add(1); «→} »} }',
  'removing a guard': 'class A { void f(List s) { «if (s != null) { →»s.add(1); «} →»} }',
  'moving a lock into the body': 'class A { int n; «synchronized →»void f() { «→synchronized (this) { »n++; «→} »} }',
  'swapping one kind of lock for another':
    'class A { int n; void f() { «synchronized (this)→lock.lock(); try» { n++; } «→finally { lock.unlock(); } »} }',
  'turning a variable into a field': 'class A { «→int n; »int f() { «int →»n = g(); return n; } }',
};

test.each(Object.entries(plain))('says nothing of %s, which the diff shows', async (_, text) => {
  expect(await analyseCase(text)).toMatchObject({ pure: false, hiddenEdits: [] });
});
