import type { Subject } from '../tasks.ts';

// A run's `external_id` says what it is about. That tells a retry that its work is done, and tells a re-run what to do,
// which the event does not for a fork. Git allows neither colons nor spaces in a ref.

export function externalId(subject: Subject, again?: string): string {
  return `${subject.type}:${details(subject).join(':')}${again ? ` ${again}` : ''}`;
}

function details(subject: Subject): (string | number)[] {
  switch (subject.type) {
    case 'pull':
      return [subject.number, subject.baseBranch, ...(subject.draft ? ['draft'] : [])];
    case 'push':
      return [subject.branch, subject.before ?? ''];
    case 'queue':
      return [subject.base];
    case 'release':
      return [subject.tag];
  }
}

/** A pull request comes back as its number, since its base may have changed since. Null for anything else's id. */
export function readExternalId(id: string, head: string): Subject | number | null {
  const [type, first, second] = id.split(' ')[0]!.split(':');
  if (!first) return null;
  if (type === 'pull') return Number(first) || null;
  if (type === 'push') return { type, branch: first, before: second || null, head };
  if (type === 'queue') return { type, base: first, head };
  return type === 'release' ? { type, tag: first, head } : null;
}
