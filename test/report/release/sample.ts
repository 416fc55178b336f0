export function method(name: string, probability: number, fields = {}) {
  const owner = name.split('.')[0];
  return {
    path: `src/main/java/pool/${owner}.java`,
    name,
    size: 12,
    probability,
    regression: probability / 2,
    changed: true,
    ships: true,
    module: null,
    reasons: ['Fixed 3 times.'],
    startLine: 10,
    endLine: 24,
    direct: 0.4,
    maxC: 0.2,
    sumC: 0.3,
    combined: 0.3,
    ...fields,
  };
}

export function sampleRelease(fields = {}) {
  const file = (name, probability) => {
    const { path, size, changed, reasons } = method(name, probability);
    return {
      path,
      name: `${name}.java`,
      size,
      changed,
      ships: true,
      reasons,
      probability,
      breakage: 0.1,
      surprise: null,
    };
  };
  const impact = { threshold: null, caveat: null, devianceExplained: 0, factors: [], leaders: [] };
  const totals = (tag, risk) => ({ tag, time: 1_600_000_000, commits: 40, lines: 300 * risk, risk, lateRisk: 0.2 });
  return {
    tag: 'v2.0',
    commit: 'a'.repeat(40),
    stage: 'release',
    time: 1_600_000_000,
    previous: { tag: 'v1.9', commit: 'b'.repeat(40) },
    sinceCandidate: null,
    verdict: {
      level: 'usual',
      findings: [],
      unchecked: [],
      reasons: ['40 commits changed 30 methods.'],
      rule: 'The rule.',
    },
    methods: [
      method('Giant.run()', 0.5, { changed: false }),
      method('Pool.release(Lease)', 0.3),
      method('Pool.size()', 0.01),
    ],
    classes: [method('Giant', 0.6, { changed: false }), method('Pool', 0.4)],
    files: [file('Giant', 0.6), file('Pool', 0.4)],
    trainedOn: ['v1.8'],
    breakage: { ...impact, leaders: [{ path: 'src/main/java/pool/Pool.java', score: 0.1, reason: '4 fixes.' }] },
    surprise: { ...impact, caveat: 'No answer: too few surprises.' },
    riskiestCommits: [{ commit: 'c'.repeat(40), subject: 'Rework leases', probability: 0.4 }],
    trend: [totals('v1.9', 3), totals('v2.0', 4)],
    api: [
      {
        change: 'removed',
        reason: 'is removed',
        name: 'Pool.drain()',
        path: 'src/main/java/pool/Pool.java',
        now: null,
      },
    ],
    dependencies: [{ name: 'org.slf4j:slf4j-api', before: '1.7', after: '2.0' }],
    jdk: { name: 'JDK', before: '8', after: '11' },
    changedFiles: 9,
    notAnalysed: ['src/main/kotlin/Extras.kt'],
    notes: [],
    ...fields,
  };
}

function change(at) {
  return { commit: `${at}`.padEnd(40, 'f'), subject: 'Rework leases', probability: 0.4, pullRequest: `#${at}` };
}

export function sampleReadiness(release = sampleRelease(), fields = {}) {
  const items = release.methods
    .filter((each) => each.changed)
    .map((method, at) => ({ method, tests: at ? [] : ['PoolTest'], reached: !at, owners: [], change: change(at) }));
  return {
    release,
    verdict: release.verdict,
    plan: { items, command: 'mvn test -Dtest=pool.PoolTest', codeShare: 0.05, bugShare: 0.35, changedBugShare: 0.8 },
    blockers: null,
    backports: [],
    hindsight: { tag: 'v1.9', fixedMethods: 10, found: 6 },
    ...fields,
  };
}
