import { needsReview } from '../../changes/categories.ts';
import type { Place } from '../../changes/types.ts';
import type { Hunk } from '../../git/types.ts';
import type { ChangeRecord, FileLineage, History, LineOrigin } from '../types.ts';
import type { Neighbours } from './neighbours.ts';
import { addIdentities, type Repair } from './repairs.ts';
import type { Identities } from './types.ts';

/** Following a line through its earlier edits reads old changes, which a large fix would not repay. */
const MOST_FOLLOWED_LINES = 20;
/** Of one member. It keeps the work linear in a rewrite of a huge method. */
const MOST_HUNKS = 20;
/** A file's latest authors are suspects even where the fix lies elsewhere in it. */
const LATEST_IN_FILE = 3;
/** So many changes of a file's behaviour are searched for edits of the fixed methods and their neighbours. */
const RECENT_IN_FILE = 20;
/** Clocks differ, and exports give no time zone. */
const SLACK_SECONDS = 86_400;

const NOT_RECENT = { changesSince: RECENT_IN_FILE, editedNeighbour: false, leftBehind: false };

/** A commit that a fix leads to, and how. */
export interface Suspect extends Identities {
  commit: string;
  /** Its lines that the fix deletes or edits. */
  deleted: Place[];
  /** Those of them that were edited again between the report and the fix. */
  reworked: number;
  /** Its lines right above or below a change of the fix. */
  adjacent: Place[];
  /** Lines of the fix for which plain blame names it, be it for a move or a rename. */
  blamed: number;
  /** Lines of the fix that it wrote before another commit edited them. */
  earlier: number;
  /** For each change of the fix, one over the distance to its nearest line in the same member, summed. */
  nearness: number;
  /** Its share of the lines of each fixed member, summed. */
  authorship: number;
  /** How often the behaviour of a fixed file has changed since, up to a limit. */
  changesSince: number;
  /** It edited a caller or callee of a fixed method, or another user of its fields. */
  editedNeighbour: boolean;
  /** It added a member that a fixed method had not caught up with until the fix. */
  leftBehind: boolean;
}

/** Gathers the commits behind the lines that a fix changes, around them, and recent in their files. */
export class Suspects {
  readonly #history: History;
  readonly #fix: ChangeRecord;
  readonly #reportedAt: number;
  readonly #found = new Map<string, Suspect>();
  #followed = 0;

  constructor(history: History, fix: ChangeRecord, repairs: readonly Repair[], reportedAt: number) {
    this.#reportedAt = reportedAt;
    this.#history = history;
    this.#fix = fix;
    for (const repair of repairs) {
      const before = fix.before(repair.index);
      if (!before) continue;
      this.#addDeleted(repair, before);
      this.#addSurrounding(repair, before);
    }
  }

