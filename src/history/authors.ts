import type { Person } from '../git/types.ts';

/** Gives a person's canonical address, in lower case. */
export type Mailmap = (person: Person) => string;

const ENTRY = /^[^<]*<([^>]*)>([^<]*)<([^>]*)>/;
const BOT =
  /\[bot\]|\b(?:ro)?bot$|^(?:dependabot|renovate|github[ -]actions|greenkeeper|mergify|snyk-|semantic-release|cvs2svn|buildbot|spring[ -]build)|^(?:jenkins|travis|teamcity|bamboo|circleci)(?:[ -]?ci)?$/i;

/** Reads git's `.mailmap`. An entry that only corrects a name changes no address, and so no identity. */
export function parseMailmap(text: string): Mailmap {
  const addresses = new Map<string, string>();
  for (const line of text.toLowerCase().split('\n')) {
    const entry = line.trimStart().startsWith('#') ? null : ENTRY.exec(line);
    if (entry) addresses.set(`${entry[2]!.trim()}<${entry[3]}`, entry[1]!);
  }
  return (person) => {
    const name = person.name.toLowerCase();
    const email = person.email.toLowerCase();
    return (addresses.get(`${name}<${email}`) ?? addresses.get(`<${email}`) ?? email) || name;
  };
}

export function isBot({ name, email }: Person): boolean {
  return BOT.test(name) || email.includes('[bot]@');
}
