import { baseName } from '../../words.ts';
import { folderOf, inFolder, isWithin } from '../paths.ts';
import { type Statement, strings } from './script.ts';

export interface Project {
  /** Such as `:a:b`. */
  path: string;
  folder: string;
  /** The folder of its settings. */
  root: string;
  file: string;
  /** False for a build inside another one, and for a script that the settings do not name. */
  included: boolean;
}

const SETTINGS = /^settings\.gradle(\.kts)?$/;

/** Takes the scripts by path, shallowest first. */
export function projectsOf(scripts: ReadonlyMap<string, Statement[]>): Project[] {
  const scriptIn = (folder: string): string | undefined =>
    ['build', baseName(folder)]
      .flatMap((name) => [`${name}.gradle`, `${name}.gradle.kts`])
      .map((name) => inFolder(folder, name))
      .find((path) => scripts.has(path));
  const projects = new Map<string, Project>();
  const roots: { folder: string; isOpen: boolean }[] = [];
  const add = (project: Project): void => {
    if (!projects.has(project.folder)) projects.set(project.folder, project);
  };
  for (const [file, statements] of scripts) {
    if (!SETTINGS.test(baseName(file))) continue;
    const root = folderOf(file);
    const included = !roots.some(({ folder }) => isWithin(root, folder));
    const { folders, isOpen } = readSettings(statements);
    roots.push({ folder: root, isOpen });
    for (const [path, relative] of folders) {
      const folder = inFolder(root, relative);
      // Settings that compute folders leave the usual one empty.
      if (!isOpen || path === ':' || scriptIn(folder))
        add({ path, folder, root, file: scriptIn(folder) ?? file, included });
    }
  }
  for (const file of scripts.keys()) {
    const folder = folderOf(file);
    if (scriptIn(folder) !== file) continue;
    const around = roots.findLast((root) => isWithin(folder, root.folder));
    if (around?.isOpen && !/(^|\/)buildSrc(\/|$)/.test(folder)) {
      const path = `:${folder.slice(around.folder.length).replace(/^\//, '').replaceAll('/', ':')}`;
      add({ path, folder, root: around.folder, file, included: projects.get(around.folder)!.included });
    } else add({ path: ':', folder, root: folder, file, included: !around });
  }
  return [...projects.values()];
}

/** Folders by project path. Open settings compute some of their projects, so every script under them counts. */
function readSettings(statements: Statement[]): { folders: Map<string, string>; isOpen: boolean } {
  const folders = new Map([[':', '']]);

  let isOpen = false;
  for (const { text, blocks } of statements) {
    const place = /^(?:project|findProject) ?\((.+?)\)\??\.(projectDir|name) ?= ?(.+)/.exec(text);
    if (/^include(?![A-Z])\b/.test(text)) {
      const paths = strings(text).filter((path) => !path.includes('$'));
      if (paths.length === 0 || blocks.some((head) => !/^(if|else)\b/.test(head))) isOpen = true;
      for (const path of paths) folders.set(absolutePath(path), absolutePath(path).slice(1).replaceAll(':', '/'));
    } else if (place) {
      const path = absolutePath(strings(place[1]!)[0] ?? '$');
      const value = strings(place[3]!)
        .at(-1)
        ?.replace(/^\$\{?(rootDir|settingsDir|rootProject\.projectDir)\}?\//, '');
      if (!folders.has(path) || !value || value.includes('$')) isOpen = true;
      else if (place[2] === 'projectDir') folders.set(path, value.replace(/^\.?\/|\/$/g, ''));
      else {
        const folder = folders.get(path)!;
        folders.delete(path);
        folders.set(path.replace(/[^:]*$/, value), folder);
      }
    } else if (/\.projectDir ?=/.test(text)) isOpen = true;
  }
  return { folders, isOpen };
}

/** `a:b` is `:a:b`. */
export function absolutePath(project: string): string {
  return `:${project.replace(/^:/, '')}`;
}
