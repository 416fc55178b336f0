import { createHash } from 'node:crypto';
import { readBuild } from '../../src/builds/build.ts';

/** A store that holds one tree, `root`, of these files. */
export function storeOf(files) {
  const idOf = (path) => createHash('sha1').update(files[path]).digest('hex');
  const blobs = new Map(Object.keys(files).map((path) => [idOf(path), Buffer.from(files[path])]));
  return {
    readBlob: async (id) => blobs.get(id) ?? null,
    async readTree(id) {
      const prefix = id === 'root' ? '' : id;
      const inside = Object.keys(files).filter((path) => path.startsWith(prefix));
      return [...new Set(inside.map((path) => path.slice(prefix.length).split('/')[0]))].map((name) =>
        prefix + name in files
          ? { name, kind: 'blob', id: idOf(prefix + name) }
          : { name, kind: 'tree', id: `${prefix}${name}/` },
      );
    },
  };
}

export const buildOf = (files) => readBuild(storeOf(files), 'root');

/** Elements from an object, in which a list repeats its element. */
export function xml(value) {
  if (typeof value !== 'object') return value;
  return Object.entries(value)
    .flatMap(([name, inner]) => [inner].flat().map((each) => `<${name}>${xml(each)}</${name}>\n`))
    .join('');
}

export const pom = (artifactId, rest = {}) => xml({ project: { groupId: 'own', artifactId, ...rest } });
export const parent = { groupId: 'own', artifactId: 'root' };
export const plugins = (...plugin) => ({ plugins: { plugin } });

/** From `artifact:version:scope`. */
export function dependencies(...notations) {
  const dependency = notations.map((notation) => {
    const [artifactId, version, scope] = notation.split(':');
    return { groupId: 'g', artifactId, ...(version && { version }), ...(scope && { scope }) };
  });
  return { dependencies: { dependency } };
}

export const listed = (module) => module.dependencies.map(({ name, version, scope }) => `${name} ${version} ${scope}`);
export const roles = ({ modules }) =>
  Object.fromEntries(modules.map(({ folder, ships, kind }) => [folder, ships ? kind : 'unshipped']));
