import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync } from 'node:fs';

/** The journal is otherwise written every five seconds, which would save much that nobody synced. */
const MOUNT_OPTIONS = 'loop,commit=600';

/** An ext4 disk in a file, mounted at `folder`. It needs Linux and root. */
export class LoopDisk {
  readonly #folder: string;
  readonly #image: string;

  constructor(folder: string, size = '2G') {
    this.#folder = folder;
    this.#image = `${folder}.img`;
    mkdirSync(folder);
    execFileSync('mkfs.ext4', ['-q', '-E', 'lazy_itable_init=0,lazy_journal_init=0', this.#image, size]);
    this.#mount();
  }

  /**
   * Discards every write that has not reached the disk. Kill the writers first. The copy is of the device, below the
   * page cache that a copy of the folder would read.
   */
  cutPower(): void {
    const survivor = `${this.#image}.cut`;
    execFileSync('cp', ['--sparse=always', this.#image, survivor]);
    this.unmount();
    renameSync(survivor, this.#image);
    this.#mount();
  }

  unmount(): void {
    execFileSync('umount', ['--lazy', this.#folder]);
  }

  #mount(): void {
    execFileSync('mount', ['-o', MOUNT_OPTIONS, this.#image, this.#folder]);
  }
}
