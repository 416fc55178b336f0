// Opens a page in Chromium from a file on disk, as a reader who downloaded it would.
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { temporaryDirectory } from '../support/repository.ts';

export const PHONE = { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true };

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function executablePath(): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const known = ['chromium', 'google-chrome', 'chromium-browser'].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const path = process.env.CHROMIUM ?? known.find(existsSync);
  if (!path) throw new Error('Install Chromium, or set CHROMIUM to the path of Chromium or Chrome.');
  return path;
}

/** The test fails if the page throws, breaks its own policy, or asks for anything but itself. */
export async function open(html: string, options: BrowserContextOptions = {}): Promise<Page> {
  const path = join(temporaryDirectory(), 'page.html');
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  browser ??= chromium.launch({ executablePath: executablePath(), args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext({
    viewport: { width: 1280, height: 720 },
    offline: true,
    ...options,
  });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(`Asked for ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Whether the first match is in the window with nothing over it. */
export function isInSight(page: Page, selector: string): Promise<boolean> {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { left, top, width, height } = element.getClientRects()[0] ?? { left: -1, top: -1, width: 0, height: 0 };
      return element.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 10)));
    });
}

export function scrollsSideways(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

/** The visible texts whose contrast with their background is below WCAG's 4.5. */
export function faintTexts(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const luminance = (colour) => {
      const [r, g, b] = colour.match(/[\d.]+/g).map((value) => value / 255);
      const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
      return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
    };
    const background = (element) => {
      const colour = getComputedStyle(element).backgroundColor;
      return colour === 'rgba(0, 0, 0, 0)' && element.parentElement ? background(element.parentElement) : colour;
    };
    return [...document.body.querySelectorAll('*')]
      .filter(
        (it) => it.checkVisibility() && [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim()),
      )
      .filter((it) => {
        const [one, other] = [getComputedStyle(it).color, background(it)].map((colour) => luminance(colour) + 0.05);
        return Math.max(one / other, other / one) < 4.5;
      })
      .map((it) => it.outerHTML.slice(0, 100));
  });
}

/** The words in the matching elements that run over the end of a line. */
export function brokenWords(page: Page, selector: string): Promise<string[]> {
  return page.locator(selector).evaluateAll((elements) =>
    elements.flatMap((element) => {
      const broken = [];
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\w+/g)) {
          const range = new Range();
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
        }
      }
      return broken;
    }),
  );
}
