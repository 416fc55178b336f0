import type { Dice } from './dice.ts';

export type Place = 'Base' | 'Host' | 'In' | 'Sub' | 'Other' | 'Node';

/**
 * What a refactoring writes, with `«old→new»` at each difference: statements to run, and members for the classes.
 * `Sub` extends `Host`, which extends `Base` and encloses `In`. `Other` and `Node` stand apart. `print(x)` prints.
 */
export interface Draft extends Partial<Record<Place, string>> {
  /** `$parameters` and `$arguments`, here or in a member, pass on all the variables that the program uses. */
  body: string;
  /** Further classes, by name; `lib/Tool` is in the package `app.lib`. An empty version is no file. */
  classes?: Record<string, string>;
  /** Further imports of `Host`. */
  imports?: string;
}

/** Applies a refactoring without asking whether it is safe. Half of the pairs are then reversed. */
export type Refactoring = (dice: Dice) => Draft;

/** Each variable's type, and its value in each of the runs. */
const VARIABLES: Record<string, string[]> = {
  i: ['int', '1', '5', '0'],
  j: ['int', '2', '0', '1'],
  wide: ['long', '3L', '1L << 40', '0L'],
  ratio: ['double', '1.5', 'Double.NaN', '0.0'],
  c: ['char', "'a'", "'b'", "'c'"],
  b: ['boolean', 'true', 'false', 'false'],
  flag: ['Boolean', 'true', 'null', 'false'],
  boxed: ['Integer', '1', 'null', '1000'],
  s: ['String', '"ab"', 'null', '"a"'],
  o: ['Object', '"o"', '4', 'null'],
  a: ['int[]', 'new int[] {3, 4, 5}', 'new int[1]', 'null'],
  words: ['Object[]', 'null', 'null', 'null'],
  list: ['List<Integer>', ...['5, 0, 1', '', '1000, 2'].map((items) => `new ArrayList<>(List.of(${items}))`)],
  node: ['Node', 'new Node(new Node(null))', 'null', 'new Node(null)'],
};

const OVERLOADS = ['int', 'long', 'char', 'double', 'Integer', 'String', 'CharSequence', 'Object...', 'Host'];

/** Members that are declared if the program names them, in several classes at once, so that names compete. */
const MEMBERS: Record<string, (place: string, dice: Dice) => string> = {
  next: (place) => `int next() { print("${place}.next"); return ++count; }`,
  count: (place) => `int count = ${place.charCodeAt(0) % 7};`,
  name: (place) => `String name() { return "${place}"; }`,
  any: () => '<T> T any() { return (T) "x"; }',
  both: () => 'String both(Object x, Object y) { return x + "," + y; }',
  LIMIT: (place) => `static final int LIMIT = ${place.charCodeAt(0)};`,
  show: (place, dice) =>
    ['Object', ...OVERLOADS.filter(() => dice.chance(0.25))]
      .map((type) => `String show(${type} v) { return "${place} ${type}"; }`)
      .join(' '),
};

const IMPORTS = Object.entries({
  'java.util': 'List ArrayList Arrays Collection Comparator HashSet Iterator Set SortedSet TreeSet PriorityQueue',
  'java.util.function': 'Supplier Function Consumer BiFunction',
}).flatMap(([prefix, names]) => names.split(' ').map((name) => [name, `import ${prefix}.${name};`] as const));

