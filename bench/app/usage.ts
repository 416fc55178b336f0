import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;
const PAGES_PER_MEGABYTE = 256;

export interface Usage {
  /** Of the living processes and of those that they have waited for. */
  cpuSeconds: number;
  /** Resident memory: of the group's leader, of the largest of the others, and of all. */
  megabytes: { leader: number; largest: number; all: number };
}

/** What a process group uses, from Linux's /proc. */
export function groupUsage(leader: number): Usage {
  const usage = { cpuSeconds: 0, megabytes: { leader: 0, largest: 0, all: 0 } };
  for (const pid of readdirSync('/proc').filter(Number)) {
    // Counted from the state, which is the third field in proc(5).
    const fields = readStat(pid).split(') ').at(-1)!.split(' ').map(Number);
    if (fields[2] !== leader) continue;
    usage.cpuSeconds += fields.slice(11, 15).reduce((a, b) => a + b) / TICKS_PER_SECOND;
    const megabytes = Math.round(fields[21]! / PAGES_PER_MEGABYTE);
    const kind = Number(pid) === leader ? 'leader' : 'largest';
    usage.megabytes[kind] = Math.max(usage.megabytes[kind], megabytes);
    usage.megabytes.all += megabytes;
  }
  return usage;
}

/** Time, and the peaks of memory sampled every 100 ms, while `work` runs. */
export async function measure(leader: number, work: () => Promise<void>) {
  const [started, before] = [performance.now(), groupUsage(leader)];
  const samples = [before];
  const timer = setInterval(() => samples.push(groupUsage(leader)), 100);
  await work().finally(() => clearInterval(timer));
  const peak = (kind: keyof Usage['megabytes']) => Math.max(...samples.map(({ megabytes }) => megabytes[kind]));
  return {
    seconds: Number(((performance.now() - started) / 1000).toFixed(1)),
    cpuSeconds: Number((groupUsage(leader).cpuSeconds - before.cpuSeconds).toFixed(1)),
    serverMB: peak('leader'),
    largestChildMB: peak('largest'),
    allMB: peak('all'),
  };
}

function readStat(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'latin1');
  } catch {
    return '';
  }
}
