import { describe, expect, test } from 'vitest';
import { needsReview } from '../../../src/changes/categories.ts';
import { analyse, categories } from '../support.ts';

/**
 * A case is one text for both versions: `«old→new»` marks each difference, and `--- path` starts another file.
 * It is laid out with a statement on each line, so that git's lines are what they would be in real code.
 * In an impure case, `/*!*\/` marks a line that must need review.
 */
export function versions(text) {
  return [1, 2].map((side) => {
    const chosen = text.replace(/«([^→»]*)→([^»]*)»/g, (...parts) => parts[side]);
    const parts = `--- A.java ${chosen}`.split(/--- (\S+)/).slice(1);
    const files = {};
    for (let i = 0; i < parts.length; i += 2) {
      const content = parts[i].endsWith('.java') ? layOut(parts[i + 1]) : parts[i + 1];
      if (content.trim()) files[parts[i]] = content;
    }
    return files;
  });
}

function layOut(code) {
  return code
    .replace(/([;{}]) +/g, '$1\n')
    .trim()
    .concat('\n');
}

export function analyseCase(text) {
  return analyse(...versions(text));
}

function markedLines(text, change) {
  return versions(text).flatMap((files, side) =>
    Object.entries(files).flatMap(([path, content]) =>
      content
        .split('\n')
        .flatMap((line, i) =>
          line.includes('/*!*/') ? categories(change, side ? 'added' : 'deleted', path)[i + 1] : [],
        ),
    ),
  );
}

/** Declares the tests for one kind of change. */
export function cases(title, { pure = {}, impure = {} }) {
  describe(title, () => {
    test.each(Object.entries(pure))('pure: %s', async (_, text) => {
      const change = await analyseCase(text);
      expect(change.files.length).toBeGreaterThan(0);
      expect(change).toMatchObject({ pure: true, gaps: [], hiddenEdits: [] });
    });
    test.each(Object.entries(impure))('impure: %s', async (_, text) => {
      const change = await analyseCase(text);
      expect(change).toMatchObject({ pure: false, gaps: [] });
      // A reviewer must be shown where to look.
      const shown = change.files.flatMap((file) => [...file.added, ...file.deleted].map(({ category }) => category));
      if (change.files.every(({ hunks }) => hunks)) expect(shown.join()).toMatch(/Edit|(Add|Delete)(,|$)/);
      expect(markedLines(text, change).filter((category) => !needsReview(category))).toEqual([]);
    });
  });
}
