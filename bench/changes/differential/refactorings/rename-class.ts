import type { Draft, Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice): Draft => {
  const name = dice.choose('Gadget | Gadget | Shape | Integer | StringBuilder');
  const members = 'public String toString() { return "tool"; }';
  const body = `print(new «Tool→${name}»()); print(new Shape()); ${dice.maybe('print(new StringBuilder());')}`;
  const shape = 'class Shape { public String toString() { return "shape"; } }';
  if (name !== 'Shape' && dice.chance(0.5))
    return {
      body,
      classes: { Tool: `«class Tool { ${members} }→»`, [name]: `«→class ${name} { ${members} }»`, Shape: shape },
    };
  const [kind, components] = dice.pick(['static class', ''], ['class', ''], ['record', '()']);
  return {
    body,
    [dice.choose('Host | Base')]: `${kind} «Tool→${name}»${components} { ${components ? '' : members} }`,
    classes: { Shape: shape },
  };
};
