import type { Assessment } from '../../src/risk/types.ts';

export const PATH = 'src/main/java/my pool/Pool.java';
export const REPOSITORY = 'https://github.example/acme/pool';

const advice = {
  message: '`Pool.release` is part of a move, but `locks[0].unlock()` has left the `finally` block.',
  nextStep: 'Check that this is meant.',
};

export function entry(path, reason, more = {}) {
  return { path, oldPath: path, deleted: false, reason, lines: 0, ranges: [], ...more };
}

export function edited(path, ...ranges) {
  return entry(path, 'edited', { lines: 85, ranges: ranges.map(([line, endLine]) => ({ line, endLine })) });
}

export function assessment(overrides: Partial<Assessment> = {}): Assessment {
  return {
    commit: 'a'.repeat(40),
    base: 'b'.repeat(40),
    kind: 'net',
    probability: 0.34,
    level: 'high',
    pure: false,
    meaning: { source: 'repository', rate: 0.31, changes: 212, average: 0.08 },
    thresholds: { medium: 0.15, high: 0.3 },
    counts: { changed: 1240, review: 85, distinct: 85, moved: 400, refactored: 622, cosmetic: 133, other: 0 },
    refactorings: [
      { type: 'Move Method', count: 4 },
      { type: 'Move And Rename Class', count: 2 },
      { type: 'Replace Generic With Diamond', count: 1 },
    ],
    reasons: [
      { kind: 'fix-history', message: '`Lease.renew` was fixed 3 times.', nextStep: 'Run its tests.', place: null },
    ],
    lines: [40, 41, 90].map((line) => ({ path: PATH, line, score: 0.1 })),
    warnings: [{ id: 'w1', kind: 'hidden-edit', path: PATH, line: 40, related: [], ...advice }],
    effects: [],
    facts: [],
    failedChecks: [],
    earlierFixes: [
      {
        commit: 'c'.repeat(40),
        subject: 'Fix #12, thanks @ada',
        time: 1e9,
        bug: '#12',
        url: `${REPOSITORY}/issues/12`,
        methods: ['Lease.renew'],
      },
    ],
    annotations: [{ id: 'w1', kind: 'hidden-edit', path: PATH, line: 40, title: 'Hidden edit', ...advice }],
    commits: [],
    gaps: [],
    unscoredFiles: 0,
    guide: [edited(PATH, [40, 71], [90, 90]), entry('src/main/java/Lease.java', 'refactoring')],
    repeats: [],
    unjudged: [],
    newlyGenerated: null,
    ...overrides,
  };
}

export function quiet(overrides: Partial<Assessment> = {}): Assessment {
  const nothing = { reasons: [], warnings: [], earlierFixes: [], annotations: [] };
  return assessment({ ...nothing, level: 'low', probability: 0.01, ...overrides });
}
