// The entry point of an analyst's process. See analyst.ts for the other side.
import { tuneEngine } from '../../engine.ts';
import { UserError } from '../../errors.ts';
import { loadParser } from '../../java/parser.ts';
import { OpenClone } from './open-clone.ts';
import { OUT_OF_MEMORY, type Request, type Response } from './orders.ts';
import { report } from './reports.ts';

const WATCH_MS = 200;

function main(megabytes: number, scratch: string): void {
  tuneEngine();
  // The parent removes this folder, however we end.
  Object.assign(process.env, { TMPDIR: scratch, TEMP: scratch });
  const clones = new Map<string, OpenClone>();

  /** V8's limit covers only one thread's heap. This covers buffers and other threads too. */
  function enforceMemoryLimit(): void {
    if (process.memoryUsage.rss() > megabytes * 2 ** 20) process.exit(OUT_OF_MEMORY);
  }

  async function respond({ order, clone, keep }: Request): Promise<Response> {
    try {
      for (const [name, open] of clones) {
        if (name !== clone && !keep.includes(name) && clones.delete(name)) await open.close();
      }
      const open = clones.get(clone) ?? (await OpenClone.open(order.folder));
      clones.set(clone, open);
      // A short analysis can end before the timer's next look.
      enforceMemoryLimit();
      return { report: await report(open, order) };
    } catch (error) {
      if (error instanceof UserError)
        return { refusal: { code: error.code, message: error.message, advice: error.advice } };
      const { message, stack } = error as Error;
      return { failure: { message, stack } };
    }
  }

  process.on('message', async (request: Request) => process.send?.(await respond(request)));
  process.on('disconnect', () => process.exit());
  // The parent may have died while the modules were loading.
  if (!process.connected) process.exit();
  setInterval(enforceMemoryLimit, WATCH_MS);
  // Or the first check that needs a proof would wait for it.
  loadParser();
}

main(Number(process.argv[2]), process.argv[3]!);
