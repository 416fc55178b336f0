import { describe, expect, it } from 'vitest';
import { parseChangelog } from '../../../src/history/bugs/changelog.ts';

function read(path, ...lines) {
  return Object.fromEntries(parseChangelog(path, lines.join('\r\n')));
}

describe('parseChangelog', () => {
  it("reads Maven's changes.xml", () => {
    const changelog = read(
      'changes.xml',
      '<?xml version="1.0"?><document><body><release version="2">',
      '<action type="fix" issue="POOL-1">Leak, see <code>POOL-9</code> &#64; #31.</action>',
      "<action issue='POOL-2' type='add'/>",
      '<!-- <action type="fix" issue="POOL-3"/> -->',
      '<action type="fix" issue="44">Bugzilla</action><action>Nothing</action>',
      '</release><release version="1"><action type="update" issue="POOL-1"/></release></body></document>',
    );
    expect(changelog).toEqual({ 'POOL-1': true, '#31': true, 'POOL-2': false, '#44': true });
  });

  it('reads a "Fixed" section, and no further', () => {
    const changelog = read(
      'CHANGELOG.md',
      '## [2.0.0] - 2024-03-01',
      '### Added',
      '- Leases (#1)',
      '### 🐛 Bug Fixes',
      '- A leak that',
      '  spans lines ([issue](https://github.com/acme/pool/issues/2))',
      '- 1.5 times too slow, POOL-3',
      '### Changed',
      '- Defaults (#4)',
      '### Fixed',
      '## 1.0.0',
      '- First (#5)',
    );
    expect(changelog).toEqual({ '#1': false, '#2': true, 'POOL-3': true });
  });

  it("reads Jira's release notes, underlined headings and tagged entries", () => {
    const changelog = read(
      'CHANGES.txt',
      'Release 2.0',
      '** Bug',
      '    * [POOL-1] - Leak',
      'Fixed Bugs:',
      '-----------',
      'o POOL-2: Hang',
      'Pool 1.0 (2020-01-01)',
      '- FIX: crash (POOL-3)',
      '- NEW: leases (POOL-4)',
      '- Other (POOL-5)',
    );
    expect(changelog).toEqual({ 'POOL-1': true, 'POOL-2': true, 'POOL-3': true, 'POOL-4': false });
  });

  it.each([
    '**Merged pull requests:**',
    '**Closed issues**:',
    '__Other__',
    '** Story',
    '.Other changes',
    '<h3>Other changes</h3>',
    'Non-breaking changes:',
  ])('ends the fixes at the heading %s', (heading) => {
    const changelog = read('CHANGELOG.md', '**Fixed bugs:**', 'o #1 fails with:', '- #2', heading, '- A module #3');
    expect(changelog).toEqual({ '#1': true, '#2': true });
  });

  it('finds nothing in broken XML', () => {
    expect(read('changes.xml', '<document><body><release><action type="fix" issue="POOL-1">')).toEqual({});
  });
});
