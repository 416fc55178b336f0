import { outline } from '../../src/java/outline.ts';

/** A method of six lines that resembles no method with another seed. */
export function method(name: string, seed: number | string, edit = 0): string {
  return `  static int ${name}(int value) {
    int total${seed} = value * ${seed}1;
    total${seed} += Math.abs(value - ${seed}2) + ${edit};
    System.out.println("step ${seed}" + total${seed});
    return total${seed} % ${seed}3;
  }
`;
}

export function javaClass(name: string, ...members: string[]): string {
  return `class ${name} {\n${members.join('')}}\n`;
}

/** Everything that an index says about a commit, in a form that does not depend on how it was built. */
export async function describeCommit(history, id: string) {
  const { author, authorId, depth, pure, reverts, patchId, reviewAdded, parents } = history.commit(id);
  const snapshot = await history.at(id);
  const files = {};
  for (const { path, blob } of await history.repository.listFiles(id)) {
    if (!path.endsWith('.java')) continue;
    const source = await history.repository.readBlob(blob);
    const file = snapshot.file(path);
    const lines = source.toString().split('\n').slice(0, -1);
    files[path] = {
      id: file.id,
      elements: outline(source).map(({ key }) => [key, file.elementId(key)]),
      lines: lines.map((text, at) => ({ text, origin: file.origin(at + 1), blame: file.blame(at + 1) })),
    };
  }
  const { change, touches, fileIds } = await history.record(id);
  const ancestry = history.ancestry(id).commits.map((commit) => commit.id);
  const paths = [...snapshot.paths().values()].sort();
  return {
    author,
    authorId,
    depth,
    pure,
    reverts,
    patchId,
    reviewAdded,
    parents,
    ancestry,
    paths,
    files,
    change,
    touches,
    fileIds,
  };
}
