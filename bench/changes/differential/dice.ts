import { type Random, seededRandom } from '../../../src/learning/random.ts';

/** Seeded choices. */
export class Dice {
  readonly #random: Random;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  chance(probability: number): boolean {
    return this.#random() < probability;
  }

  pick<T>(...options: T[]): T {
    return options[Math.floor(this.#random() * options.length)]!;
  }

  /** One of the options, which are separated by ` | `. */
  choose(options: string): string {
    return this.pick(...options.split(/\s\|\s/)).trim();
  }

  /** The text, or nothing. */
  maybe(text: string, probability = 0.5): string {
    return this.chance(probability) ? text : '';
  }
}
