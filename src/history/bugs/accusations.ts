const FILLER = String.raw`(?:(?:the|an?|my|fix|changes?|for|of|in|from|pr|pull|request|issue|commit|recent|previous|refactor\w*|merging):?\s){0,4}`;
const HASH = String.raw`(?:https?://\S{1,200}/commits?/)?[0-9a-f]{7,64}`;
const NUMBER = String.raw`(?:#|gh-|[a-z][a-z\d_]{1,30}-|https?://\S{1,200}/(?:pull|issues)/)\d{1,7}`;
/** No round bracket may open before it: that is the number which a squash adds. */
const REFERENCE = String.raw`[<[\x60]?(?:pr(?=#))?(${HASH}|${NUMBER})\b`;
const CLAUSE = String.raw`(?:[^.#\n]|\.\w|\n(?!\n)){0,60}?`;
const BY_MISTAKE = '(?:accidental|incidental|inadvertent|mistaken|unintentional|erroneous|incorrect|wrong)ly';
const FAULT = String.raw`(?:bugs?|regressions?|issues?|problems?|errors?|races?|leaks?|npes?|deadlocks?|crash|flaw|breaking)\b`;

/** What stands before the cause, as in "broken by #12". */
const LEADS = [
  String.raw`(?:(?<!\b(?:feature|api|option|method|class|support)s? (?:(?:that |which )?was )?)introduced|broken?|lost) (?:in|by|with|from|since|after|as of|as part of)`,
  String.raw`caused[\s-](?:by|in)`,
  String.raw`regress\w* (?:in|of|due to)`,
  String.raw`regress\w*\b${CLAUSE}\s(?:from|by|since|after)`,
  String.raw`(?:${BY_MISTAKE}|by (?:mistake|accident))\b${CLAUSE}\s(?:in|by)`,
  '(?:bugs?|oversight|mistake|fallout|npe) (?:from|(?:that )?(?:crept|appeared) in|has been present since)',
  '(?:was a bug|mistake|oversight) in',
  'fail(?:s|ed|ing) (?:after|since)',
  'revert(?:s|ing)?(?: parts? of)?',
];
/** What stands after it, as in "#12 broke the count". */
const DEEDS = [
  String.raw`(?:broke|breaks|regressed|caused|lea?d to|was wrong)\b(?! (?:in|by|with|since|when|after)\b)`,
  String.raw`(?:introduce[sd]|created|triggered|made) (?:[\w-]+ ){0,3}${FAULT}`,
  BY_MISTAKE,
];

const ACCUSATION = new RegExp(
  [
    String.raw`\b(?:${LEADS.join('|')}):?\s${FILLER}${REFERENCE}`,
    // After these words, the number is the report of the fault.
    String.raw`(?<![\w/#-]|\b(?:fix|fixes|fixed|closes|resolves|issue):? )${REFERENCE}[>\]\x60]?,? (?:which |that )?(?:${DEEDS.join('|')})`,
  ]
    .join('|')
    .replaceAll(' ', String.raw`\s`),
  'gi',
);

/** The commits, pull requests and issues that a message blames for a fault, as it writes them. */
export function accusedIn(message: string): string[] {
  return [...new Set([...message.matchAll(ACCUSATION)].map((match) => match[1] ?? match[2]!))];
}

/** The message without them, so that what it blames is not taken for what it fixes. */
export function withoutAccused(message: string): string {
  return message.replace(ACCUSATION, (words, before, after) => words.replace(before ?? after, ''));
}

/** The hash in a reference to a commit, which may be shortened. Null for an issue or a pull request. */
export function hashIn(reference: string): string | null {
  return /(?:^|\/commits?\/)([0-9a-f]{7,64})$/i.exec(reference)?.[1]?.toLowerCase() ?? null;
}
