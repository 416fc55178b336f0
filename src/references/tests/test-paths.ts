import { fileKind } from '../../builds/file-kinds.ts';
import { pathMatcher } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';

/** Says which paths hold tests under a repository's settings. Tests in Kotlin, Groovy and Scala lie where Java's do. */
export function testPaths(config?: Pick<Config, 'ignore' | 'tests'> | null): (path: string) => boolean {
  const [isIgnored, isTest] = [pathMatcher(config?.ignore ?? []), pathMatcher(config?.tests ?? [])];
  return (path) => !isIgnored(path) && (isTest(path) || fileKind(path.replace(/\.\w+$/, '.java')) === 'test');
}
