import { isBuildFile } from '../../builds/build-files.ts';
import { aboveMain, type FileKind, fileKind } from '../../builds/file-kinds.ts';
import { isInSideline } from '../../builds/shipping.ts';
import type { FileChange } from '../../changes/types.ts';
import { groupBy, memoised } from '../../collections.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileVersion } from '../../git/types.ts';
import { isJavaPath } from '../../java/paths.ts';
import { baseName } from '../../words.ts';
import type { CheckInput } from '../types.ts';

/** Each file that can alter behaviour belongs to one topic, whose check must mention it. */
export type Topic = 'build' | 'migration' | 'configuration' | 'other';

export interface ChangedFile {
  /** The new path, or the old one of a deleted file. */
  path: string;
  before: FileVersion | null;
  after: FileVersion | null;
}

/** Larger files are data, and are named without being read. */
const MAX_BYTES = 256 * 1024;

const TESTS =
  /(^|\/)(src\/(tests?|it|itest|jmh|\w+Tests?|test[A-Z-][\w-]*)|tests?|__tests__|__mocks__)\/|\.(test|spec)\.[jt]sx?$/;
/** Settings of editors, linters and CI, which no running program sees. */
const TOOLING =
  /(^|\/)\.(?!env\b|mvn\/|htaccess|ebextensions\/|platform\/)[^/]|(^|\/)((checkstyle|spotbugs|findbugs|pmd|renovate|codecov|crowdin|sonar-project|azure-pipelines|appveyor)[^/]*|nb-configuration\.xml|nbactions\.xml|Jenkinsfile|CODEOWNERS|OWNERS|mvnw(\.cmd)?|gradlew(\.bat)?|(gradle|maven)-wrapper\.jar)$|(^|\/)checkstyle\//;
/** What a project says of itself, outside its sources. */
const ABOUT = /^(release-notes\/[A-Z][A-Z\d.x-]*|MAINTAINERS|KEYS)$/;
const MIGRATION =
  /\.(sql|ddl|cql)$|(^|\/)V\d[\d._]*__\w+\.java$|(^|\/)((liquibase|changelogs?|changesets?|migrations?)\/.*|[^/]*(db[.-]?changelog|changelog-|liquibase)[^/]*|db\/.*changelog[^/]*)\.(xml|ya?ml|json)$/i;
const CONFIGURATION =
  /\.(properties|ya?ml|xml|toml|ini|cfg)$|(^|\/)((package|(config|settings|application)[\w.-]*)\.json|\.env(\.\w+)?|[\w.-]*Dockerfile[\w.-]*|spring\.factories)$/;
const LOCK_FILE = /(^|\/)[\w-]*lock\.(ya?ml|json)$/;

const topicOf = memoised(({ before, after, kind }: FileChange): Topic | null => {
  const { path } = (after ?? before)!;
  if (isJavaPath(path) && !MIGRATION.test(path)) return null;
  if (isBuildFile(path)) return 'build';
  if (!isLive(path, kind)) return null;
  if (MIGRATION.test(path)) return 'migration';
  return CONFIGURATION.test(path) && !LOCK_FILE.test(path) ? 'configuration' : 'other';
});

/** Git pairs only Java files. Here one that moves, or changes its format, is paired too. */
export function filesAbout({ change }: CheckInput, topic: Topic): ChangedFile[] {
  let files: ChangedFile[] = change.files
    .filter((file) => topicOf(file) === topic)
    .map(({ before, after }) => ({ path: (after ?? before)!.path, before, after }));
  const likenesses = [({ blob }: FileVersion) => blob, ({ path }: FileVersion) => baseName(path).replace(/\.\w+$/, '')];
  for (const likeness of likenesses) {
    const single = files.filter(({ before, after }) => !before || !after);
    const gone = new Set<ChangedFile>();
    for (const alike of groupBy(single, ({ before, after }) => likeness((after ?? before)!)).values()) {
      const [added, deleted] = [alike.find(({ after }) => after), alike.find(({ before }) => before)];
      if (alike.length !== 2 || !added || !deleted) continue;
      added.before = deleted.before;
      gone.add(deleted);
    }
    files = files.filter((file) => !gone.has(file));
  }
  return files;
}

/** Empty for a version that does not exist, and null for one that is missing from the clone or too large. */
export async function textOf(repository: Repository, version: FileVersion | null): Promise<string | null> {
  if (!version) return '';
  const bytes = await repository.readBlob(version.blob);
  return bytes && bytes.length <= MAX_BYTES ? (await import('../../builds/text.ts')).decodeText(bytes) : null;
}

/** Whether a running program can see the file: it is no test, example, document or setting of a tool. */
export function isLive(path: string, kind: FileKind = fileKind(path)): boolean {
  if (kind === 'documentation' || kind === 'test' || TOOLING.test(path) || ABOUT.test(path)) return false;
  const outer = aboveMain(path);
  return !(TESTS.test(outer) || /\.(test|spec)\.[jt]sx?$/.test(path) || isInSideline(outer));
}
