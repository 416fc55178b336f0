import type { Dice } from './dice.ts';
import type { Draft } from './program.ts';

const MAPPERS = [
  ['new com.fasterxml.jackson.databind.ObjectMapper()', 'writeValueAsString', 'readValue'],
  ['new com.google.gson.Gson()', 'toJson', 'fromJson'],
];

/**
 * A program that writes an `Account` with these members as JSON, and reads one that an earlier release stored. The
 * account is the root, or is reached through a field, a list, a subclass or a method that takes any object.
 */
export function roundTrip(dice: Dice, members: string, inherited = ''): Draft {
  const [mapper, write, read] = dice.pick(...MAPPERS);
  const stored = '{"id":2,"total":8}';
  const [root, json, holder] = dice.pick(
    ['Account', stored, ''],
    ['Holder', `{"one":${stored}}`, '{ public Account one = new Account(); }'],
    ['Holder', `{"all":[${stored}]}`, '{ public List<Account> all = List.of(new Account()); }'],
    ['Holder', stored, 'extends Account { }'],
  );
  const [writer, reader] = dice.pick([`Json.MAPPER.${write}`, `Json.MAPPER.${read}`], ['Json.write', 'Json.read']);
  return {
    body: `try { print(${writer}(new ${root}())); print(${writer}(${reader}(${JSON.stringify(json)}, ${root}.class))); }
      catch (Exception e) { print(e.getClass()); }`,
    classes: {
      Json: `class Json { static final ${mapper!.slice(4, -2)} MAPPER = ${mapper};
        static String write(Object value) throws Exception { return MAPPER.${write}(value); }
        static <T> T read(String text, Class<T> type) throws Exception { return MAPPER.${read}(text, type); } }`,
      Entry: `public class Entry { public int id = 1; ${inherited} }`,
      Account: `public class Account extends Entry { ${members} }`,
      ...(holder && { Holder: `public class Holder ${holder}` }),
    },
  };
}