/** The whole program, in the notation of the purity tests. `Main.run` calls the body once for each set of values. */
export function programOf(dice: Dice, draft: Draft): string {
  const members = { Base: '', Host: '', In: '', Sub: '', Other: '', Node: '', ...draft };
  const written = Object.values(members).join(' ');
  const variables = Object.keys(VARIABLES).filter((name) => names(written, name));
  const inner = draft.In !== undefined || dice.chance(0.3);
  const sub = draft.Sub !== undefined || dice.chance(0.2);
  members[inner ? 'In' : 'Host'] += ` void go($parameters) { ${enclosed(dice, draft.body)} }`;
  declareNamed(dice, members, [...(inner ? ['In' as const] : []), ...(sub ? ['Sub' as const] : [])]);
  const peeks = members.Host.includes('int count ') || members.Base.includes('int count ');
  const runs = [1, 2, 3].map((run) => {
    const call = `host${inner ? '.new In()' : ''}.go(${variables.map((name) => VARIABLES[name]![run]).join(', ')});`;
    return `try { ${call} } catch (RuntimeException e) { print(e.getClass()); }`;
  });
  const innerClass = inner ? `class In ${dice.choose(' |  | extends Base | extends Host')} { ${members.In} }` : '';
  const classes: Record<string, string> = {
    Main: `public class Main { public static void run() { Host host = new ${sub ? 'Sub' : 'Host'}(); ${runs.join(' ')} ${peeks ? 'print(host.count);' : ''} } }`,
    Base: `class Base { ${members.Base} }`,
    Host: `${draft.imports ?? ''} class Host extends Base { ${members.Host} ${innerClass} }`,
    ...(sub && { Sub: `class Sub extends Host { ${members.Sub} }` }),
    ...((draft.Other || names(written, 'Other')) && { Other: otherClass(dice, members.Other) }),
    ...((draft.Node || /\bnode\b/i.test(written)) && { Node: nodeClass(members.Node) }),
    ...draft.classes,
  };
  return Object.entries(classes)
    .map(([name, code]) => fileOf(name, code))
    .join('\n')
    .replaceAll('$parameters', variables.map((name) => `${VARIABLES[name]![0]} ${name}`).join(', '))
    .replaceAll('$arguments', variables.join(', '))
    .replace(/\bprint\(/g, 'System.out.println(');
}

function names(code: string, name: string): boolean {
  return new RegExp(`(?<![\\w.'"%])${name}\\b`).test(code);
}

function enclosed(dice: Dice, body: string): string {
  // A lambda or an anonymous class cannot assign the variables around it.
  if (/\b[ijs](\+\+| = )/.test(body) || dice.chance(0.8)) return body;
  return dice.pick(
    `Runnable task = () -> { ${body} }; task.run();`,
    `new Base() { void perform() { ${body} } }.perform();`,
  );
}

function declareNamed(dice: Dice, members: Record<Place, string>, others: Place[]): void {
  for (const [name, declare] of Object.entries(MEMBERS)) {
    const users = (['Base', 'Host', 'In', 'Sub', 'Other'] as const).filter((place) => names(members[place], name));
    if (users.length === 0) continue;
    const home = users.includes('Base') || dice.chance(0.4) ? 'Base' : 'Host';
    const rivals = (['Host', ...others] as const).filter(() => dice.chance(0.35));
    for (const place of new Set([home, ...rivals, ...users.filter((each) => each === 'Other')] as const)) {
      const renamedHere = new RegExp(`(int|String) «\\w+→${name}»`).test(members[place]);
      if (!renamedHere) members[place] += ` ${declare(place, dice)}`;
    }
  }
}

function otherClass(dice: Dice, members: string): string {
  const initialiser = dice.choose(
    ' |  | static { print("loaded"); } | static int first = draw(); | static List<String> all = new ArrayList<>();',
  );
  return `class Other { static int level = 2; static final int SEED = ${dice.choose('9 | level + 1')}; ${initialiser} ${members}
    Other(Object given) { } static int draw() { print("draw"); return level++; } public String toString() { return "other"; } }`;
}

function nodeClass(members: string): string {
  return `class Node { final Node next; int size = 2; char mark = 'm'; Node(Node next) { this.next = next; } ${members}
    String text() { return "t" + size++; } String with(Object v) { return "w" + v; } public String toString() { return "n" + size++; } }`;
}

function fileOf(name: string, code: string): string {
  const imports = IMPORTS.filter(([simple]) => names(`${code} ${code.includes('$parameters') ? 'List' : ''}`, simple));
  const path = `app/${name}`;
  const head = `package ${path.split('/').slice(0, -1).join('.')}; ${imports.map(([, line]) => line).join(' ')}`;
  return `--- src/main/java/${path}.java ${/^«[^»]*»$/.test(code) ? code.replace(/[«→](?=[^→»])/g, `$&${head} `) : `${head} ${code}`}`;
}
