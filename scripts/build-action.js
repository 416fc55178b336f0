// Builds the Action on a runner, where nothing is installed yet, which is why this is plain JavaScript. It installs only
// the packages that the Action's bundle takes, at the lockfile's versions: the App's and the tests' are many times larger.
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');
/** The build's own tools, and the package that it copies the grammar from. The source imports none of them. */
const BUILD_TOOLS = ['esbuild', 'tsx', 'prettier-plugin-java'];

function neededPackages({ dependencies, devDependencies }) {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => path.endsWith('.ts') && !/^app[\\/]/.test(path))
    .map((path) => readFileSync(join(ROOT, 'src', path), 'utf8'));
  const specifiers = sources.join('').matchAll(/(?:from |import\()'((?:@[\w.-]+\/)?[\w.-]+)/g);
  const needed = new Set([...BUILD_TOOLS, ...[...specifiers].map(([, name]) => name)]);
  return Object.fromEntries(
    Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) => needed.has(name)),
  );
}

// In a copy, since with `uses: ./` this folder is the user's own checkout.
const cwd = mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'foreshock-build-'));
try {
  for (const name of ['src', 'scripts', 'package-lock.json', 'tsconfig.json']) {
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
  }
  const { name, version, type, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  writeFileSync(
    join(cwd, 'package.json'),
    JSON.stringify({ name, version, type, dependencies: neededPackages(manifest) }),
  );
  execSync('npm ci --omit=peer --ignore-scripts --no-audit --no-fund', { cwd, stdio: 'inherit' });
  const build = ['--import=tsx', 'scripts/build.ts', '--action', resolve(process.argv[2] ?? ROOT)];
  execFileSync(process.execPath, build, { cwd, stdio: 'inherit' });
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
