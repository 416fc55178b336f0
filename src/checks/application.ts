import type { Repository } from '../git/repository.ts';

const BUILD_FILES = ['pom.xml', 'build.gradle', 'build.gradle.kts'];

const BUILDS_APPLICATION = [
  /android[.-]?application(?!.*apply\W+false)/i,
  /(\bid\W{1,3}|plugin:\W{1,3})(application|war|org\.springframework\.boot)['"](?!.*apply\W+false)/,
  /^\s*application\s*\{?\s*$/m,
  /<packaging>(war|ear)<|<artifactId>(spring-boot|quarkus)-maven-plugin</,
];

/** Whether the nearest build file above a source file builds a program, whose public classes have no outside callers. */
export async function inApplication(repository: Repository, commit: string, path: string): Promise<boolean> {
  const folders = path.split('/').slice(0, -1);
  for (let depth = folders.length; depth >= 0; depth--) {
    for (const name of BUILD_FILES) {
      const build = (await repository.readFile(commit, [...folders.slice(0, depth), name].join('/')))?.toString();
      if (build) return BUILDS_APPLICATION.some((pattern) => pattern.test(build));
    }
  }
  return false;
}
