import { describe, expect, test } from 'vitest';
import { needsReview } from '../../../src/changes/categories.ts';
import { analyse, categories } from '../support.ts';
import { versions } from './versions.ts';

export { versions };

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
