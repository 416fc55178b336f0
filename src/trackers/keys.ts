// Names of standards and the like that have the shape of a Jira key.
const NOT_A_PROJECT =
  /^(UTF|UCS|ISO|SHA|RFC|JSR|JEP|JDK|JAVA|CVE|CWE|CRC|AES|MD|CP|HTTP|TLS|IEEE|BASE|X|GMT|UTC|WINDOWS)$/;
const JIRA_KEY = /(?<![\w-])([A-Z][A-Z0-9_]{1,30})-([1-9]\d{0,6})(?![\d]|\.\d)/g;
const NUMBER = /(?:(?<![\w/&])#|\b[Gg][Hh]-)([1-9]\d{0,6})\b/g;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,3}(?:https?:\/\/[\w.:-]+\/)?([\w.-]+\/[\w.-]+)?(?:#|gh-|\/issues\/)(\d+)\b/gi;

/** The issues and pull requests that a text names, as `POOL-412` or `#412`, in order and each once. */
export function keysIn(text: string): string[] {
  const jira = [...text.matchAll(JIRA_KEY)].filter(([, project]) => project !== 'GH' && !NOT_A_PROJECT.test(project!));
  const numbers = [...text.matchAll(NUMBER)];
  return [...new Set([...jira.map(([key]) => key), ...numbers.map(([, number]) => `#${number}`)])];
}

/** The issues of this repository that a text closes by one of GitHub's keywords. */
export function closedBy(text: string, repository: string): string[] {
  const own = [...text.matchAll(CLOSING)].filter(
    ([, name]) => !name || name.toLowerCase() === repository.toLowerCase(),
  );
  return [...new Set(own.map(([, , number]) => `#${number}`))];
}
