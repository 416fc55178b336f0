import type { Step } from '../../src/app/demo/write-history.ts';
import { FIRST_VERSION } from './pool-code.ts';

type Edit = [type: string, from: string, to: string];
type Chapter = [author: string, message: string, edits: Edit[], tag?: string];

// Features bring bugs, fixes follow, and refactorings move both. The last change calls itself a tidy-up, and is not.
// biome-ignore format: one edit a line reads best
const STORY: Chapter[] = [
  ['Ada', 'Limit the number of active leases', [
    ['PoolConfig', '30_000;\n', '30_000;\n    private int maxActive = 8;\n\n    public int maxActive() {\n        return maxActive;\n    }\n'],
    ['Pool', '            Lease lease = idle', '            if (active > config.maxActive()) {\n                throw new IllegalStateException("exhausted");\n            }\n            Lease lease = idle'],
  ]],
  ['Grace', 'Back off exponentially', [['Backoff', 'first * attempt', 'first << attempt']], 'v0.9.0'],
  ['Linus', 'Fix off-by-one error that let a ninth lease out', [['Pool', 'active > config', 'active >= config']]],
  ['Ada', 'Skip leases that have run out', [
    ['Pool', '            if (lease == null) {', '            if (lease != null && lease.over(now)) {\n                lease = idle.pollFirst();\n            }\n            if (lease == null) {'],
  ], 'v1.0.0'],
  ['Grace', 'Fix overflow of the delay after many attempts', [['Backoff', 'first << attempt', 'first << Math.min(attempt, 16)']]],
  ['Linus', 'Rename over to isExpired', [['Lease', 'over(', 'isExpired('], ['Pool', 'over(', 'isExpired(']]],
  ['Linus', 'Fix bug: an expired lease was handed out when two had expired', [['Pool', 'if (lease != null &&', 'while (lease != null &&']], 'v1.0.1'],
  ['Ada', 'Keep a limited number of idle leases', [
    ['PoolConfig', '= 8;\n', '= 8;\n    private int maxIdle = 4;\n\n    public int maxIdle() {\n        return maxIdle;\n    }\n'],
    ['Pool', '            idle.addFirst(lease);\n', '            if (idle.size() <= config.maxIdle()) {\n                lease.renew(now);\n                idle.addFirst(lease);\n            }\n'],
  ]],
  ['Grace', 'Document the pool', [['Pool', 'public class Pool', '/** Lends out leases, and takes them back. Safe for many threads. */\npublic class Pool']], 'v1.1.0'],
  ['Grace', 'Fix renewal, which added to the old end and so never expired', [['Lease', 'end += millis', 'end = now + millis']]],
  ['Linus', 'Fix wrong idle limit', [['Pool', 'idle.size() <=', 'idle.size() <']]],
  ['Ada', 'Reject negative lease times', [
    ['PoolConfig', '        leaseMillis = millis;', '        if (millis < 0) {\n            throw new IllegalArgumentException("negative");\n        }\n        leaseMillis = millis;'],
  ]],
  ['Ada', 'Evict expired leases in the background', [
    ['Pool', '    public int activeCount', `    public int evict(long now, int most) {
        int evicted = 0;
        for (Lease lease : idle.toArray(new Lease[0])) {
            if (evicted < most && lease.isExpired(now)) {
                idle.remove(lease);
                evicted++;
            } else if (idle.size() > config.maxIdle()) {
                idle.pollLast();
            }
        }
        return evicted;
    }

    public int activeCount`],
  ]],
  ['Grace', 'Add jitter to the delay', [
    ['Backoff', '        return first << Math.min(attempt, 16);', '        long delay = first << Math.min(attempt, 16);\n        return delay / 2 + (long) (Math.random() * delay / 2);'],
  ], 'v1.2.0'],
  ['Linus', 'Tidy up the pool', [
    ['Pool', 'ReentrantLock();\n    private final Deque<Lease> idle', 'ReentrantLock();\n    private final Deque<Lease> spare'],
    ['Pool', 'idle.', 'spare.'],
    ['Pool', `        try {
            active--;
            if (spare.size() < config.maxIdle()) {
                lease.renew(now);
                spare.addFirst(lease);
            }
        } finally {
            lock.unlock();
        }
`, `        active--;
        if (spare.size() < config.maxIdle()) {
            lease.renew(now);
            spare.addFirst(lease);
        }
        lock.unlock();
`],
  ]],
];

/** A small library's history, for benchmarks and tests of the App. */
export function poolHistory(): Step[] {
  const sources = { ...FIRST_VERSION };
  function files(types: string[]): Step['files'] {
    const entries = types.map((type) => [`src/main/java/pool/${type}.java`, `package pool;\n\n${sources[type]}`]);
    return Object.fromEntries(entries);
  }
  const steps: Step[] = [{ author: 'Ada', message: 'Add a pool of leases', files: files(Object.keys(sources)) }];
  for (const [author, message, edits, tag] of STORY) {
    for (const [type, from, to] of edits) sources[type] = sources[type]!.replaceAll(from, to);
    steps.push({ author, message, tag, files: files(edits.map(([type]) => type)) });
  }
  return steps;
}