  /** Those written before the report, newest first. */
  all(): Suspect[] {
    const commits = [...this.#found.keys()].filter((commit) => this.#isInTime(commit));
    return newestFirst(this.#history, commits).map((commit) => this.of(commit));
  }

  of(commit: string): Suspect {
    let suspect = this.#found.get(commit);
    if (!suspect) {
      const evidence = { deleted: [], reworked: 0, adjacent: [], blamed: 0, earlier: 0, nearness: 0, authorship: 0 };
      suspect = { commit, files: [], classes: [], methods: [], ...evidence, ...NOT_RECENT };
      this.#found.set(commit, suspect);
    }
    return suspect;
  }

  #implicate(commit: string, before: FileLineage, element: number): Suspect {
    const suspect = this.of(commit);
    addIdentities(suspect, before.id, this.#fix.touches.elements[element]);
    return suspect;
  }

  #addDeleted({ deleted }: Repair, before: FileLineage): void {
    for (const { line, element } of deleted) {
      this.#implicate(before.blame(line).commit, before, element).blamed++;
      const last = before.origin(line);
      const [origin, earlier] = this.#edits(last);
      if (origin && origin !== last) this.of(origin.commit).reworked++;
      if (origin) this.#implicate(origin.commit, before, element).deleted.push(placeOf(origin));
      if (earlier) this.#implicate(earlier.commit, before, element).earlier++;
    }
  }

  /** The last two real edits of a line before the report. A later edit was at most a failed attempt at the fix. */
  #edits(origin: LineOrigin): LineOrigin[] {
    const edits = this.#isInTime(origin.commit) ? [origin] : [];
    if (this.#followed++ >= MOST_FOLLOWED_LINES) return edits;
    for (const event of this.#history.lineHistory(origin)) {
      if (event.commit === origin.commit || !needsReview(event.category) || !this.#isInTime(event.commit)) continue;
      if (edits.push(event) === 2) break;
    }
    return edits;
  }

  #isInTime(commit: string): boolean {
    return this.#history.commit(commit).authoredAt <= this.#reportedAt + SLACK_SECONDS;
  }

  /** This is all that a fix which only adds lines has to go on. */
  #addSurrounding({ file, oldLogic, deleted, added }: Repair, before: FileLineage): void {
    const members = new Map<number, Hunk[]>();
    for (const [lines, start, count] of [
      [deleted, 'oldStart', 'oldCount'],
      [added, 'newStart', 'newCount'],
    ] as const) {
      let at = 0;
      for (const { line, element } of lines) {
        while (file.hunks?.[at] && file.hunks[at]![start] + file.hunks[at]![count] <= line) at++;
        const hunk = file.hunks?.[at];
        const hunks = members.get(element) ?? [];
        if (hunk && hunks.length < MOST_HUNKS && !hunks.includes(hunk)) members.set(element, [...hunks, hunk]);
      }
    }
    for (const [element, hunks] of members) {
      const { kind, before: member } = this.#fix.change.elements[element] ?? {};
      if (!member || kind === 'class' || member.path !== file.before!.path) continue;
      const origins = new Map<number, LineOrigin>();
      for (const line of oldLogic)
        if (line >= member.startLine && line <= member.endLine) origins.set(line, before.origin(line));
      for (const { commit } of origins.values())
        this.#implicate(commit, before, element).authorship += 1 / origins.size;
      for (const hunk of hunks) this.#addNear(hunk, [...origins]);
    }
  }

  #addNear({ oldStart, oldCount }: Hunk, origins: [number, LineOrigin][]): void {
    const above = origins.filter(([line]) => line < oldStart).reverse();
    const below = origins.filter(([line]) => line >= oldStart + oldCount);
    const nearest = new Map<string, number>();
    for (const side of [above, below]) {
      for (const [distance, [, origin]] of side.entries()) {
        nearest.set(origin.commit, Math.min(nearest.get(origin.commit) ?? Infinity, distance));
        if (distance === 0) this.of(origin.commit).adjacent.push(placeOf(origin));
      }
    }
    for (const [commit, distance] of nearest) this.of(commit).nearness += 1 / (1 + distance);
  }

  /** Lines lead neither to a commit that only removed code, nor to one that changed what the fixed code relies on. */
  addRecent(parent: string, { file }: Repair, before: FileLineage, { related, newlyUsed }: Neighbours): void {
    const fixed = this.#fix.touches.elements;
    let changesSince = 0;
    let untouched = true;
    for (const commit of this.#history.fileHistory(parent, file.before!.path)) {
      const { files, elements } = this.#history.touches(commit);
      const touch = files.find(({ id }) => id === before.id);
      if (!touch || touch.reviewAdded + touch.reviewDeleted === 0 || !this.#isInTime(commit)) continue;
      const edited = elements.filter((each) => each.file === touch && each.behaviour && each.kind !== 'class');
      const same = edited
        .map(({ id }) => fixed.findIndex((each) => each.id === id && each.behaviour))
        .filter((at) => at >= 0);
      const editedNeighbour = edited.some(({ id }) => related.has(id));
      untouched &&= same.length === 0;
      if (changesSince < LATEST_IN_FILE || same.length > 0 || editedNeighbour || this.#found.has(commit)) {
        const suspect = this.#implicate(commit, before, -1);
        for (const element of same) this.#implicate(commit, before, element);
        suspect.changesSince = Math.min(suspect.changesSince, changesSince);
        suspect.editedNeighbour ||= editedNeighbour;
        suspect.leftBehind ||= untouched && edited.some(({ id, status }) => status === 'added' && newlyUsed.has(id));
      }
      if (++changesSince === RECENT_IN_FILE) return;
    }
  }
}

export function newestFirst(history: History, commits: Iterable<string>): string[] {
  return [...commits]
    .map((id) => history.commit(id))
    .sort((a, b) => b.committedAt - a.committedAt || b.depth - a.depth || (a.id < b.id ? -1 : 1))
    .map(({ id }) => id);
}

function placeOf({ path, line }: LineOrigin): Place {
  return { path, line };
}
