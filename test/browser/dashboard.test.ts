import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { showcase } from '../dashboard/showcase.ts';
import { browser, expectAccessible, settled, shows } from './dashboard-browser.ts';

const { open, dashboard } = browser();
const PLACES = [
  '#/board',
  '#/archive',
  ...['overview', 'acceptance?item=A2', 'checks', 'files', 'specs', 'activity', 'documents'].map(
    (tab) => `#/change/discount-codes/${tab}`,
  ),
  '#/change/order-export/tasks',
  '#/change/tax-rounding',
];
const widthOf = (image) => expect.poll(() => image.evaluate((element) => element.naturalWidth));

let p;
beforeAll(() => {
  p = showcase({ keep: true });
});
afterAll(() => fs.rmSync(p.box, { recursive: true, force: true }));

describe('the board', () => {
  test('puts what awaits the user first, and each change in its phase', async () => {
    const { page, region, requests, url } = await dashboard(p);
    await shows(page.getByRole('region').first(), 'Waiting for you', 'discount-codes', 'Worktree discount-codes');
    const build = region('Native').locator('.column', { has: page.getByRole('heading', { name: /^build/ }) });
    await shows(build, 'gift-notes', 'order-export');
    await shows(region('Classic'), 'stock-alerts');
    await shows(region('Cannot be read'), 'tax-rounding', 'Broken');
    await shows(region('Not managed by Comet'), 'product-reviews', 'wish-lists');
    expect(requests.filter((request) => !request.startsWith(url))).toEqual([]);
  });

  test('is searched by keyboard, archive included, and the address keeps the search', async () => {
    const { page, region } = await dashboard(p);
    await settled(page);
    await page.keyboard.press('/');
    await page.keyboard.type('cart-totals');
    await shows(page.getByRole('main'), 'No open change matches');
    await page.reload();
    await shows(region('In the archive'), 'cart-totals');
    await page.keyboard.press('/');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await shows(page.getByRole('main'), 'Archived', 'Totals are right.', 'Evidence is sealed');
  });

  test('remembers the language and the theme', async () => {
    const { page, region } = await dashboard(p, '', { colorScheme: 'dark' });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background();
    await page.getByRole('button', { name: 'Theme: System' }).click();
    await page.getByRole('button', { name: '中文' }).click();
    await page.reload();
    await shows(region('等你处理'), 'discount-codes');
    expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN');
    expect(await background()).not.toBe(dark);
  });
});

describe('a change', () => {
  test('says who vouched for it, and offers the command that answers its question', async () => {
    const { page, region } = await dashboard(p, '', { permissions: ['clipboard-read', 'clipboard-write'] });
    await region('Waiting for you').getByRole('link', { name: 'discount-codes' }).click();
    await shows(page.locator('[aria-current=step]'), 'archive');
    await shows(region('Evidence'), 'An independent Verifier', 'Evidence is fresh', 'Codes never expire.');
    await region('Your decision').getByRole('button', { name: 'Copy' }).first().click();
    await shows(region('Your decision'), 'Copied');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('comet next discount-codes --choose');
  });

  test('names the file that made its pass stale', async () => {
    const { region } = await dashboard(p, '#/change/free-shipping');
    await shows(region('Evidence'), 'Evidence is stale', 'src/shipping.js');
  });

  test('traces a linked item to its reason, its failed round and its line in the brief', async () => {
    const { page } = await dashboard(p, '#/change/discount-codes/acceptance?item=A2');
    const item = page.locator('details[open]');
    await shows(item, 'upper-cases the code', 'Round 1', 'the comparison is exact');
    await item.getByRole('link', { name: /brief\.md:\d+/ }).click();
    expect(await page.locator('.cited').innerText()).toBe('A code is accepted in any letter case.');
    await page.goBack();
    await shows(item, 'Round 1');
  });

  test('shows logs, screenshots, diffs and refused writes', async () => {
    const { page, region, tab } = await dashboard(p, '#/change/discount-codes/checks');
    await shows(region('Log of test'), 'ok 1 - sums each line');
    await widthOf(page.getByRole('img', { name: 'Screenshot from check page' })).toBe(480);
    await tab('Files');
    const added = page.getByRole('row', { name: /toUpperCase/ }).getByRole('cell');
    await added.first().waitFor();
    expect((await added.allInnerTexts()).slice(0, 3)).toEqual(['', '4', '+']);
    await tab('Specs');
    await shows(page.locator('tr.good', { hasText: 'Scenario' }), 'Half a cent');
    await tab('Activity');
    await shows(region('Refused writes'), 'src/cart.js', 'docs/comet/specs/cart/spec.md');
    await shows(region('Timeline'), 'Created', 'Judged');
  });

  test('draws its tasks, and gives the same in words', async () => {
    const { page } = await dashboard(p, '#/change/order-export/tasks');
    await shows(page.getByRole('list', { name: 'Tasks' }), 'Merged', 'With a worker', 'After csv, json');
    const graph = page.getByRole('img', { name: /graph of 4 tasks/ });
    expect([await graph.locator('rect').count(), await graph.locator('path').count()]).toEqual([4, 4]);
  });
});

test.each(PLACES)('%s is accessible in light and dark, and fits a phone', async (place) => {
  const { page } = await dashboard(p, place);
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});

test('an export shows the change from one file, with screenshots and without logs', async () => {
  const file = path.join(p.box, 'review.html');
  p.text('dashboard', '--change', 'discount-codes', '--export', file);
  const { page, region, tab, requests } = await open(pathToFileURL(file).href);
  await shows(region('Evidence'), 'Every example holds', 'Evidence is fresh');
  await shows(page.getByRole('banner'), 'storefront', 'discount-codes');
  await expectAccessible(page);
  await tab('Checks');
  await widthOf(page.getByRole('img', { name: 'Screenshot from check page' })).toBe(480);
  await shows(page.getByRole('main'), 'No log here');
  await tab('Files');
  await page.getByRole('button', { name: '中文' }).click();
  await shows(page.getByRole('main'), 'toUpperCase', '1 个文件');
  expect(requests.filter((request) => !request.startsWith('data:'))).toEqual([pathToFileURL(file).href]);
});
