import { groupBy } from '../../collections.ts';
import { baseName } from '../../words.ts';
import { fact } from '../facts.ts';
import { fileNames } from '../phrases.ts';
import { whole } from '../places.ts';
import { defineRule } from '../types.ts';
import { filesAbout } from './files.ts';
import { stillUsed } from './leftovers.ts';

/** The first that fits. */
const KINDS: [RegExp, string][] = [
  [/\.(kts?|groovy|scala|clj|aj)$/, 'Code in other JVM languages'],
  [/META-INF\/(services|spring)\//, 'Registered services'],
  [/\.(proto|thrift|avsc|graphqls?|xsd|wsdl|tsp|g4?|jjt?)$/, 'Schemas and grammars'],
  [/\.(html?|jspx?|ftlh?|vm|mustache|hbs|peb|jte|xhtml|xslt?)$/, 'Templates and pages'],
  [/\.([cm]?[jt]sx?|vue|svelte|s?css|less)$/, 'Web code'],
  [/\.(sh|bat|cmd|ps1|py|rb|go|rs|c|cc|cpp|h|cs|lua)$/, 'Scripts and other code'],
  [/lock\.(ya?ml|json)$|\.lock(file)?$/, 'Locked versions'],
  [/(?:)/, 'Other files'],
];

export const otherFiles = defineRule({
  id: 'other-files',
  title: 'Files that were not analysed',
  help: 'These files can change behaviour, and no score covers them. Review them by other means.',
  priority: 23,
  annotatesLowRisk: false,
  async run(input) {
    const all = filesAbout(input, 'other');
    const groups = groupBy(all, ({ path }) => KINDS.find(([pattern]) => pattern.test(path))![1]);
    const gone = all
      .flatMap(({ before, path, after }) => (before && (!after || before.path !== path) ? before.path : []))
      .filter((path) => path.includes('/resources/'))
      .map(baseName)
      .filter((name) => name.includes('.') && input.model.surroundings.resourcePaths(`/${name}`).length === 0);
    return [
      ...(await stillUsed(input, gone, 'file')),
      ...KINDS.flatMap(([, kind]) => {
        const files = groups.get(kind);
        return files ? fact(`${kind}, not analysed: ${fileNames(files)}.`, files.map(whole)) : [];
      }),
    ];
  },
});
