import type { Refactoring } from '../program.ts';

/** Lombok takes over accessors or a constructor, some of which did a little more, or something else. */
export const refactor: Refactoring = (dice) => {
  const usually = (plain: string, others: string): string => (dice.chance(0.7) ? plain : dice.choose(others));
  const getter = `public ${usually('', 'synchronized')} String getLabel() { return ${usually('label', 'this.label | other | label.trim()')}; }`;
  const setter = `public void setLabel(String label) { ${usually('this.label = label;', 'label = label; | this.other = label; | this.label = label; size++;')} }`;
  const parameters = usually('String label, String other, int size', 'String other, String label, int size');
  const maker = `public Item(${parameters}) { ${usually('this.label = label; this.other = other;', 'this.label = other; this.other = label; | this.label = label;')} this.size = size; }`;
  const [annotation, written, kept] = dice.pick(
    ['Getter', getter, setter + maker],
    ['Setter', setter, getter + maker],
    ['AllArgsConstructor', maker, getter + setter],
  );
  const onClass = annotation === 'AllArgsConstructor' || dice.chance(0.2);
  const asked = `«→@${annotation} ${onClass ? usually('', '@ToString | @EqualsAndHashCode') : ''}»`;
  const guard = usually('', '@NonNull | @javax.annotation.Nonnull');
  const imports = ['NonNull', 'ToString', 'EqualsAndHashCode', annotation].map((name) => `import lombok.${name};`);
  return {
    body: `Item item = new Item(" a", s, i); print(item.getLabel()); item.setLabel(s); print(item.other + item.size);
      print(item.getLabel()); print(new Item(s, "b", 1).equals(new Item(s, "b", 1))); print(item.toString().contains("="));
      ${dice.maybe('print(item.getOther());')}
      ${dice.maybe('print(new com.fasterxml.jackson.databind.ObjectMapper().valueToTree(new Item("a", "b", 1)).size());', 0.3)}`,
    classes: {
      Named: 'class Named { String getOther() { return "inherited"; } }',
      Item: `${imports.join(' ')} ${onClass ? asked : ''} public class Item extends Named {
        ${onClass ? '' : asked} ${guard} private String label; String other; int size; «${written}→» ${kept} }`,
    },
  };
};
