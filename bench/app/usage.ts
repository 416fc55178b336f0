import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;
const PAGES_PER_MEGABYTE = 256;
const SAMPLE_MS = 100;
/** Until it runs its own program, a child shows its parent's memory, which it only shares. */
const FORKED_WITHOUT_EXEC = 0x40;

interface Usage {
  /** With that of the children that it has waited for. */
  cpuSeconds: number;
  megabytes: number;
}

/** Time, and sampled peaks of resident memory, of a process and its descendants while `work` runs. Linux only. */
export async function measure(pid: number, work: () => Promise<void>) {
  const started = performance.now();
  const samples = [family(pid)];
  const timer = setInterval(() => samples.push(family(pid)), SAMPLE_MS);
  await work().finally(() => clearInterval(timer));
  const peak = (of: (sample: Usage[]) => number) =>
    Math.round(samples.reduce((most, each) => Math.max(most, of(each)), 0));
  return {
    seconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    cpuSeconds: Number((total(family(pid), 'cpuSeconds') - total(samples[0]!, 'cpuSeconds')).toFixed(1)),
    serverMB: peak(([server]) => server?.megabytes ?? 0),
    largestChildMB: peak(([, ...children]) => Math.max(0, ...children.map(({ megabytes }) => megabytes))),
    allMB: peak((sample) => total(sample, 'megabytes')),
  };
}

function total(sample: Usage[], field: keyof Usage): number {
  return sample.reduce((sum, usage) => sum + usage[field], 0);
}

/** The process first. Empty if it has just ended. */
function family(pid: number): Usage[] {
  try {
    // Counted from the state, which is the third field in proc(5).
    const fields = readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1)!.split(' ').map(Number);
    if (fields[6]! & FORKED_WITHOUT_EXEC) return [];
    const cpuSeconds = fields.slice(11, 15).reduce((a, b) => a + b) / TICKS_PER_SECOND;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').match(/\d+/g) ?? [],
    );
    return [{ cpuSeconds, megabytes: fields[21]! / PAGES_PER_MEGABYTE }, ...children.map(Number).flatMap(family)];
  } catch {
    return [];
  }
}
