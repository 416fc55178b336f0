import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/learning/random.ts';
import { breakageLabels, surpriseLabels } from '../../src/release/impact/labels.ts';
import { equalErrorThreshold, trainImpact } from '../../src/release/impact/model.ts';
import { DAY } from '../../src/release/time.ts';

describe('the model', () => {
  const random = seededRandom(2);
  const draw = () => Math.floor(Math.exp(4 * random()));
  const rows = Array.from({ length: 1500 }, draw).map((cause) => [cause, cause + draw() / 4, draw(), 3]);
  const labels = rows.map(([cause, , calm]) => Number(random() < cause / 60 / Math.sqrt(calm)));
  const names = ['cause', 'echo', 'calm', 'constant'];

  test('keeps one of two correlated factors, and explains each', () => {
    const { factors, devianceExplained } = trainImpact({ rows, labels }, names);
    expect(factors.map(({ factor }) => factor)).toEqual(['cause', 'calm']);
    expect(factors[0].doubling).toBeGreaterThan(0.5);
    expect(factors[1].doubling).toBeLessThan(0);
    expect(factors[0].devianceExplained + factors[1].devianceExplained).toBeCloseTo(devianceExplained);
  });

  test('can leave a factor out', () => {
    expect(trainImpact({ rows, labels }, names, { leftOut: 'cause' }).factors.map(({ factor }) => factor)).toEqual([
      'echo',
      'calm',
    ]);
  });

  test('can put a factor first', () => {
    expect(trainImpact({ rows, labels }, names, { first: 'echo' }).factors[0].factor).toBe('echo');
  });

  test('cuts where both errors are equal', () => {
    expect(equalErrorThreshold([8, 7, 6, 5, 4, 3, 2, 1], [1, 1, 0, 1, 0, 1, 0, 0])).toBe(5);
  });
});

describe('labels', () => {
  let serial = 0;
  const fix = (file, day, severity = null) => {
    return {
      commit: `c${++serial}`,
      time: day * DAY,
      related: [],
      certainty: 1,
      files: [file],
      bug: { key: `B-${serial}`, severity, reportedAt: day * DAY },
    };
  };
  const defects = (...fixes) => fixes.map((each) => ({ fix: each, files: each.files }));
  const span = (day, ...fixes) => ({
    point: { time: day * DAY },
    commits: new Set(fixes.map((each) => ({ id: each.commit }))),
  });
  const file = (id, old = true) => ({ unit: { id }, activity: { edits: old ? [1, 2] : [1], releaseEdits: [1] } });

  test('a breakage is severe, and in a file that had shipped before', () => {
    const found = defects(fix(1, 9, 'blocker'), fix(2, 9, 'major'), fix(3, 9, 'critical'));
    expect(breakageLabels({ files: [file(1), file(2), file(3, false)], span: span(0), defects: found })).toEqual([
      1, 0, 0,
    ]);
  });

  test("a surprise exceeds the previous release's median ratio among its first month's files", () => {
    const [earlier, pre] = [[fix(1, -5)], [fix(1, 90), fix(1, 91), fix(3, 92)]];
    // The ratio to exceed is file 1's 1/1; file 2's bug came after the first month.
    const before = { span: span(0, ...earlier), defects: defects(fix(1, 10), fix(2, 40)) };
    const release = {
      files: [1, 2, 3, 4].map(file),
      span: span(100, ...pre),
      defects: defects(fix(1, 110), fix(2, 120), fix(3, 130)),
      before,
    };
    expect(surpriseLabels(release, [...earlier, ...pre])).toEqual([0, 1, 0, 0]);
    expect(surpriseLabels({ ...release, before: { ...before, defects: [] } }, [])).toBeNull();
  });
});
