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
