import type { Subject } from '../../history/evidence/subject.ts';
import { meanOf } from '../../totals.ts';
import type { Features } from './features.ts';

const FEATURE = /\b(add|implement|support|new|initial|introduc|allow|feat)/i;
const TIDYING =
  /\b(javadoc|checkstyle|typo|format|clean|renam|unused|warning|final|generic|findbugs|spotbugs|pmd|deprecat|sort|remov|unnecessary|redundant|style|simplif)/i;
const REWORK = /\b(refactor|rework|rewrit|reimplement|redesign|replace|migrat|improv|simplif)/i;
const SPEED = /\b(perf|optimi[sz]|faster|speed|cach(e|ing)|allocat|reduce|avoid|memory|lazy|lazily|efficien)/i;
const TRAILER = /^(git-svn-id|[\w-]+-by|change-id):.*$/gim;
const READ_CHARACTERS = 2000;

/** What the messages say that the change is for. */
export function intent({ messages }: Subject): Features {
  if (messages.length === 0) return {};
  const texts = messages.map((message) => message.slice(0, READ_CHARACTERS).replace(TRAILER, '').trim());
  const share = (pattern: RegExp) => meanOf(texts, (text) => pattern.test(text));
  return {
    saysFeature: share(FEATURE),
    saysTidying: share(TIDYING),
    saysRework: share(REWORK),
    saysSpeed: share(SPEED),
  };
}
