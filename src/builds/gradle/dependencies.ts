import { type Dependency, MANAGED, type Scope, UNKNOWN } from '../types.ts';
import { absolutePath } from './projects.ts';
import { type Statement, splitList, strings } from './script.ts';
import type { Values } from './values.ts';

const DECLARATION = /^["']?(\w+)["']?(?: ?\((.*)\)| (.+))$/;
const NO_DECLARATION = /^(exclude|because|if|for|def|val|var|else|return|force|println|version|strictly|require)$/;
const WRAPPER = /^(?:(platform|enforcedPlatform)|testFixtures|variantOf|create|dependencies\.create) ?\((.*)\)$/;
const SCOPES: [RegExp, Scope][] = [
  [/^(test|it[A-Z]|jmh|benchmark|e2e)|[a-z]Test/, 'test'],
  [/^mavenBom$/, 'platform'],
  [/^dependency$/, 'managed'],
  [/^(compileOnly|provided|optional)|CompileOnly/, 'provided'],
  [/^runtime|RuntimeOnly$/, 'runtime'],
  [/^(api|implementation|compile|shade|shadow|bundle|embed)|(Api|Implementation)$/, 'compile'],
];
const PLATFORM_PLUGIN = /^(org\.springframework\.boot|io\.quarkus)$/;

export interface Declarations {
  dependencies: Dependency[];
  /** The paths of the projects that it needs at run time. */
  projects: string[];
}

export function declarationsOf(statements: readonly Statement[], values: Values): Declarations {
  const result: Declarations = { dependencies: [], projects: [] };
  const pinned: Dependency[] = [];
  for (const { text, blocks } of statements) {
    const forced = /^(?:resolutionStrategy\.)?force ?\(?(["'].*?)\)?$/.exec(text);
    if (forced) pinned.push(...splitList(forced[1]!).flatMap((item) => resolve(item, 'managed', values)));
    if (!blocks.some((head) => /(^|\.)(dependencies|dependencyManagement)$/.test(head))) continue;
    const rich = blocks.at(-1) === 'version' && /^(?:strictly|require|prefer) ?\(?(.+?)\)?$/.exec(text);
    const last = result.dependencies.at(-1);
    if (rich && last?.version === MANAGED) last.version = values.text(rich[1]!) ?? UNKNOWN;
    const match = DECLARATION.exec(text);
    if (!match || NO_DECLARATION.test(match[1]!)) continue;
    const items = splitList(match[2] ?? match[3]!);
    const scope = scopeOf(match[1] === 'add' ? (strings(items.shift() ?? '')[0] ?? '') : match[1]!, blocks);
    const named = namedArguments(items, values);
    if (named) result.dependencies.push(...resolve(named, scope, values));
    // A BOM's own helper, `apiv("group:artifact", "key")`, reads the property `key.version`.
    else if (/^(api|runtime)v$/.test(match[1]!)) {
      const [name = '', key = name.split(':')[1]] = strings(text);
      result.dependencies.push({ name, version: values.text(`${key}.version`) ?? UNKNOWN, scope });
    } else {
      for (const item of items) {
        const project = projectPath(item);
        if (!project) result.dependencies.push(...resolve(item, scope, values));
        else if (scope === 'compile' || scope === 'runtime') result.projects.push(project);
      }
    }
  }
  // A forced version beats the one that a declaration names.
  for (const each of result.dependencies)
    each.version = pinned.find(({ name }) => name === each.name)?.version ?? each.version;
  return { ...result, dependencies: [...pinned, ...result.dependencies] };
}

/** A plugin with a version, as a dependency. */
export function pluginDependency(name: string, version: string): Dependency {
  return { name, version, scope: PLATFORM_PLUGIN.test(name) ? 'platform' : 'build' };
}

function scopeOf(configuration: string, blocks: readonly string[]): Scope {
  if (blocks.includes('buildscript')) return 'build';
  if (blocks.some((head) => /^(testing|suites)\b/.test(head))) return 'test';
  const scope = SCOPES.find(([pattern]) => pattern.test(configuration))?.[1] ?? 'build';
  return scope !== 'test' && blocks.some((head) => /^\(?constraints\)?$/.test(head)) ? 'managed' : scope;
}

function projectPath(item: string): string | undefined {
  if (/^project ?\(/.test(item)) return absolutePath(strings(item)[0] ?? '?');
  const accessor = /^projects((?:\.\w+)+)$/.exec(item)?.[1];
  return accessor?.replaceAll('.', ':').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** `group: 'g', name: 'a', version: v`, or Kotlin's `"g", "a", v`, as one literal. */
function namedArguments(items: string[], values: Values): string | undefined {
  const given = new Map(items.map((item) => /^(\w+) ?[:=] ?(.+)/.exec(item)).map((each) => [each?.[1], each?.[2]]));
  const isPositional = items.length > 1 && items.slice(0, 2).every((item) => /^"[\w.-]+"$/.test(item));
  if (!isPositional && !(given.has('group') && given.has('name'))) return undefined;
  const parts = isPositional ? items.slice(0, 3) : ['group', 'name', 'version'].flatMap((key) => given.get(key) ?? []);
  return `"${parts.map((part) => values.text(part) ?? '$?').join(':')}"`;
}

function resolve(expression: string, scope: Scope, values: Values): Dependency[] {
  const wrapped = WRAPPER.exec(expression);
  const inner = wrapped ? wrapped[2]! : expression;
  const actual = wrapped?.[1] && scope !== 'test' && scope !== 'build' ? 'platform' : scope;
  return values.texts(inner).flatMap((notation) => {
    const parts = /^([^:\s]+):([^:\s@]+)(?::((?:\$\{[^}]*\}|[^:@])+))?/.exec(values.expand(notation) ?? notation);
    if (!parts || parts[1]!.includes('$')) return [];
    const name = `${parts[1]}:${values.expand(parts[2]!) ?? parts[2]}`;
    return { name, version: parts[3] ? (values.expand(parts[3]) ?? UNKNOWN) : MANAGED, scope: actual };
  });
}
