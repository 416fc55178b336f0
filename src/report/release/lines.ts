import type { ApiBreak, Release, RiskyCommit, VersionChange } from '../../release/types.ts';
import { quotedTitle } from '../../release/words.ts';
import { list, number, percent, quoted } from '../../words.ts';
import type { Line } from './blocks.ts';
import { commitLink, type View } from './links.ts';

export function firstFew(names: string[], most = 5): string {
  const shown = names.slice(0, most).map(quoted);
  return list(names.length > most ? [...shown, `${number(names.length - most)} more`] : shown);
}

export function commitLines(view: View, commits: RiskyCommit[]): Line[] {
  return commits.map(({ commit, subject, probability }) => [
    commitLink(view, commit),
    ` ${quotedTitle(subject)}: ${percent(probability)} risk`,
  ]);
}

export function buildLines({ jdk, dependencies }: Pick<Release, 'jdk' | 'dependencies'>): Line[] {
  const change = (subject: string, { before, after }: VersionChange): Line => {
    if (before === null) return [`${subject} is new, at ${quoted(after!)}`];
    return [after === null ? `${subject} was removed` : `${subject}: ${quoted(before)} to ${quoted(after)}`];
  };
  return [...(jdk ? [change('Minimum JDK', jdk)] : []), ...dependencies.map((each) => change(quoted(each.name), each))];
}

export function apiLine({ name, reason }: ApiBreak): Line {
  return [`${quoted(name)} ${reason}`];
}
