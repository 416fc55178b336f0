import { settle } from '../../java/pending.ts';
import type { CheckInput, Location } from '../types.ts';

/** Libraries whose packages do not follow from their coordinates. */
const IRREGULAR: Record<string, string> = {
  'com.google.guava:guava': 'com.google.common',
  'com.google.code.gson:gson': 'com.google.gson',
  'com.google.code.findbugs:jsr305': 'javax.annotation',
  'com.github.ben-manes.caffeine:caffeine': 'com.github.benmanes.caffeine',
  'com.h2database:h2': 'org.h2',
  'com.zaxxer:HikariCP': 'com.zaxxer.hikari',
  'io.dropwizard.metrics:metrics-core': 'com.codahale.metrics',
  'io.projectreactor:reactor-core': 'reactor.core',
  'joda-time:joda-time': 'org.joda.time',
  'junit:junit': 'org.junit',
  'log4j:log4j': 'org.apache.log4j',
  'org.apache.httpcomponents:httpclient': 'org.apache.http',
  'org.apache.httpcomponents.client5:httpclient5': 'org.apache.hc.client5',
  'org.projectlombok:lombok': 'lombok',
};
/** An artifact of such a name is its group's main one. */
const MAIN_ARTIFACT = /^(api|core|all|java|clients?|bom|parent|dependencies|starter|jdk\w+)$/;
const MOST_READ = 2000;

/** The packages that a library may have, the likeliest first. */
function packagesOf(name: string): string[] {
  if (Object.hasOwn(IRREGULAR, name)) return [IRREGULAR[name]!];
  const [written = '', artifact = ''] = name.split(':');
  const group = written
    .replace(/^commons-\w+$/, 'org.apache.commons')
    .replace(/^com\.squareup\.(okhttp3|retrofit2|okio)$/, '$1');
  const parts = group.split('.');
  const words = artifact
    .toLowerCase()
    .split(/[-.]/)
    .filter((word) => word && !group.includes(word));
  const specific = words.map((_, at) => words.slice(0, words.length - at).join('.'));
  const bases = parts.at(-1) === 'core' ? [parts.slice(0, -1).join('.')] : [group];
  const general = words.every((word) => MAIN_ARTIFACT.test(word)) ? [group] : [];
  return [...general, ...bases.flatMap((base) => specific.map((rest) => `${base}.${rest}`))].filter((each) =>
    /^[\w.]+$/.test(each),
  );
}

/** The first of a library's likely packages that any Java file imports, with those imports. */
export async function importersOf(
  { model, repository }: CheckInput,
  names: string[],
): Promise<{ packageName: string; places: Location[] } | null> {
  // Many artifacts that move together are their whole group.
  const likely = new Set([
    ...(names.length > 2 ? packagesOf(`${names[0]!.split(':')[0]}:`) : []),
    ...names.slice(0, 3).flatMap(packagesOf),
  ]);
  for (const packageName of likely) {
    const searches = [];
    for (const word of packageName.split('.').slice(-2))
      searches.push(await settle(() => model.tree.java.search(word)));
    const others = new Set(searches[0]!.map(({ path }) => path));
    const suspects = searches.at(-1)!.filter(({ path }) => others.has(path));
    if (suspects.length > MOST_READ) return null;
    const escaped = packageName.replaceAll('.', '\\.');
    const pattern = new RegExp(`^(?:import(?: static)?|(package)) +${escaped}[.;]`, 'm');
    const sources = await Promise.all(suspects.map(({ blob }) => repository.readBlob(blob)));
    const matches = sources.map((source) => pattern.exec(source?.toString('latin1') ?? ''));
    // The repository's own code lives there, so its imports say nothing of the library.
    if (matches.some((match) => match?.[1])) continue;
    const places = matches.flatMap((match, at) =>
      match ? { path: suspects[at]!.path, line: match.input.slice(0, match.index).split('\n').length } : [],
    );
    if (places.length > 0) return { packageName, places };
  }
  return null;
}
