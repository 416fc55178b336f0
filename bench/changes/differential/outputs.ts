import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CACHE } from '../../corpus.ts';

const RUNNER = fileURLToPath(new URL('Runner.java', import.meta.url));
const STORE = join(CACHE, 'differential.json');

/** Debian's packages, with the jars that the programs take from each. */
const PACKAGES = {
  'libjackson2-databind-java': ['jackson-core', 'jackson-annotations', 'jackson-databind'],
  'libgoogle-gson-java': ['gson'],
  'libguice-java': ['guice-no-aop', 'guava', 'atinject-jsr330-api'],
  'libjsr305-java': ['jsr305'],
  'liblombok-java': ['lombok'],
};
const JARS = Object.values(PACKAGES).flatMap((names) => names.map((name) => `/usr/share/java/${name}.jar`));

/** What each program prints, after `=`, or its compiler error, after `!`. Only programs not seen before need a JDK. */
export function outputsOf(programs: Record<string, string>[]): string[] {
  const known: Record<string, string> = existsSync(STORE) ? JSON.parse(readFileSync(STORE, 'utf8')) : {};
  const lines = programs.map((files) =>
    Object.entries(files)
      .flatMap(([path, code]) => [basename(path, '.java'), onOneLine(code)])
      .join('\t'),
  );
  const runner = readFileSync(RUNNER);
  const keys = lines.map((line) => createHash('sha1').update(runner).update(line).digest('base64'));
  const fresh = new Map(keys.flatMap((key, i) => (key in known ? [] : [[key, lines[i]!] as const])));
  if (fresh.size > 0) {
    const outputs = run([...fresh.values()]);
    for (const [i, key] of [...fresh.keys()].entries()) known[key] = outputs[i]!;
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(STORE, JSON.stringify(known));
  }
  return keys.map((key) => known[key]!);
}

/** The line breaks of a text block become Unicode escapes, which the compiler reads before anything else. */
function onOneLine(code: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/""".*?"""|\s+/gs, (found) =>
    found[0] === '"' ? found.replace(/\\(?=\n)|[\r\n]/g, escaped) : ' ',
  );
}

function run(programs: string[]): string[] {
  const missing = JARS.find((jar) => !existsSync(jar));
  if (missing) throw new Error(`${missing} is missing. Install ${Object.keys(PACKAGES).join(', ')}.`);
  const options = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Xms512m', '-cp', JARS.join(delimiter)];
  return execFileSync('java', [...options, RUNNER], {
    input: programs.join('\n'),
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  }).split('\n');
}
