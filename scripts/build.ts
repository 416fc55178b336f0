// Bundles the CLI, the library and the Action into dist/. Every `import()` becomes a chunk of its own, so a command
// loads only what it uses. An argument names another folder in which to make dist/, and `--action` leaves out the rest.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { build, type Metafile, type Plugin } from 'esbuild';
import { withBundledWorkers, workers } from './workers.ts';

const ROOT = resolve(import.meta.dirname, '..');
const { values, positionals } = parseArgs({ options: { action: { type: 'boolean' } }, allowPositionals: true });
const OUTPUT = join(resolve(positionals[0] ?? ROOT), 'dist');

/** The App's packages find files beside their own code, and no command's start-up waits for them. */
const EXTERNAL = [
  '@electric-sql/*',
  '@hono/*',
  '@octokit/*',
  '@probot/*',
  '@supabase/*',
  'drizzle-orm',
  'emulate',
  'hono',
  'pg',
  'pg-boss',
  'pino',
  'probot',
  'prom-client',
  'tar',
  'ws',
];

/** The parser and its grammar, which are looked for beside the bundle. */
const WASM = ['web-tree-sitter/web-tree-sitter.wasm', 'prettier-plugin-java/dist/tree-sitter-java_orchard.wasm'].map(
  (file) => `node_modules/${file}`,
);

const pointAtBundledWorkers: Plugin = {
  name: 'workers',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: withBundledWorkers(readFileSync(path, 'utf8'), path, '.'),
    }));
  },
};

/** The bundle holds copies of other people's packages, whose licences must travel with it. */
function licences({ inputs }: Metafile): string {
  const folders = [...Object.keys(inputs), ...WASM].flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const texts = [...new Set(folders)].sort().map((path) => {
    const folder = resolve(ROOT, path);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(join(folder, file)))].join('\n\n');
  });
  return texts.join(`\n\n${'-'.repeat(80)}\n\n`);
}

rmSync(OUTPUT, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: {
    action: 'src/cli/action/main.ts',
    ...(!values.action && { cli: 'src/cli/main.ts', index: 'src/library/index.ts' }),
    ...Object.fromEntries(workers().filter(([name]) => !(values.action && name.startsWith('app-')))),
  },
  outdir: OUTPUT,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: EXTERNAL,
  plugins: [pointAtBundledWorkers],
  // Bundled CommonJS packages still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
  },
  metafile: true,
  logLevel: 'warning',
});
for (const file of WASM) copyFileSync(join(ROOT, file), join(OUTPUT, basename(file)));
writeFileSync(join(OUTPUT, 'THIRD-PARTY-LICENCES.txt'), licences(metafile));
