import { expect, it } from 'vitest';
import { foreshock } from '../cli/run.ts';
import { CART, shop } from '../cli/shop.ts';

const { repo, rename, unlock } = shop();
const edited = repo.read(CART)!.replaceAll('highest', 'most').replace('size++;', 'size += "<b>\u001b[2J".length();');
const mixed = repo.commit('Rename and <i>edit</i>', { [CART]: edited, 'pom.xml': '<project/>' });
const dir = repo.directory;

it('shows what needs review, folds the rest, and ends with the count', async () => {
  const { out } = await foreshock(dir, ['changes', mixed]);
  expect(out).toMatch(/ 9 - +size\+\+;\n +9 \+ +size \+=/);
  expect(out).toContain('6 lines: refactoring; propagation');
  expect(out).not.toContain('int most');
  expect(out).toContain('Rename Variable: `highest` → `most`');
  expect(out).toContain('`pom.xml` is not Java.');
  expect(out).toMatch(/\n8 Java lines changed, 2 need review\..*\n$/);
  expect(out).not.toContain('\u001b');
});

it('folds all of a refactoring that lies next to an edit, or none of it', async () => {
  const { repo } = shop();
  const text = repo.read(CART)!.replace('add(int price)', 'add(int cost)').replace('= price;', '= cost;');
  repo.commit('Rename and edit', { [CART]: text.replace('size;\n', 'size = 1;\n') });
  const { out } = await foreshock(repo.directory, ['changes']);
  expect(out).toContain('size = 1;');
  expect(out).not.toMatch(/add\(int|prices\[size\]/);
});

it('unfolds with --all, dimmed and labelled', async () => {
  const { out } = await foreshock(dir, ['changes', rename, '--all'], { env: { FORCE_COLOR: '1' } });
  expect(out).toContain('\u001b[2m+         int highest = 0;');
  expect(out).toContain('‹propagation›');
  expect(out).toContain('nothing here changes behaviour');
});

it('says in words what hides in a refactoring', async () => {
  expect((await foreshock(dir, ['changes', unlock])).out).toMatch(
    /Edits hidden in.*\n.*`Cart.add`.*(lock|synchronized)/,
  );
});

it('writes one page that loads nothing and keeps code as text', async () => {
  const { out } = await foreshock(dir, ['changes', `${rename}..${mixed}`, '--html']);
  expect(out.match(/<article /g)).toHaveLength(3);
  expect(out).toContain('<details class="fold">');
  expect(out).toContain('&#60;i&#62;edit');
  expect(out).not.toMatch(/<link|src=|url\(|"<b>/);
  expect(out.match(/<script/g)).toHaveLength(1);
});

it('shows a file with CRLF and a BOM as it shows a clean one', async () => {
  const windows = shop().repo;
  const save = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  windows.commit('Save on Windows', { [CART]: save(windows.read(CART)!) });
  windows.commit('Rename and <i>edit</i>', { [CART]: save(edited), 'pom.xml': '<project/>' });
  const [clean, saved] = [await foreshock(dir, ['changes', mixed]), await foreshock(windows.directory, ['changes'])];
  expect(saved.out.slice(8)).toBe(clean.out.slice(8));
});

it('does not count a file that it cannot read as needing no review', async () => {
  const { repo } = shop();
  repo.commit('Save as UTF-16', { [CART]: Buffer.from(`\ufeff${edited}`, 'utf16le') });
  expect((await foreshock(repo.directory, ['changes'])).out).toMatch(/\nReview by other means the 1 Java file.*\n$/);
  expect((await foreshock(repo.directory, ['risk'])).out).not.toMatch(/Low risk|changes behaviour/);
});

it('shows a repeated edit once, with its count and its exceptions, here and in the check', async () => {
  const { repo } = shop();
  const path = 'src/main/java/Tags.java';
  const source = (calls: string[]) =>
    `public class Tags {\n${calls.map((call, at) => `  public void m${at}(Node n) {\n    open();\n    use(n.${call}("t${at}"));\n    close();\n  }\n`).join('\n')}}\n`;
  repo.commit('Add', { [path]: source(Array(6).fill('isNode')) });
  repo.commit('Replace', { [path]: source(['nameIs', 'nameIs', 'nameIs', 'nameIs', 'nameWas', 'isNode']) });
  const { out } = await foreshock(repo.directory, ['changes']);
  expect(out.match(/n\.nameIs\(/g)).toHaveLength(1);
  expect(out).toContain('6 lines: again `isNode` → `nameIs`');
  expect(out).toMatch(/10 need review\. With each repeated edit shown once, read 4\./);
  for (const text of [out, (await foreshock(repo.directory, ['risk'])).out]) {
    expect(text).toContain('`isNode` → `nameIs`, 4 times, as at `Tags.java:4`.');
    expect(text).toContain('The edit differs from `isNode` → `nameIs` at `Tags.java:28`.');
    expect(text).toContain('`isNode` is still at `Tags.java:34`.');
  }
  expect((await foreshock(repo.directory, ['changes', '--all'])).out.match(/n\.nameIs\(/g)).toHaveLength(4);
});

it('folds the repeats that stand right beside the one to read', async () => {
  const { repo } = shop();
  const source = (root: string) =>
    `import ${root}.orm.Entity;\nimport ${root}.orm.Id;\n@Entity class Row { @Id int id; }\n`;
  for (const root of ['javax', 'jakarta']) repo.commit('Edit', { 'src/main/java/Row.java': source(root) });
  const { out } = await foreshock(repo.directory, ['changes']);
  expect(out.match(/[-+] import .*/g)).toEqual(['- import javax.orm.Entity;', '+ import jakarta.orm.Entity;']);
});
