import type { Dice } from './dice.ts';

/** Expressions by their type. `<type>` is an operand; the names are those that `program.ts` declares on demand. */
const EXPRESSIONS = {
  int: `i | j | 0 | 65 | count | next() | LIMIT | a[i] | s.length() | node.size | node.next.size | Other.SEED | Other.level
    | Other.draw() | i++ | (<int> + <int>) | (<int> / j) | (<int> * <Integer>) | (<boolean> ? <int> : <int>) | (int) <long>`,
  long: '7L | wide | (<int> + wide) | (long) <int>',
  double: '0.5 | ratio | (<int> / 2.0)',
  char: "c | 'x' | s.charAt(0) | node.mark",
  boolean: `b | true | flag | (<int> < <int>) | (<double> >= ratio) | (s == null) | s.isEmpty() | (<boolean> && <boolean>)
    | (<String> == "ab") | (o instanceof String)`,
  Integer: 'boxed | list.get(0) | Integer.valueOf(<int>)',
  String: `s | "a" | "ab" | name() | any() | ("a" + "b") | (<String> + <int>) | ("" + <Object>) | show(<any>) | (String) o
    | node.text()`,
  Object: 'o | node | words | any() | <String> | <Integer> | new Other(<int>) | null',
};

export type Type = keyof typeof EXPRESSIONS;

const TYPES = ['int', 'int', 'String', 'String', ...Object.keys(EXPRESSIONS)] as Type[];

/** Other types that a variable can have and still take the value. */
const WIDER: Record<Type, string> = {
  int: 'long | double | Integer | Object',
  long: 'double | Long | Object',
  double: 'Double | Object',
  char: 'int | Character | Object',
  boolean: 'Boolean | Object',
  Integer: 'int | long | Object | Number',
  String: 'Object | CharSequence',
  Object: 'Object',
};

const ANYWHERE = `# | show(#) | "" + # | <String> + # | # + "" + <int> | Arrays.asList(#).size() | String.valueOf(#)
  | show(<boolean> ? # : <any>) | both(<any>, #) | both(#, #) | new Other(#) | both(Other.SEED, #) | node.next.with(#)`;
const NUMERIC = '# / 2 | <int> + # | <Integer> * # | show(b ? # : <char>) | show(b ? <char> : # + 1) | a[j] + #';

/** Expressions that use a value, written `#`, of each type. */
const USES: Record<Type, string> = {
  int: `${NUMERIC} | list.remove(#) | a[#] | ("a" + #) == "a0"`,
  long: NUMERIC,
  double: NUMERIC,
  char: NUMERIC,
  Integer: `${NUMERIC} | list.remove(#) | # == <Integer>`,
  boolean: '!# | <boolean> && # | # ? <int> : <int> | # == flag',
  String: '#.length() | # == "ab" | (# + "b") == "ab" | # == # | String.format("%s", #)',
  Object: '# == null | #.equals(s) | # instanceof String',
};

const STATEMENTS = `print(#); | print(#); | print(#); | print(#); | if (<boolean>) print(#); | Object kept = #; print(kept);
  | for (int k = 0; k < 2; k++) { print(#); } | try { print(#); } catch (RuntimeException e) { print("caught"); }`;

const EFFECTS = 'print(<any>); | next(); | count++; | i = <int>; | Other.level++; | a[0]++; | print("-");';

export function anyType(dice: Dice): Type {
  return dice.pick(...TYPES);
}

/** Mostly the type itself, as an IDE would declare it. */
export function declaredType(dice: Dice, type: Type): string {
  return dice.chance(0.75) ? type : dice.choose(WIDER[type]);
}

export function expression(dice: Dice, type: Type, depth = 2): string {
  const options = EXPRESSIONS[type].split(/\s\|\s/).filter((option) => depth > 0 || !/<\w+>/.test(option));
  return fill(dice, dice.pick(...options).trim(), depth - 1);
}

/** Puts a random expression in the place of each `<type>`. */
export function fill(dice: Dice, template: string, depth = 1): string {
  return template.replace(/(?<![\w.])<(\w+)>/g, (whole, type: string) => {
    if (type === 'any') return expression(dice, anyType(dice), depth);
    return type in EXPRESSIONS ? expression(dice, type as Type, depth) : whole;
  });
}

/** A statement that uses the value and prints what comes of it. */
export function use(dice: Dice, type: Type, value: string): string {
  const template = dice.choose(STATEMENTS).replace('#', dice.choose(dice.pick(ANYWHERE, USES[type])));
  return fill(dice, template, 0).replaceAll('#', value);
}

/** A statement that prints or changes something. */
export function effect(dice: Dice): string {
  return fill(dice, dice.choose(EFFECTS), 0);
}
