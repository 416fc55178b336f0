import { readBuild } from '../../builds/build.ts';
import type { DependencyChange } from '../../builds/requirements.ts';
import type { Repository } from '../../git/repository.ts';
import { quoted } from '../../words.ts';
import { some } from '../phrases.ts';
import { whole } from '../places.ts';
import { defineRule } from '../types.ts';
import { allDependencyChanges, artifactOf, dependencyFacts, type Locate } from './dependency-facts.ts';
import { type ChangedFile, filesAbout, textOf } from './files.ts';
import { jdkFacts } from './jdk.ts';
import { leftBehind, stillImported } from './leftovers.ts';
import { describeKeys, type KeyChange, settingFacts } from './settings/compare.ts';

/** What describes a project, and changes nothing that is built. */
const METADATA =
  /^(name|description|url|inceptionYear|scm|developers|contributors|licenses|organization|mailingLists|issueManagement|ciManagement|modelVersion)\b|(outputTimestamp|relativePath)$|^distributionSha256Sum$/;
const PARENT = /^parent\[(.*?)\]/;
const OWN_VERSION = /^(parent\[.*\]\.)?version$|^properties\.revision$/;
/** Where dependencies and plugins are declared, but for their exclusions and configuration. */
const DECLARATION =
  /\b(dependency|plugin|parent|path|extension)\[[^\]]*\](\.(groupId|version|scope))?$|^((buildscript|pluginManagement|subprojects|allprojects)\.)?(dependencies|plugins)\.(?!.*exclude)|^(libraries|bundles)\.|^distributionUrl$/;
const JDK_SETTING =
  /java\.?version|jdk|compiler\.(source|target|release)$|\.(source|target|release)$|Compatibility$|languageVersion/i;
const MOST_FILES = 200;
const MOST_KEYS = 3;
const MOST_AREAS = 6;

export const dependencies = defineRule({
  id: 'dependencies',
  title: 'Build changed',
  help: 'Another version of a library or of Java can behave differently. Read its release notes.',
  priority: 21,
  annotatesLowRisk: false,
  async run(input) {
    const files = filesAbout(input, 'build');
    if (files.length === 0) return [];
    const { repository, model } = input;
    const before = await readBuild(repository, model.diff.before);
    const after = await readBuild(repository, model.diff.after);
    const locate = await locator(repository, files.slice(0, MOST_FILES));
    const changes = allDependencyChanges(before, after, new Set(files.map(({ path }) => path)));
    const jdk = await jdkFacts(input, before, after, locate);
    const parents = new Set<string>();
    const settings = await settingFacts(repository, files, (file, keys) => {
      for (const { key } of keys) parents.add(PARENT.exec(key)?.[1] ?? '');
      return describeBuild(
        file,
        keys.filter((each) => !isTold(each, changes, jdk.length > 0)),
      );
    });
    // A parent POM can set the versions that users get, so it is never "for the build" alone.
    const told = changes.map((change) =>
      change.scope === 'build' && parents.has(artifactOf(change.name))
        ? { ...change, scope: 'platform' as const }
        : change,
    );
    return [
      ...jdk,
      ...(await stillImported(input, changes, after)),
      ...leftBehind(changes, after, locate),
      ...(await dependencyFacts(input, told, locate)),
      ...settings,
    ];
  },
});

/** A few settings by name, and more by the plugins and blocks that they belong to. */
function describeBuild(file: ChangedFile, changes: KeyChange[]): ReturnType<typeof describeKeys> {
  const short = changes.map((change) => ({
    ...change,
    key: change.key
      .replace(
        /^properties\.|\b(build|plugins|pluginManagement|executions|profiles)\.(?=plugin|execution|profile)|\bconfiguration\./g,
        '',
      )
      .replace(/\b(?:plugin|dependency)(\[[^\]]*\])/g, '$1'),
  }));
  const keys = describeKeys(
    file,
    short.map((each) => ({ ...each, key: each.key.replace(/(^|\.)\[([^\]]*)\]/g, '$1$2') })),
  );
  const isStructured = /\.(xml|gradle|kts)$/.test(file.path);
  if (changes.length <= MOST_KEYS || !isStructured) return keys;
  if (!file.before || !file.after) return { ...keys, text: file.after ? 'new' : 'deleted' };
  const areaOf = ({ key }: KeyChange): string => {
    const [, name, block] = /(?:^|\.)\[([^\]]*)\]|^((?:tasks\.)?[\w-]+(?:\.?\w*\[[^\]]*\])?)/.exec(key) ?? [];
    return name ?? block ?? key;
  };
  const areas = changes.map(({ key }, at) => (key.startsWith('properties.') ? short[at]!.key : areaOf(short[at]!)));
  return { ...keys, text: `the settings of ${some([...new Set(areas)].map(quoted), MOST_AREAS)} change` };
}

/** Whether a changed setting of a build file needs no words beyond the facts about dependencies and the JDK. */
function isTold({ key, before, after }: KeyChange, changes: DependencyChange[], jdkIsTold: boolean): boolean {
  if (METADATA.test(key) || OWN_VERSION.test(key) || (jdkIsTold && JDK_SETTING.test(key))) return true;
  const named = /\[([^\]]*)\][^[]*$/.exec(key)?.[1];
  if (
    named &&
    changes.some(
      ({ name, step }) =>
        name.endsWith(`:${named}`) && (DECLARATION.test(key) || step === 'added' || step === 'removed'),
    )
  )
    return true;
  if (!named && changes.length > 0 && DECLARATION.test(key)) return true;
  // The project's own modules move with its version.
  if (named && key.endsWith('.version') && /SNAPSHOT/.test(`${before}${after}`)) return true;
  const holds = (value: string | null, versions: string | null): boolean =>
    value === null || !!versions?.split(', ').some((version) => value === version || value.endsWith(`:${version}`));
  return changes.some((change) => holds(before, change.before) && holds(after, change.after));
}

/** A version can be written far from its dependency, so its place is the new line that holds it. */
async function locator(repository: Repository, files: ChangedFile[]): Promise<Locate> {
  const added: { path: string; line: number; text: string }[] = [];
  for (const { path, before, after } of files) {
    const old = new Set((await textOf(repository, before))?.split('\n'));
    for (const [at, text] of ((await textOf(repository, after))?.split('\n') ?? []).entries()) {
      if (!old.has(text)) added.push({ path, line: at + 1, text });
    }
  }
  return (...words) => {
    const given = words.filter((word) => word !== null);
    const found = [given, ...given.map((word) => [word])]
      .map((all) => added.find(({ text }) => all.every((word) => text.includes(word))))
      .find(Boolean);
    return found ? { path: found.path, line: found.line } : whole(files[0]!);
  };
}
