import { quoted } from '../../words.ts';
import { fact } from '../facts.ts';
import { fileNames, some } from '../phrases.ts';
import { whole } from '../places.ts';
import { type CheckInput, defineRule, type FactFinding } from '../types.ts';
import { type ChangedFile, filesAbout } from './files.ts';
import { keyFacts } from './key-facts.ts';
import { stillUsed } from './leftovers.ts';
import { describeKeys, keyChanges, settingFacts } from './settings/compare.ts';

const BUNDLE =
  /(^|\/)(i18n|l10n|locales?|lang|messages|translations?)\/.*\.(properties|ya?ml)$|([mM]essages|\/templates\/.*)\.properties$/;
const LOCALE = /_(?!db|ui)[a-z]{2}(_[A-Z]{2})?\.properties$/;
const MOST_BUNDLES = 50;

export const configuration = defineRule({
  id: 'configuration',
  title: 'Configuration changed',
  help: 'Deployments that set these keys, or rely on their defaults, can behave differently.',
  priority: 22,
  annotatesLowRisk: false,
  async run(input) {
    const files = filesAbout(input, 'configuration');
    const translated = new Set(
      files.flatMap(({ path }) => (LOCALE.test(path) ? path.replace(LOCALE, '.properties') : [])),
    );
    const isBundle = ({ path }: ChangedFile): boolean =>
      rank({ path }) > 0 && (BUNDLE.test(path) || LOCALE.test(path) || translated.has(path));
    // What the program itself loads comes before what deploys or builds it.
    const settings = files.filter((file) => !isBundle(file)).sort((a, b) => rank(a) - rank(b));
    const found: FactFinding[] = [];
    const routine = await settingFacts(input.repository, settings, async (file, changes) => {
      const told = await keyFacts(input, file, changes);
      found.push(...told.values());
      return describeKeys(
        file,
        changes.filter((change) => !told.has(change)),
      );
    });
    return [...found, ...routine, ...(await bundleFacts(input, files.filter(isBundle)))];
  },
});

function rank({ path }: { path: string }): number {
  return /(^|\/)(application|bootstrap)[^/]*$/.test(path) ? 0 : path.includes('src/main/') ? 1 : 2;
}

/** Translations change together, so they share one sentence, without their texts. */
async function bundleFacts(input: CheckInput, files: ChangedFile[]): Promise<FactFinding[]> {
  const read = await Promise.all(files.slice(0, MOST_BUNDLES).map((file) => keyChanges(input.repository, file)));
  const changes = read.flatMap((each) => each ?? []);
  if (changes.length === 0 && read.length === files.length && !read.includes(null)) return [];
  const clauses = (['removed', 'reworded', 'added'] as const).flatMap((verb) => {
    const keys = changes.filter(
      ({ before, after }) => verb === (after === null ? 'removed' : before === null ? 'added' : 'reworded'),
    );
    const names = [...new Set(keys.map(({ key }) => quoted(key)))];
    return names.length > 0 ? `${some(names, 3)} ${names.length === 1 ? 'is' : 'are'} ${verb}` : [];
  });
  const gone = read.flatMap((each, at) =>
    LOCALE.test(files[at]!.path) ? [] : (each ?? []).filter(({ after }) => after === null).map(({ key }) => key),
  );
  return [
    ...(await stillUsed(
      input,
      gone.filter((key) => key.includes('.')),
      'message',
    )),
    fact(
      `Messages in ${fileNames(files, 2)}${clauses.length > 0 ? `: ${clauses.join('; ')}` : ' change'}.`,
      files.map(whole),
    ),
  ];
}
