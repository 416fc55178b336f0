/** Run last first after each test file, by `setup.ts`. A module that files share cannot register a hook for each. */
export const cleanups: (() => unknown)[] = [];
