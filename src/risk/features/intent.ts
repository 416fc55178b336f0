import type { Subject } from '../../history/evidence/subject.ts';
import { meanOf } from '../../totals.ts';
import type { Features } from './features.ts';

const ISSUE = /\b[A-Z][A-Z\d]{1,15}-\d+\b|#\d+\b/;
const FEATURE = /\b(add|implement|support|new|initial|introduc|allow|feat)/i;
const TIDYING =
  /\b(javadoc|checkstyle|typo|format|clean|renam|unused|warning|final|generic|findbugs|spotbugs|pmd|deprecat|sort|remov|unnecessary|redundant|style|simplif)/i;
const TRAILER = /^(git-svn-id|[\w-]+-by|change-id):.*$/gim;
const READ_CHARACTERS = 2000;

/** What the messages say that the change is for. */
export function intent({ messages }: Subject): Features {
  if (messages.length === 0) return {};
  const texts = messages.map((message) => message.slice(0, READ_CHARACTERS).replace(TRAILER, '').trim());
  return {
    messageLength: meanOf(texts, (text) => text.length),
    namesIssue: meanOf(texts, (text) => ISSUE.test(text)),
    saysFeature: meanOf(texts, (text) => FEATURE.test(text)),
    saysTidying: meanOf(texts, (text) => TIDYING.test(text)),
  };
}
