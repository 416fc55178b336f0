import { accusedIn } from '../../../src/history/bugs/accusations.ts';
import { isHousekeeping } from '../../../src/history/bugs/message.ts';

/** What a message says was at fault: hashes, or pull requests as `#12` or by their address. */
export interface Claim {
  source: 'revert' | 'fix-message';
  references: string[];
  /** The fix only tells how the fault arose. That counts if both changes share a file. */
  told?: boolean;
}

const REVERT = /^(?:[\w()/#!, -]{1,30}: |\[[^\]]*\] )?(?:temporar\w+ |partial\w* |automated )?(?:revert|roll ?back)/i;
const REVERTED = /\b(?:revert(?:s|ed|ing)?|roll(?:s|ed|ing)? ?back)(?: of)?(?: commit)?:? ([0-9a-f]{7,64})\b/gi;
/** A revert of a revert, or of a merge. */
const NO_PLAIN_REVERT = /revert\W+revert|\bre-?(?:apply|land)|roll(?:s|ing)?.?forward|reversing\s+changes made to/i;
/** What git and GitHub write, which describes the reverted change and not the reason. */
const BOILERPLATE =
  /revert:? ["'].*|^….*|^[\w-]+(?:-by|-id): .*|^#{2,} .*|^\s*[-*] \[[ x]\].*|<!--[\s\S]*?-->|^\*{3} Original change[\s\S]*|^Original change's description[\s\S]*|^>.*|^bug=.*/gim;
const FAULT =
  /\b(?:bug(?:s|gy)?|regress\w*|broke\w*|break(?:s|ing|ages?)?|crash\w*|npes?|\w+(?:Exception|Error)|errors?|fail(?:s|ed|ing|ures?)|deadlock\w*|rac[ey]|leak\w*|hang(?:s|ing)?|corrupt\w*|incorrect\w*|wrong\w*|unsound|caus(?:es|ed|ing)|(?:does|did|do) ?n[o']t work|not working|no longer works?|problems?|issues with|(?:fix(?:es)?|resolves):? (?:#|https|[A-Z]+-\d)\S*)\b/i;
const FIX = /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|restor\w+|correct\w*)\b|修复|问题/i;
const ISSUE = /\b(?:the|this) issue\b|\b(?:accident|inadvertent|mistake|unintentional)/i;
const CHORE =
  /\b(?:bump\w*|upgrad\w+|dependenc\w+|deps|prepare (?:for )?(?:next|release)|release v?\d|reformat\w*|formatting|spotless|merge (?:branch|pull))\b/i;
/** Trouble for the project's developers, and none for its users. */
const NO_RUNTIME_FAULT =
  /\b(?:compil\w+ (?:errors?|failures?|issues?)|(?:broke|breaks|fix(?:es)?) (?:the )?(?:\w+ )?(?:build|compilation)|javadocs?|checkstyle|lint\w*|violations?|typos?|flak\w+|unused|compilation|(?:tests?|build) fail\w*|(?:breaks|broke) (?:some )?(?:internal )?(?:build|test\w*))\b/i;
const REFERENCE = String.raw`(?:[0-9a-f]{7,40}|(?:[\w.-]+/[\w.-]+)?#\d+|https://github\.com/\S+/(?:pull/\d+|commit/[0-9a-f]{7,40}))`;
/** "After #12, the pool is empty", or "#12 changed the pool", at the start of a sentence. */
const STORY = new RegExp(
  String.raw`(?:^|[.:]\s+|\n\n)(?:(?:since|after(?: merging)?|with) (?:the )?(?:pr |commit )?(${REFERENCE})\b|(?:in )?(?:the )?(?:pr |commit |pull request )?(${REFERENCE}),?\s+(?:we |i |has )?(?:changed|replaced|removed|moved|made|disabled|converted|switched|refactored|hid|dropped)\b)`,
  'gi',
);
/** "Caused by #12" and "introduced in #12" in Chinese. */
const CAUSED = new RegExp(String.raw`(${REFERENCE})>?\s*(?:PR\s*)?(?:所|重构|时|中)?(?:导致|引入)`, 'g');
const NAMED_IN_REVERT = new RegExp(String.raw`\b(?:revert\w*|rollback) (?:pr |commit )?\x60?(${REFERENCE})\b`, 'gi');

/** Null unless the message says both that something was faulty, and which change made it so. */
export function claimOf(message: string): Claim | null {
  const subject = message.split('\n', 1)[0]!;
  if (isHousekeeping(message) || NO_PLAIN_REVERT.test(message)) return null;
  const own = message.replace(BOILERPLATE, '');
  if (REVERT.test(subject)) {
    if (CHORE.test(subject) || !FAULT.test(own) || NO_RUNTIME_FAULT.test(own)) return null;
    const hashes = found(REVERTED, message);
    const quoted = /^revert ".*\((#\d+)\)"/i.exec(subject)?.slice(1) ?? [];
    return {
      source: 'revert',
      references: hashes.length > 0 ? hashes : [...quoted, ...accusedIn(own), ...found(NAMED_IN_REVERT, own)],
    };
  }
  if (CHORE.test(subject) || NO_RUNTIME_FAULT.test(subject)) return null;
  const references = own
    .split(/(?<=\.)\s|\n\s*\n/)
    .filter((sentence) => !NO_RUNTIME_FAULT.test(sentence))
    .filter(
      (sentence) =>
        FAULT.test(sentence) ||
        (!/revert/i.test(sentence) && FIX.test(`${subject} ${sentence}`)) ||
        ISSUE.test(sentence),
    )
    .flatMap((sentence) => [...accusedIn(sentence), ...found(CAUSED, sentence)]);
  if (references.length > 0) return { source: 'fix-message', references };
  const told = FIX.test(subject) || /\bregression(?! test)/i.test(own) ? found(STORY, own) : [];
  return told.length > 0 ? { source: 'fix-message', references: told.slice(0, 1), told: true } : null;
}

function found(pattern: RegExp, text: string): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? match[2]!);
}
