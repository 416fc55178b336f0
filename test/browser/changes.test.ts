import { describe, expect, it } from 'vitest';
import { foreshock } from '../cli/run.ts';
import { TestRepository } from '../support/repository.ts';
import { brokenWords, faintTexts, isInSight, open, PHONE, scrollsSideways } from './support.ts';

const many = (count, text) => Array.from({ length: count }, (_, at) => text(at)).join('\n');
const java = (name, body, set = 'main') => ({
  [`src/${set}/java/${name}.java`]: `public class ${name} {\n${body}\n}\n`,
});

function tree(isNew: boolean) {
  const pick = (old, current) => (isNew ? current : old);
  const local = pick('sum', 'total');
  const call = (at) => (!isNew || at === 5 ? 'isNode' : at === 4 ? 'nameWas' : 'nameIs');
  const long = (at) => `  public int long${at}(int a) {
    return configuration.connectionSettings().maximumIdleConnections(a).orElseGet(defaults::${pick('old', 'fresh')}${at});
  }

  public void keep${at}() {}

  public int renamed${at}(int a) {
    a++;
    int ${local} = a + ${at};
    use(${local});
    return ${local};
  }
`;
  const release = pick(
    'synchronized (this) {\n      n--;\n      m--;\n    }',
    'synchronized (this) {\n      n--;\n    }\n    m--;',
  );
  return {
    ...java('Long', many(15, long)),
    ...java('Pool', `  int n, m;\n  public void release() {\n    ${release}\n  }`),
    ...java('Pure', `  public int f() {\n    int ${local} = 1;\n    return ${local};\n  }`),
    ...java(
      'Tags',
      many(6, (at) => `  public void m${at}(Node n) {\n    open();\n    use(n.${call(at)}("t${at}"));\n  }\n`),
    ),
    ...java('PoolTest', `  void test() {\n    check(${pick('1', '"</script><img src=x>"')});\n  }`, 'test'),
    'app.yml': `size: ${pick(1, 2)}\n`,
    'logo.bin': Buffer.from([0, pick(1, 2)]),
    'README.md': pick('Old\n', 'New\n'),
  };
}

const repo = new TestRepository();
repo.commit('Begin', tree(false));
repo.commit('Tidy up', tree(true));
repo.commit('Test only', java('PoolTest', '  void test() {\n    verify();\n  }', 'test'));
const pageOf = async (...args) => (await foreshock(repo.directory, ['changes', '--html', ...args])).out;
const html = await pageOf('HEAD~1');

const file = (name) => `.file:has(h3 a:text-is("${name}"))`;
const focusedFile = (page) =>
  page.evaluate(() => document.activeElement.closest('.file')?.querySelector('h3').textContent);

describe('the overview', () => {
  it('lists every file, those to read first, and asks for as many lines as they do', async () => {
    const page = await open(html);
    const names = [
      'Long.java',
      'Pool.java',
      'Tags.java',
      'PoolTest.java',
      'app.yml',
      'logo.bin',
      'Pure.java',
      'README.md',
    ];
    expect(await page.locator('.list a > :first-child').allTextContents()).toEqual(names);
    const asked = (await page.locator('.file header p').allTextContents()).map(
      (text) => Number.parseInt(text, 10) || 0,
    );
    const lines = await page.locator('.due .added, .due .deleted').count();
    expect(asked.reduce((sum, each) => sum + each)).toBe(lines);
    expect(await page.textContent('.conclusion')).toContain(`Read ${lines} lines in 6 of 8 files`);
    expect(await page.textContent(`${file('app.yml')} .added`)).toContain('size: 2');
    expect(await page.textContent(`${file('PoolTest.java')} .added`)).toContain('"</script><img src=x>"');
  });

  it('counts tests in the headline', async () => {
    expect(await (await open(await pageOf())).textContent('.conclusion')).toContain(
      'Read 2 lines in 1 file: 2 in tests.',
    );
  });

  it('starts with the warnings, which lead to their lines and stand there too', async () => {
    const page = await open(html);
    expect(await isInSight(page, '.conclusion + .warnings')).toBe(true);
    await page.click('.warnings a:has-text("Pool.java")');
    expect(await page.textContent(':target')).toContain('m--');
    expect(await page.textContent(':target + .warning')).toContain('synchronized');
    expect(await isInSight(page, ':target + .warning')).toBe(true);
    await page.click('.warnings li:has-text("differs") a');
    expect(await page.textContent(':target')).toContain('nameWas');
    await page.click('.warnings li:has-text("missed") a');
    expect(await isInSight(page, '.note:has-text("missed")')).toBe(true);
  });

  it('opens a list to its last item, which leads into a closed file and a fold', async () => {
    const page = await open(html);
    await page.getByText('Refactorings that keep behaviour').click();
    await page.getByText('Rename Variable').click();
    expect(await page.locator('.overview li:visible a:text-matches("Long|Pure")').count()).toBe(16);
    await page.click('.overview a:has-text("Pure.java")');
    expect(await isInSight(page, '.fold :target')).toBe(true);
    const link = page.url();
    await page.goto('about:blank');
    await page.goto(link);
    await expect.poll(() => isInSight(page, '.fold :target')).toBe(true);
    expect(await page.innerText('.legend')).toMatch(/propagation\s+follows from a refactoring elsewhere/);
  });

  it('folds nothing with --all', async () => {
    const page = await open(await pageOf('HEAD~1', '--all'));
    expect(await page.locator('.fold, .closed').count()).toBe(0);
    expect(await page.locator('.added:has-text("nameIs"):visible').count()).toBe(4);
    expect(await page.locator(`${file('Long.java')} .added:not(:has(em))`).count()).toBe(0);
  });

  it('keeps the commits of a range apart', async () => {
    const page = await open(await pageOf('HEAD~2..HEAD'));
    await page.click('nav a:has-text("Test only")');
    await page.check('#c2 input');
    expect(await page.getByRole('status').allTextContents()).toEqual(['0 of 6 read', 'All read.']);
  });
});

