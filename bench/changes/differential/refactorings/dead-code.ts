import { roundTrip } from '../beans.ts';
import type { Draft, Refactoring } from '../program.ts';

const attempt = (code: string): string => `try { ${code} } catch (Exception e) { print(e.getClass()); }`;

/** Deletes a private member that no Java seems to use. */
export const refactor: Refactoring = (dice) => {
  const found = (lookUp: string): string => dice.maybe(attempt(lookUp), 0.6);
  const name = (word: string): string =>
    dice.pick(
      `"${word}"`,
      `"${word.slice(0, 2)}" + "${word.slice(2)}".trim()`,
      `"${word.toUpperCase()}".toLowerCase()`,
    );
  return dice.pick<() => Draft>(
    () => ({
      body: dice.choose(
        'print(pick(i)); | print(pick(wide)); | print(pick(boxed)); | Function<Integer, String> f = Host::pick; print(f.apply(1));',
      ),
      Host: `static String pick(long v) { return "long"; } «private static String pick(${dice.choose('int | Integer | String')} v) { return "gone"; }→»`,
    }),
    () => ({
      body: `print(${dice.choose('depth | this.hashCode() * 0 | "nothing"')});`,
      Base: 'int depth = 1;',
      Host: '«private int depth = 2;→»',
    }),
    () => ({
      body: 'print(count); print(Other.level);',
      Host: `«private ${dice.maybe('static')} Object spare = ${dice.choose('1 | "a" + 1 | Other.draw() | Other.level++ | Other.SEED | new Other(null) | Other.class | (Integer) (Object) "a" | new int[-1] | 1 / Integer.MIN_VALUE')};→»`,
    }),
    () => ({
      body: found(
        `print(Host.class.${dice.choose(`getDeclaredMethod(${name('spare')}).getName() | getDeclaredMethods().length`)});`,
      ),
      Host: '«private void spare() { }→»',
    }),
    () => ({
      body: found(
        `print(Host.class.${dice.choose(`getDeclaredField(${name('spare')}).getName() | getDeclaredFields().length`)});`,
      ),
      Host: `«private ${dice.maybe('static')} int spare;→»`,
    }),
    () => ({
      body: found(
        `print(${dice.choose('Class.forName(Host.class.getName() + "$Spare").getSimpleName() | Host.class.getDeclaredClasses().length')});`,
      ),
      Host: '«private static class Spare { }→»',
    }),
    () => ({
      body: attempt(`var bytes = new java.io.ByteArrayOutputStream(); new java.io.ObjectOutputStream(bytes).writeObject(new Saved());
        print(bytes.size() - Saved.class.getName().length()); print(new java.io.ObjectInputStream(new java.io.ByteArrayInputStream(bytes.toByteArray())).readObject());`),
      classes: {
        Saved: `class Saved implements java.io.Serializable { public String toString() { return "saved"; }
          «private ${dice.choose('Object readResolve() { return "resolved"; } | Object writeReplace() { return "replaced"; } | int spare; | static int spare; | void spare() { }')}→» }`,
      },
    }),
    () =>
      roundTrip(
        dice,
        `public int sum; «private ${dice.choose('int total = 3; | void setTotal(int v) { sum = v; } | static int spare; | void spare() { }')}→»`,
      ),
  )();
};
