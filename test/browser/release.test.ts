import { expect, it } from 'vitest';
import { releaseHtml } from '../../src/report/release/html.ts';
import { method, sampleReadiness, sampleRelease } from '../report/release/sample.ts';
import { isInSight, open, PHONE, scrollsSideways } from './support.ts';

const file = (name, probability, changed = true) => ({
  ...method(name, probability, { changed }),
  name: `${name}.java`,
});
const release = sampleRelease({
  methods: [
    method('SftpFile.open()', 0.5),
    method('FtpFile.open()', 0.3),
    method('Limits.Builder.Builder(ConnectionSettings, MaximumIdleConnections, int)', 0.2, { changed: false }),
  ],
  files: [file('SftpFile', 0.6), file('FtpFile', 0.4), file('Limits', 0.2)],
});
const html = releaseHtml(release, null, { readiness: sampleReadiness(release) });
const names = (page) => page.locator('#ranking tbody code').allTextContents();

it('opens with the verdict and the plan, and a bad verdict looks different', async () => {
  const look = (page) => page.locator('h1 + p').evaluate((it) => getComputedStyle(it).backgroundColor);
  const page = await open(html);
  expect(await isInSight(page, 'h2:text("Test plan") ~ ul li')).toBe(true);
  const findings = [{ kind: 'jdk', id: 'jdk:11', message: '', accepted: null }];
  const bad = await open(releaseHtml({ ...release, verdict: { ...release.verdict, findings } }, null));
  expect(await look(bad)).not.toBe(await look(page));
});

it('searches whole names first, and finds what is copied from the page', async () => {
  const page = await open(html);
  await page.fill('#search', 'FtpFile');
  expect(await names(page)).toEqual(['FtpFile.open()', 'SftpFile.open()']);
  for (const copied of ['new Limits.Builder(…)', 'src/main/java/pool/Limits.java:10']) {
    await page.fill('#search', copied);
    expect(await names(page)).toEqual([release.methods[2].name]);
  }
});

it('shows rows that agree with the controls after Back', async () => {
  const page = await open(html);
  await page.selectOption('#level', 'files');
  await page.fill('#search', 'Limits');
  await page.goto('about:blank');
  await page.goBack();
  await expect.poll(() => page.inputValue('#search')).toBe('Limits');
  await expect.poll(() => names(page)).toEqual(['Limits.java']);
});

it('lists the methods of a file that changed outside them, from the keyboard', async () => {
  const page = await open(html);
  await page.check('#changed');
  await page.fill('#search', 'Limits');
  expect(await page.textContent('#shown')).toBe('None of the methods that match has changed.');
  await page.focus('#treemap [tabindex="0"]');
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  expect([await names(page), await page.isChecked('#changed')]).toEqual([[release.methods[2].name], false]);
});

it("keeps the map's names on a phone, and its colours in print", async () => {
  const page = await open(html, PHONE);
  expect(await page.isVisible('#treemap span')).toBe(true);
  expect(await scrollsSideways(page)).toBe(false);
  await page.emulateMedia({ media: 'print' });
  const tile = page.locator('#treemap button').first();
  expect(await tile.evaluate((it) => getComputedStyle(it).printColorAdjust)).toBe('exact');
});
