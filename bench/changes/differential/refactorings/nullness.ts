import type { Draft, Refactoring } from '../program.ts';

/** Adds a nullness annotation, which Lombok, Guice or the program's own reflection may act on. */
export const refactor: Refactoring = (dice) => {
  const [library, name] = dice
    .choose('javax.annotation Nullable | javax.annotation Nonnull | lombok NonNull')
    .split(' ');
  const added = `«→@${name}»`;
  const head = `import ${library}.${name};`;
  const [field, parameter, result] = dice.pick([added, '', ''], ['', added, ''], ['', '', added]);
  const members = `${field} String label; ${result} String echo(${parameter} String given) { return given; }`;
  const asks = (member: string): string =>
    dice.pick(
      `${member}.isAnnotationPresent(${library}.${name}.class)`,
      `${member}.getAnnotations().length`,
      `Arrays.stream(${member}.getAnnotations()).anyMatch(each -> each.toString().contains("ull"))`,
    );
  const injected = dice.pick(
    `@Inject Item(${added} String label) { }`,
    `@Inject ${added} String label;`,
    `@Inject void label(${added} String label) { }`,
    `@Inject Item() { } ${members}`,
  );
  return dice.pick<Draft>(
    {
      body: 'Item item = new Item(); item.label = s; print(item.echo(s));',
      classes: { Item: `${head} class Item { ${members} }` },
    },
    {
      body: 'Item item = new Item(); item.setLabel(s); print(item.echo(item.label));',
      classes: {
        Item: `${head} import lombok.Setter; ${dice.choose(`@Setter class Item { ${members} } | class Item { @Setter ${members} }`)}`,
      },
    },
    {
      body: `try { print(${asks('Item.class.getDeclaredField("label")')}); } catch (NoSuchFieldException e) { }`,
      classes: { Item: `${head} class Item { ${members} }` },
    },
    {
      imports: 'import com.google.inject.Guice;',
      body: 'Guice.createInjector(binder -> binder.bind(String.class).toProvider(() -> null)).getInstance(Item.class); print("made");',
      classes: { Item: `${head} import com.google.inject.Inject; class Item { ${injected} }` },
    },
  );
};
