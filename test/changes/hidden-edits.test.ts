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

const stillTold = {
  'a lambda that runs elsewhere':
    'class A { int n; void f() { «synchronized (this) {→pool.submit(() -> {» n++; g(n); «}→});» } }',
  'two calls that each take the lock':
    'class A { «synchronized →»void f() { if (!has()) { add(); } } synchronized boolean has() { return b; } synchronized void add() { b = true; } }',
  'a private method with one caller that holds no lock':
    'class A { int n; private «synchronized →»void f() { n++; } synchronized void g() { f(); } void h() { f(); } }',
  'a field that is read without the lock':
    'class A { «volatile →»int n; synchronized void f() { n++; } int g() { return n; } }',
  'a type that was thread-safe already':
    'class A { ConcurrentMap m; «synchronized →»void f() { if (!m.containsKey(1)) { m.put(1, 2); } } }',
};

test.each(Object.entries(stillTold))('warns of a lost lock despite %s', async (_, text) => {
  expect((await analyseCase(text)).hiddenEdits.map(({ kind }) => kind)).toEqual(['lock']);
});

const block = (wrapped, rest = '') =>
  `class A { int n; void f() { «synchronized (this) {→${wrapped}» n++; g(n); «}→});» } ${rest} }`;

const otherForms = {
  "Lombok's @Synchronized": 'class A { int n; «synchronized→@Synchronized» void f() { n++; } }',
  "Lombok's @Locked.Write": 'class A { int n; «→@Locked.Write »void f() { «synchronized (mutex) { →»n++; «} →»} }',
  'a new wrapper': block('run(() -> {', '«→private void run(Runnable r) { synchronized (this) { r.run(); } }»'),
  'an old wrapper': block('run(() -> {', 'void run(Runnable r) { l.lock(); try { r.run(); } finally { l.unlock(); } }'),
  "a library's wrapper": block('Locks.with(mutex, () -> {'),
  "a map's atomic function": block('map.compute(1, (k, v) -> {'),
  'a wrapper in place of the modifier':
    'class A { int n; «synchronized →»void f() { «n++;→run(() -> n++);» } synchronized void run(Runnable r) { r.run(); } }',
  'a synchronized delegate':
    'class A { int n; «synchronized →»void f() { «→g(); } private synchronized void g() { »n++; } }',
  'the locks of all callers':
    'class A { int n; private «synchronized →»void f() { n++; } synchronized void g() { f(); } }',
  'a lock that moved to the caller':
    'class A { int n; private void f() { «synchronized (this) { →»n++; «} →»} «→synchronized »void g() { f(); } }',
  'a resource': 'class A { int n; void f() { «synchronized (this)→try (var held = lock.open())» { n++; g(n); } } }',
  'a semaphore':
    'class A { int n; void f() { «synchronized (this)→gate.acquire(); try» { n++; } «→finally { gate.release(); } »} }',
  'a stamped lock':
    'class A { int n; «synchronized →»void f() { «→long s = l.writeLock(); try { »n++; «→} finally { l.unlockWrite(s); } »} }',
  'the end of the `finally` that unlocks':
    'class A { int n; void f() { l.lock(); try { g(); h(); «n++; →»} finally { «→n++; »l.unlock(); } } }',
  'an atomic field': 'class A { «int n→AtomicInteger n»; «synchronized →»void f() { «n++→n.incrementAndGet()»; } }',
  'a concurrent map':
    'class A { Map m = new «HashMap→ConcurrentHashMap»(); void f() { «synchronized (m) { →»m.put(1, 2); «} →»} }',
  'locks in place of `volatile`': 'class A { «volatile →»int n; «→synchronized »int g() { return n; } }',
  'hoisting a statement out of both branches':
    'class A { void f(int x) { if (x > 0) { g(1); «done(x); →»} else { h(2); «done(x); →»} «→done(x); »} }',
};

test.each(Object.entries(otherForms))('says nothing where the protection stays, as with %s', async (_, text) => {
  expect(await analyseCase(text)).toMatchObject({ hiddenEdits: [], gaps: [] });
});

const plain = {
  'wrapping code in a new guard': 'class A { void f(List s) { «→if (s != null) { »s.add(1); «→} »} }',
  'removing a guard': 'class A { void f(List s) { «if (s != null) { →»s.add(1); «} →»} }',
  'a use of a variable that the guard never tested':
    'class A { void f(List a, List c) { if («a→c» != null) { g(1); «a.add(2); } →} a.add(2); »} }',
  'moving a lock into the body': 'class A { int n; «synchronized →»void f() { «→synchronized (this) { »n++; «→} »} }',
  'swapping one kind of lock for another':
    'class A { int n; void f() { «synchronized (this)→lock.lock(); try» { n++; } «→finally { lock.unlock(); } »} }',
  'turning a variable into a field': 'class A { «→int n; »int f() { «int →»n = g(); return n; } }',
};

test.each(Object.entries(plain))('says nothing of %s, which the diff shows', async (_, text) => {
  expect(await analyseCase(text)).toMatchObject({ pure: false, hiddenEdits: [] });
});
