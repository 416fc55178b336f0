import { LRUCache } from 'lru-cache';
import type { ProbotOctokit } from 'probot';
import { type ConfigFile, findConfigFile } from '../../config/file.ts';
import { Later } from '../later.ts';
import { type GitHubRepository, type Repository, repositoryPath, toRepository } from '../tasks.ts';
import type { Octokit } from './client.ts';
import { isRefusal, nullIfMissing } from './failures.ts';

/** A token lasts an hour, so one from this cache has fifty minutes left: more than any fetch may take. */
const REUSE_MS = 10 * 60_000;
const PAGE = 100;

type Listed = GitHubRepository & { language: string | null; archived: boolean };

/** The way into one repository. The token opens no other, and lives only in memory. */
export interface Access {
  /** Under its current name. */
  repository: Repository;
  owner: string;
  repo: string;
  token: string;
  octokit: Octokit;
  /** The configuration in the owner's public `.github` repository, for a repository that has none. */
  sharedConfig(): Promise<ConfigFile | null>;
}

/** The App was uninstalled or suspended, or the repository was deleted, moved or taken out of the installation. */
export class NoAccess extends Error {
  readonly suspended: boolean;

  constructor(suspended: boolean) {
    super(suspended ? 'The installation is suspended' : 'The App has no access to the repository any more');
    this.suspended = suspended;
  }
}

export class GitHub {
  /** Authenticated as the App itself. */
  readonly app: Octokit;
  readonly appId: number;
  readonly #Client: typeof ProbotOctokit;
  readonly #accesses = new LRUCache<string, Access>({ max: 1000, ttl: REUSE_MS });
  #login: string | undefined;

  constructor(app: Octokit, appId: number, Client: typeof ProbotOctokit) {
    this.app = app;
    this.appId = appId;
    this.#Client = Client;
  }

  /** The name under which our comments appear. */
  async login(): Promise<string> {
    this.#login ??= `${(await this.app.rest.apps.getAuthenticated()).data?.slug}[bot]`;
    return this.#login;
  }

  /** `fresh` asks GitHub again, which is how a rename or an uninstall comes to light. */
  async access(repository: Repository, fresh = false): Promise<Access> {
    const key = `${repositoryPath(repository)} ${repository.name} ${repository.defaultBranch}`;
    const access = (fresh ? undefined : this.#accesses.get(key)) ?? (await this.#open(repository));
    this.#accesses.set(key, access, { noUpdateTTL: !fresh });
    return access;
  }

  /** All of the installation's repositories, by id. */
  async repositories(installation: number): Promise<Map<number, Listed>> {
    const { token } = await this.#mint(installation, { permissions: { metadata: 'read' } });
    const { apps } = this.#client(installation, token).rest;
    const listed = new Map<number, Listed>();
    for (let page = 1, total: number | undefined; ; page++) {
      const { data } = await apps.listReposAccessibleToInstallation({ per_page: PAGE, page });
      total ??= data.total_count;
      // A removal shifts the pages, and a repository that was skipped would lose its dismissals.
      if (data.total_count !== total) throw new Later(1, 'The installation changed while it was listed');
      for (const repository of data.repositories) listed.set(Number(repository.id), repository);
      if (page * PAGE >= total) return listed;
    }
  }

  async #open(known: Repository): Promise<Access> {
    const { token, repositories } = await this.#mint(known.installation, { repository_ids: [known.id] });
    const [current] = repositories ?? [];
    const repository = current && current.full_name !== known.name ? toRepository(known.installation, current) : known;
    const [owner = '', repo = ''] = repository.name.split('/');
    const octokit = this.#client(known.installation, token);
    let shared: Promise<ConfigFile | null> | undefined;
    function sharedConfig(): Promise<ConfigFile | null> {
      shared ??= readSharedConfig(octokit, owner).catch((error) => {
        shared = undefined;
        throw error;
      });
      return shared;
    }
    return { repository, owner, repo, token, octokit, sharedConfig };
  }

  /** Not `octokit.auth({ type: 'installation' })`, which ignores the base address and calls the public GitHub. */
  async #mint(installation: number, scope: { repository_ids: number[] } | { permissions: { metadata: 'read' } }) {
    try {
      return (await this.app.rest.apps.createInstallationAccessToken({ installation_id: installation, ...scope })).data;
    } catch (error) {
      if (isRefusal(error, 404, 422)) throw new NoAccess(false);
      if (isRefusal(error, 403) && /suspended/i.test((error as Error).message)) throw new NoAccess(true);
      throw error;
    }
  }

  #client(installation: number, token: string): Octokit {
    const throttle = { id: String(installation), onRateLimit() {}, onSecondaryRateLimit() {} };
    return new this.#Client({ auth: { token }, throttle });
  }
}

function readSharedConfig(octokit: Octokit, owner: string): Promise<ConfigFile | null> {
  return findConfigFile(async (path) => {
    const answer = await octokit.rest.repos.getContent({ owner, repo: '.github', path }).catch(nullIfMissing);
    return answer && 'content' in answer.data ? Buffer.from(answer.data.content, 'base64') : null;
  });
}
