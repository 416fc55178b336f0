import type { Access } from './access.ts';
import { nullIfMissing } from './failures.ts';

const WRITING_ROLES = ['admin', 'maintain', 'write'];
const READING_ROLES = ['triage', 'read'];

/** A comment's `author_association` is no guide: it shows private members as mere contributors. */
export async function canWrite({ octokit, owner, repo }: Access, username: string): Promise<boolean> {
  const answer = await octokit.rest.repos
    .getCollaboratorPermissionLevel({ owner, repo, username })
    .catch(nullIfMissing);
  if (!answer) return false;
  const { role_name: role, permission } = answer.data;
  // A custom role has a name of its own, and `permission` tells what it is based on.
  return WRITING_ROLES.includes([...WRITING_ROLES, ...READING_ROLES].includes(role) ? role : permission);
}
