import { fileKind } from '../changes/file-kinds.ts';
import type { History } from '../history/types.ts';
import { type OutlineEntry, outline } from '../java/outline.ts';

export interface FileOutline {
  generated: boolean;
  packageName: string;
  /** Qualified names, with `*` for a whole package. */
  imports: string[];
  entries: OutlineEntry[];
}

/** Outlines of Java blobs, each read once: neighbouring releases share most of their files. */
export class Outlines {
  readonly #history: History;
  readonly #known = new Map<string, Promise<FileOutline | null>>();

  constructor(history: History) {
    this.#history = history;
  }

  /** Null when the clone lacks the blob. */
  read(blob: string): Promise<FileOutline | null> {
    if (!this.#known.has(blob)) this.#known.set(blob, this.#history.repository.readBlob(blob).then(outlineFile));
    return this.#known.get(blob)!;
  }
}

function outlineFile(source: Buffer | null): FileOutline | null {
  if (!source) return null;
  const text = source.toString();
  const generated = fileKind('Any.java', source) === 'generated';
  return {
    generated,
    packageName: /^\W{0,3}package\s+([\w.]+)\s*;/m.exec(text)?.[1] ?? '',
    imports: [...text.matchAll(/^import +(?:static +)?([\w.*]+)/gm)].map((match) => match[1]!),
    entries: generated ? [] : outline(source),
  };
}
