import { and, eq, gt, inArray, lt, ne, type SQL, sql } from 'drizzle-orm';
import type { RepositoryKey } from '../tasks.ts';
import type { Orm } from './database.ts';
import { duties, leases, pulls, repositories, warnings } from './schema.ts';

const KEEP_DAYS = 180;
const OWNED = [repositories, pulls, warnings];

/** What git cannot give back. Every query about a repository names its installation too. */
export class Records {
  readonly #orm: Orm;

  constructor(orm: Orm) {
    this.#orm = orm;
  }

  /** Must come before anything is written to disk, since folders without a row are swept away. */
  async remember(key: RepositoryKey): Promise<void> {
    await this.#orm.insert(repositories).values(owner(key)).onConflictDoNothing();
  }

  /** Those of one installation, or of all. */
  repositories(installation?: number): Promise<RepositoryKey[]> {
    return this.#orm
      .select({ installation: repositories.installation, id: repositories.repository })
      .from(repositories)
      .where(installation === undefined ? undefined : eq(repositories.installation, installation));
  }

  async has(key: RepositoryKey): Promise<boolean> {
    return (await this.#orm.$count(repositories, ownedBy(repositories, key))) > 0;
  }

  /** The installations that held this repository before it was transferred. */
  async formerOwners({ installation, id }: RepositoryKey): Promise<number[]> {
    const rows = await this.#orm
      .select({ installation: repositories.installation })
      .from(repositories)
      .where(and(eq(repositories.repository, id), ne(repositories.installation, installation)));
    return rows.map((row) => row.installation);
  }

  async forget(installation: number, ids: number[] | null): Promise<void> {
    for (const table of OWNED) {
      const chosen = ids ? inArray(table.repository, ids) : undefined;
      await this.#orm.delete(table).where(and(eq(table.installation, installation), chosen));
    }
  }

  async knownTags(key: RepositoryKey): Promise<string[] | null> {
    const [row] = await this.#orm.select().from(repositories).where(ownedBy(repositories, key));
    return row?.tags ?? null;
  }

  /** Adds and never removes, because another worker's fetch may be newer than ours. */
  async addTags(key: RepositoryKey, names: string[]): Promise<void> {
    const added = sql`array(select jsonb_array_elements_text(${JSON.stringify(names)}::text::jsonb))`;
    await this.#orm
      .update(repositories)
      .set({ tags: sql`array(select distinct unnest(${repositories.tags} || ${added}))` })
      .where(ownedBy(repositories, key));
  }

  async notePull(key: RepositoryKey, pull: number, updatedAt: string): Promise<void> {
    await this.#orm
      .insert(pulls)
      .values({ ...owner(key), pull, updated: new Date(updatedAt) })
      .onConflictDoUpdate({
        target: [pulls.installation, pulls.repository, pulls.pull],
        set: { updated: sql`greatest(${pulls.updated}, excluded.updated)` },
      });
  }

  /** Times have whole seconds. Of two states within one second neither is known to be newer, so both are checked. */
  async isSuperseded(key: RepositoryKey, pull: number, updatedAt: string): Promise<boolean> {
    const newer = and(ownedBy(pulls, key), eq(pulls.pull, pull), gt(pulls.updated, new Date(updatedAt)));
    return (await this.#orm.$count(pulls, newer)) > 0;
  }

  async noteWarnings(key: RepositoryKey, pull: number, run: string, ids: string[]): Promise<void> {
    await this.#orm
      .insert(warnings)
      .values({ ...owner(key), pull, run, ids })
      .onConflictDoUpdate({
        target: [warnings.installation, warnings.repository, warnings.pull, warnings.run],
        set: { ids },
      });
  }

  async dismiss(key: RepositoryKey, run: string): Promise<void> {
    await this.#orm
      .update(warnings)
      .set({ dismissed: true })
      .where(and(ownedBy(warnings, key), eq(warnings.run, run)));
  }

  async dismissed(key: RepositoryKey, pull: number): Promise<string[]> {
    const rows = await this.#orm
      .select({ ids: warnings.ids })
      .from(warnings)
      .where(and(ownedBy(warnings, key), eq(warnings.pull, pull), eq(warnings.dismissed, true)));
    return rows.flatMap((row) => row.ids);
  }

  async lastDone(name: string): Promise<Date | null> {
    const [row] = await this.#orm.select().from(duties).where(eq(duties.name, name));
    return row?.done ?? null;
  }

  async noteDone(name: string, done: Date): Promise<void> {
    await this.#orm.insert(duties).values({ name, done }).onConflictDoUpdate({ target: duties.name, set: { done } });
  }

  async prune(): Promise<void> {
    const cutOff = sql`now() - make_interval(days => ${KEEP_DAYS})`;
    await this.#orm.delete(pulls).where(lt(pulls.updated, cutOff));
    await this.#orm.delete(warnings).where(lt(warnings.created, cutOff));
    await this.#orm.delete(leases).where(lt(leases.expires, sql`now() - interval '1 hour'`));
  }
}

function owner({ installation, id }: RepositoryKey): { installation: number; repository: number } {
  return { installation, repository: id };
}

function ownedBy(table: (typeof OWNED)[number], { installation, id }: RepositoryKey): SQL | undefined {
  return and(eq(table.installation, installation), eq(table.repository, id));
}
