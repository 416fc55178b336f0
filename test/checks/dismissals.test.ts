import { expect, it } from 'vitest';
import { contextAt, pullRequest, source } from '../risk/shop.ts';
import { TestRepository } from '../support/repository.ts';

const pool = (...lines) => source('Pool', 'int free;', 'int used;', 'void release() {', ...lines, '}');
const cart = (index) => source('Cart', 'int last(int[] items) {', `return items[${index}];`, '}');
const api = (...names) => source('Api', ...names.map((name, at) => `public int ${name}(long n) { return ${at} * 7; }`));
const version = (name, value) => source(name, `int version() { return ${value}; }`);

const repo = new TestRepository();
const locked = pool('synchronized (this) {', 'free += 2;', 'used -= free * 3;', '}');
repo.commit('Start', { ...locked, ...cart('items.length'), ...api('size', 'depth', 'width') });
const fix = repo.commit('Fix crash on the last item', cart('items.length - 1'));
for (let at = 0; at < 10; at++) repo.commit(`Version ${at}`, { ...version('Reader', at), ...version('Writer', at) });
const base = repo.tag('v1.0').commit('Describe', { 'README.md': 'A shop.\n' });
const head = repo.commit('Tidy', {
  ...pool('used -= free * 3;', 'synchronized (this) {', 'free += 2;', '}'),
  ...cart('items.length'),
  ...api('length', 'height', 'width'),
  ...version('Reader', 10),
});
const fewerBreaks = repo.commit('Restore', api('size', 'height', 'width'));
const moreBreaks = repo.commit('Rename', api('length', 'height', 'breadth'));
const context = await contextAt(repo.directory);

/** What the first release gave for `head`. Users' databases hold such ids: never update them. */
const RELEASED = [
  `undone-fix:${fix}`,
  'hidden-edit:Pool.release:lock',
  'api-break:src/main/java/shop/Api.java:Api#size(long):2',
  'missing-co-change:src/main/java/shop/Writer.java',
];

async function kindsAt(commit, dismissed) {
  return (await pullRequest(context, base, commit, { dismissed })).warnings.map(({ kind }) => kind);
}

it.each(RELEASED)('honours a dismissal that the first release stored: %#', async (id) => {
  const [kind] = id.split(':');
  const all = await kindsAt(head, []);
  expect(all).toContain(kind);
  expect(await kindsAt(head, [id])).toEqual(all.filter((each) => each !== kind));
});

it('keeps an API break dismissed until more of the API breaks', async () => {
  const dismissed = ['api-break:src/main/java/shop/Api.java:Api#depth(long):2'];
  expect(await kindsAt(fewerBreaks, [])).toContain('api-break');
  expect(await kindsAt(fewerBreaks, dismissed)).not.toContain('api-break');
  expect(await kindsAt(moreBreaks, dismissed)).toContain('api-break');
  expect(await kindsAt(head, ['api-break:src/main/java/shop/Other.java:Other#size():9'])).toContain('api-break');
});
