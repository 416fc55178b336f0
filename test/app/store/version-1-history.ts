// The repository that version-1.sql is about. Its jobs name these commits, so nothing here may change.
const PATH = 'src/main/java/Pool.java';

function pool(body: string, extra = ''): Record<string, string> {
  const fields = `  private final java.util.concurrent.locks.Lock lock = null;\n  private int size;\n${extra}`;
  return { [PATH]: `class Pool {\n${fields}\n  void grow() {\n    lock.lock();\n${body}  }\n}\n` };
}

const SAFE = '    try {\n      size = Math.addExact(size, 1);\n    } finally {\n      lock.unlock();\n    }\n';
const RISKY = '    size = Math.addExact(size, 1);\n    lock.unlock();\n';

export const STEPS = [
  { author: 'Ada', message: 'Add a pool', files: pool(SAFE), tag: 'v1.0.0' },
  { author: 'Ada', message: 'Shorten grow', files: pool(RISKY) },
  { author: 'Ada', message: 'Add a limit', files: pool(RISKY, '  private int limit;\n') },
];