describe('by mouse', () => {
  it.each(['.toggle', 'input'])('closing a file from its stuck header with %s leads to the next', async (control) => {
    const page = await open(html);
    await page.click('.list a:has-text("Long.java")');
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, 1500);
    await expect.poll(async () => (await page.locator(file('Long.java')).boundingBox()).y).toBeLessThan(-1400);
    expect(await page.textContent('[aria-current]')).toContain('Long.java');
    expect(await isInSight(page, '.position:text-is("1 of 8")')).toBe(true);
    const { x, y, width, height } = await page.locator(`${file('Long.java')} ${control}`).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    expect(await page.isVisible(`${file('Long.java')} .body`)).toBe(false);
    expect(await isInSight(page, `${file('Long.java')} h3`)).toBe(true);
    expect(await isInSight(page, `${file('Pool.java')} .path`)).toBe(true);
  });

  it('remembers what was read', async () => {
    const page = await open(html);
    await page.check(`${file('Long.java')} input`);
    await page.reload();
    expect(await page.getByRole('status').textContent()).toBe('1 of 6 read');
    expect(await page.textContent('.list .read')).toContain('Long.java');
    await page.evaluate(() => scrollTo(0, 0));
    await page.getByText('Next unread').click();
    expect(await focusedFile(page)).toBe('Pool.java');
  });

  it('shows everything without scripts', async () => {
    const page = await open(html, { javaScriptEnabled: false });
    expect(await page.locator('.body:visible').count()).toBe(8);
    expect(await page.locator('button:visible, input:visible').count()).toBe(0);
  });
});

describe('by keyboard', () => {
  it('a review can be finished', async () => {
    const page = await open(html);
    for (const key of 'jjjk') await page.keyboard.press(key);
    expect(await focusedFile(page)).toBe('Pool.java');
    for (const key of ['Tab', 'Tab', 'Tab', 'Space']) await page.keyboard.press(key);
    expect(await page.getByRole('status').textContent()).toBe('1 of 6 read');
    for (const key of 'nr'.repeat(5)) await page.keyboard.press(key);
    expect(await page.getByRole('status').textContent()).toBe('All read.');
  });

  it('no header hides the focus', async () => {
    const page = await open(html);
    for (const key of 'jj') await page.keyboard.press(key);
    for (const key of [...Array(18).fill('Shift+Tab'), ...Array(18).fill('Tab')]) {
      await page.keyboard.press(key);
      expect(await isInSight(page, ':focus')).toBe(true);
    }
  });
});

it('on a phone, numbers every line, breaks no word, and leads back to the list', async () => {
  const page = await open(html, PHONE);
  expect(await scrollsSideways(page)).toBe(false);
  expect(await brokenWords(page, '.rows code')).toEqual([]);
  for (const kind of ['deleted', 'added', 'context'])
    expect(await page.locator(`.${kind} a`).first().innerText()).toMatch(/^\d+$/);
  await page.tap('.list a:has-text("Tags.java")');
  await page.tap(`${file('Tags.java')} label`);
  await page.tap(`${file('Tags.java')} .position`);
  expect(await isInSight(page, '.list .read')).toBe(true);
});

it.each(['light', 'dark'])('has enough contrast in %s colours', async (colorScheme) => {
  const page = await open(await pageOf('HEAD~1', '--all'), { colorScheme });
  expect(await page.locator('.discounted mark:visible').count()).toBeGreaterThan(0);
  expect(await faintTexts(page)).toEqual([]);
});

it('in print, marks the lines to read without a background, also in a file that was closed', async () => {
  const page = await open(html, { colorScheme: 'dark' });
  await page.check(`${file('Long.java')} input`);
  await page.emulateMedia({ media: 'print' });
  const look = (kind) =>
    page
      .locator(`${file('Long.java')} .${kind}:visible`)
      .first()
      .evaluate((row) => [getComputedStyle(row).borderLeft, getComputedStyle(row.querySelector('code')).fontWeight]);
  expect(await look('added')).toEqual(['5px solid rgb(0, 0, 0)', '700']);
  expect(await look('deleted')).toEqual(['5px double rgb(0, 0, 0)', '700']);
  expect(await look('context')).toEqual(['5px solid rgba(0, 0, 0, 0)', '400']);
  expect(await page.locator('button:visible, .list:visible').count()).toBe(0);
  expect(await faintTexts(page)).toEqual([]);
});
