/** How many times its slots an elastic share may grow to. */
const STRETCH = 4;
const REMEMBERED = 200;

/** Shares slots between installations: the one that was served longest ago goes next. */
export class Turns {
  readonly #slots: number;
  readonly #most: number;
  readonly #running = new Map<number, number>();
  /** The longest ago first. */
  readonly #served = new Set<number>();
  readonly #waiting = new Map<number, (() => void)[]>();
  #total = 0;

  constructor(slots: number, most: number = slots) {
    this.#slots = slots;
    this.#most = most;
  }

  /** For work that waits on the network and may hang. An installation gets its share even while others hold every slot. */
  static elastic(slots: number): Turns {
    return new Turns(slots, slots * STRETCH);
  }

  get hasRoom(): boolean {
    return this.#total < this.#most;
  }

  /** The installations that have their share. */
  get skipped(): number[] {
    return [...this.#running.keys()].filter((installation) => !this.admits(installation));
  }

  get served(): number[] {
    return [...this.#served];
  }

  admits(installation: number): boolean {
    if (this.#total < this.#slots) return true;
    return this.hasRoom && (this.#running.get(installation) ?? 0) < this.#slots / this.#running.size;
  }

  /** Takes a slot, for a caller that keeps its own queue. Returns the function that gives it back. */
  begin(installation: number): () => void {
    this.#count(installation, 1);
    this.#served.delete(installation);
    this.#served.add(installation);
    if (this.#served.size > REMEMBERED) this.#served.delete(this.served[0]!);
    return () => {
      this.#count(installation, -1);
      this.#startWaiting();
    };
  }

  /** Runs `work` in the installation's turn. */
  async run<Result>(installation: number, work: () => Promise<Result>): Promise<Result> {
    const end = await new Promise<() => void>((resolve) => {
      const line = this.#waiting.get(installation) ?? [];
      line.push(() => resolve(this.begin(installation)));
      this.#waiting.set(installation, line);
      this.#startWaiting();
    });
    try {
      return await work();
    } finally {
      end();
    }
  }

  #startWaiting(): void {
    while (this.hasRoom) {
      const newcomers = [...this.#waiting.keys()].filter((installation) => !this.#served.has(installation));
      const next = [...newcomers, ...this.#served].find((each) => this.#waiting.has(each) && this.admits(each));
      if (next === undefined) return;
      const line = this.#waiting.get(next)!;
      line.shift()!();
      if (line.length === 0) this.#waiting.delete(next);
    }
  }

  #count(installation: number, change: number): void {
    const running = (this.#running.get(installation) ?? 0) + change;
    if (running > 0) this.#running.set(installation, running);
    else this.#running.delete(installation);
    this.#total += change;
  }
}
