import { settle } from '../../java/pending.ts';
import type { Program } from '../../java/program.ts';
import type { SourceFile } from '../../java/source-file.ts';
import type { Node } from '../graph/nodes.ts';
import { usesIn } from '../users.ts';
import type { Resolver, Verdict } from './reach.ts';

/** Limits of work, not of time, so that every run gives the same answer. They come to about a quarter of a second. */
const MOST_TOKENS = 8000;
const MOST_BYTES = 250_000;

/** Asks the binder about the uses that the graph suspects. */
export class BoundedResolver implements Resolver {
  readonly #program: Program;
  readonly #fileAt: (path: string) => SourceFile | null;
  readonly #read = new Set<SourceFile>();
  #tokens = 0;
  #bytes = 0;

  /** `fileAt` gives the program's own files, and may throw `Pending`. */
  constructor(program: Program, fileAt: (path: string) => SourceFile | null) {
    this.#program = program;
    this.#fileAt = fileAt;
  }

  get isAvailable(): boolean {
    return this.#tokens < MOST_TOKENS && this.#bytes < MOST_BYTES;
  }

  check(from: Node, to: Node): Promise<Verdict> {
    return settle(() => {
      const [user, target] = [from, to].map(({ file, index }) => this.#fileAt(file.path)?.elements[index]);
      if (!user || !target) return 'unchecked';
      if (!this.#read.has(user.file)) this.#bytes += user.file.source.length;
      this.#read.add(user.file);
      const uses = usesIn(this.#program, user, target);
      this.#tokens += user.tokens.length;
      return uses.length === 0 ? 'refuted' : uses.some(({ resolved }) => resolved) ? 'resolved' : 'possible';
    });
  }
}
