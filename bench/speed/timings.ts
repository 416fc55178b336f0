import { quantile } from 'simple-statistics';
import { markdownTable } from '../../src/report/escape.ts';

/** Seconds by operation. The first run of each is the cold one. */
export class Timings {
  readonly #runs = new Map<string, { wall: number; cpu: number | null }[]>();

  /** `work` gives its CPU seconds. */
  async time(operation: string, work: () => Promise<number>): Promise<void> {
    const start = performance.now();
    const cpu = await work();
    this.record(operation, (performance.now() - start) / 1000, cpu);
  }

  record(operation: string, wall: number, cpu: number | null = null): void {
    this.#runs.set(operation, [...(this.#runs.get(operation) ?? []), { wall, cpu }]);
  }

  table(): string {
    const rows = [...this.#runs].map(([operation, runs]) => {
      const wall = runs.map((run) => run.wall);
      const cpu = runs.flatMap((run) => run.cpu ?? []);
      const figures = [wall[0], share(wall, 0.5), share(wall, 0.95), cpu[0], share(cpu, 0.5), share(cpu, 0.95)];
      return [
        operation,
        String(runs.length),
        ...figures.map((seconds) => seconds?.toFixed(seconds < 10 ? 2 : 0) ?? ''),
      ];
    });
    return markdownTable(['Seconds', 'Runs', 'First', 'Median', 'p95', 'CPU, first', 'CPU, median', 'CPU, p95'], rows);
  }
}

function share(values: number[], below: number): number | undefined {
  return values.length > 1 ? quantile(values, below) : undefined;
}
