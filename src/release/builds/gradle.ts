import { expand } from './properties.ts';
import type { BuildReader, Requirements } from './types.ts';

/** A build script is a program, so only the usual declarations are recognised. */
export const gradle: BuildReader = {
  files: /\.gradle(\.kts)?$|(^|\/)(gradle|versions)\.properties$|\.versions\.toml$/,
  read,
};

const MAX_LINE = 300;
const ASSIGNMENT = /^(?:def |val |var |ext\.)?([\w.-]+)\s*[=:]\s*["']?([\w.+-]+)["']?,?$/;
const COORDINATES = /["']([\w.-]+:[\w.-]+):([\w.+${}-]+)[^"']*["']/;
const CATALOGUE = /\{.*\bmodule\s*=\s*"([^"]+)".*\bversion(\.ref)?\s*=\s*"([^"]+)"/;
const NOT_SHIPPED = /^(\w*[tT]est\w*|classpath)\b/;
// A toolchain is only the JDK that builds it.
const JDK = /(?:targetCompatibility|sourceCompatibility|options\.release)\D{1,30}(\d+(?:[._]\d+)?)/;

function read(files: Map<string, string>): Requirements {
  const lines = [...files.values()].flatMap((text) => text.split('\n').map((line) => line.trim().slice(0, MAX_LINE)));
  const code = lines.filter((line) => !/^(\/\/|#|\*)/.test(line));
  const values = new Map<string, string>();
  for (const [, name, value] of code.map((line) => ASSIGNMENT.exec(line) ?? [])) {
    if (name && !values.has(name)) values.set(name, value!);
  }
  const lookUp = (name: string): string | undefined => values.get(name) ?? values.get(name.split('.').at(-1)!);
  const result: Requirements = { dependencies: [], jdks: [] };
  for (const line of code) {
    const [, name, version] = COORDINATES.exec(line) ?? [];
    if (name && !NOT_SHIPPED.test(line)) result.dependencies.push([name, expand(version!, lookUp)]);
    const [, module, reference, value] = CATALOGUE.exec(line) ?? [];
    if (module) result.dependencies.push([module, (reference && lookUp(value!)) || value!]);
    const jdk = JDK.exec(line)?.[1];
    if (jdk) result.jdks.push(jdk.replace('_', '.'));
  }
  return result;
}
