type Files = Record<string, string>;

/**
 * A case is one text for both versions: `«old→new»` marks each difference, and `--- path` starts another file.
 * It is laid out with a statement on each line, so that git's lines are what they would be in real code.
 * In an impure case, `/*!*\/` marks a line that must need review.
 */
export function versions(text: string): [before: Files, after: Files] {
  const version = (side: number): Files => {
    const chosen = text.replace(/«([^→»]*)→([^»]*)»/g, (...parts) => parts[side]);
    const parts = `--- A.java ${chosen}`.split(/--- (\S+)/).slice(1);
    const files: Files = {};
    for (let i = 0; i < parts.length; i += 2) {
      const [path, written] = [parts[i]!, parts[i + 1]!];
      const content = path.endsWith('.java') ? layOut(written) : written;
      if (content.trim()) files[path] = content;
    }
    return files;
  };
  return [version(1), version(2)];
}

function layOut(code: string): string {
  return code
    .replace(/([;{}]) +/g, '$1\n')
    .trim()
    .concat('\n');
}
