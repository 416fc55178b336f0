import { effect, expression } from '../expressions.ts';
import type { Refactoring } from '../program.ts';

export const refactor: Refactoring = (dice) => {
  const [p, q] = [0, 1].map(() => expression(dice, 'boolean', 1));
  const [x, y] = [effect(dice), effect(dice)];
  return {
    body: dice.pick(
      `«if (${p}) { ${x} } else { ${y} }→if (!${p}) { ${y} } else { ${x} }»`,
      `«if (ratio < 1) { ${x} } else { ${y} }→if (ratio >= 1) { ${y} } else { ${x} }»`,
      `«if (boxed == j) { ${x} } else { ${y} }→if (boxed != j) { ${y} } else { ${x} }»`,
      `if (${p}«) { if (→ && »${q}) { ${x} } «}→» ${dice.maybe(`else { ${y} }`, 0.3)}`,
      `«if (${p}) { ${x} }→if (!${p}) { return; } ${x}» ${dice.maybe(y, 0.3)}`,
      `if (${p}) { ${x} ${dice.maybe('return;', 0.7)} } «else {→» ${y} «}→»`,
    ),
  };
};
