import { parentPort, workerData } from 'node:worker_threads';
import { UserError } from '../../errors.ts';
import type { Location } from '../../git/location.ts';
import { Repository } from '../../git/repository.ts';
import type { WorkerReply } from './pool.ts';
import { StepReader } from './reader.ts';
import type { Step, StepRequest } from './types.ts';

const repository = new Repository(workerData as Location);
const reader = new StepReader(repository);
let reading: Promise<void> | undefined;
let stopping = false;

async function readBatch(commits: StepRequest[]): Promise<WorkerReply> {
  const steps: Step[] = [];
  try {
    for await (const step of reader.read(commits)) {
      if (stopping) break;
      steps.push(step);
    }
    return { steps };
  } catch (error) {
    // An error loses its class and fields on the way between threads.
    const user = error instanceof UserError ? { code: error.code, advice: error.advice } : undefined;
    return { steps, failure: { error: error as Error, user } };
  }
}

parentPort!.on('message', async (commits: StepRequest[] | null) => {
  if (commits) {
    reading = readBatch(commits).then((reply) => parentPort!.postMessage(reply));
    return;
  }
  stopping = true;
  await reading;
  // A thread that ends before its child processes leaves them as zombies.
  await repository.disconnect();
  parentPort!.close();
});
