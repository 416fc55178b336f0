import { gitRecords, noneOnStatusOne } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';

/** Takes `https://user:token@host/owner/name.git`, `ssh://git@host:22/owner/name` and `git@host:owner/name`. */
const REMOTE = /^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]+)(?::\d+(?=\/))?[:/]([\w.-]+\/[\w./-]+?)(?:\.git)?\/?$/;

export async function webAddress({ location }: Repository): Promise<string | null> {
  const [remote] = await gitRecords(location.inPlace, ['config', '--get', 'remote.origin.url']).catch(noneOnStatusOne);
  const [, host, path] = REMOTE.exec(remote ?? '') ?? [];
  // Other hosts lay their pages out in other ways.
  return host && /\bgit(hub|lab)\..|\.ghe\.com$/.test(host) ? `https://${host}/${path}` : null;
}
