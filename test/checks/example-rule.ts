import { defineRule } from '../../src/checks/types.ts';
import { lineOf } from '../../src/java/elements.ts';

/** A whole check that resolves names: a new field hides one that its class inherits. */
export const hiddenField = defineRule({
  id: 'hidden-field',
  title: 'A field hides another',
  help: 'The class now has two fields of one name.',
  priority: 9,
  annotatesLowRisk: true,
  run: ({ model }) =>
    model.matching.added
      .filter(({ kind }) => kind === 'field')
      .flatMap((field) => {
        const inherited = model.after.hierarchy(field.owner).known.flatMap(({ members }) => members);
        const hidden = inherited.find((each) => each !== field && each.kind === 'field' && each.name === field.name);
        if (!hidden) return [];
        return {
          type: 'warning',
          key: `${field.owner.name}.${field.name}`,
          message: `\`${field.name}\` hides the field of \`${hidden.owner.name}\`.`,
          nextStep: 'Use the inherited one.',
          places: [field, hidden].map((each) => ({ path: each.file.path, line: lineOf(each, each.header.token) })),
        };
      }),
});
