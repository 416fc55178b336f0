import { gitRecords, noneOnStatusOne } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';

/** Takes `https://user:token@host/owner/name.git`, `ssh://git@host:22/owner/name` and `git@host:owner/name`. */
const REMOTE = /^(?:(\w+):\/\/)?(?:[^/]*@)?([\w.-]+)(:\d+(?=\/))?[:/]([\w.-]+\/[\w./-]+?)(?:\.git)?\/?$/;
/** The hosts for SSH on port 443, and aliases in `~/.ssh/config` such as `github.com-work`. */
const SSH_ALIAS = /^(?:(?:alt)?ssh\.)?(git(?:hub|lab)\.com)(?:-[\w-]+)?$/;

export async function webAddress({ location }: Repository): Promise<string | null> {
  const [remote] = await gitRecords(location.inPlace, ['config', '--get', 'remote.origin.url']).catch(noneOnStatusOne);
  const [, scheme, host, port = '', path] = REMOTE.exec(remote ?? '') ?? [];
  // Other hosts lay their pages out in other ways.
  if (!host || !/\bgit(hub|lab)\..|\.ghe\.com$/.test(host)) return null;
  return `https://${scheme === 'https' ? host + port : host.replace(SSH_ALIAS, '$1')}/${path}`;
}
