import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { URLS } from '../../src/dashboard/api.ts';
import { writeReports } from '../../src/eval/report/write-reports.ts';
import { serve } from '../dashboard/server-client.ts';
import { folder, MARKUP, results, saying } from '../eval/report-results.ts';
import { project } from '../support/project.ts';
import { browser, expectAccessible, shows } from './dashboard-browser.ts';

const { open, dashboard } = browser();
const GRID = { CONTROL: { adds: 'FFP', keeps: 'PPE' }, badge: { adds: 'PPP', keeps: 'PFP' } };
const OPTIONS = { language: 'en', html: true };

async function follow(page, name) {
  const [opened] = await Promise.all([page.context().waitForEvent('page'), page.getByRole('link', { name }).click()]);
  return opened;
}

function plant(p, id) {
  const made = path.join(p.root, '.comet/eval/runs', id);
  fs.mkdirSync(made, { recursive: true });
  return made;
}

test('the dashboard lists a report as soon as it is written, and opens it', async () => {
  const p = project();
  const { page, tab } = await dashboard(p);
  await tab('Evaluations');
  await shows(page.getByRole('main'), 'No evaluation has a report yet', 'comet eval');
  writeReports(p.root, results(GRID, undefined, { id: 'no-page', name: 'quiet' }), { ...OPTIONS, html: false });
  writeReports(p.root, results(GRID), OPTIONS);
  await shows(
    page.getByRole('main'),
    'badge-1a2b3c',
    'CONTROL: 3 of 5 passed',
    '1 infrastructure error',
    'No page to open',
  );
  await expectAccessible(page);

  const report = await follow(page, 'badge');
  await shows(report.getByRole('main'), 'Evaluation of badge', 'pass^k');
  expect(await report.evaluate(() => getComputedStyle(document.querySelector('main')).maxWidth)).toBe('1000px');
  await report.getByRole('link', { name: 'keeps' }).click();
  await report.getByText('badge, run 2').last().click();
  await shows(report.locator('details[open]'), 'A check failed', 'Do keeps.');
});

test('a page that a clone shipped has no origin and runs no script', async () => {
  const p = project();
  fs.writeFileSync(
    path.join(plant(p, 'shipped'), 'summary.html'),
    '<h1>Still</h1><script>document.body.remove()</script>',
  );
  const report = await follow((await dashboard(p, '#/reports')).page, 'shipped');
  await shows(report.locator('h1'), 'Still');
  expect(await report.evaluate(() => window.origin)).toBe('null');
});

test('only a report in its own place is listed or served', async () => {
  const p = project();
  const outside = folder();
  for (const place of [outside, p.root]) fs.writeFileSync(path.join(place, 'summary.html'), 'private');
  fs.symlinkSync(path.join(p.root, 'summary.html'), path.join(plant(p, 'linked-file'), 'summary.html'));
  fs.symlinkSync(outside, path.join(plant(p, ''), 'linked-folder'));
  fs.writeFileSync(path.join(plant(p, 'damaged'), 'summary.json'), '{');
  const server = await serve(p);
  expect(await server.json(URLS.reports())).toEqual([]);
  for (const id of ['linked-file', 'linked-folder', 'damaged', '../../..', '..', '', 'a\0b'])
    expect((await server.get(URLS.report(id))).status, id).toBe(404);
});

test('from a file, a report shows markup as text, requests nothing, and fits a phone', async () => {
  const root = folder();
  const url = (given, language) =>
    pathToFileURL(path.join(root, writeReports(root, given, { ...OPTIONS, language }).files.html)).href;
  const { page, requests } = await open(url(saying(MARKUP), 'en'));
  expect(await page.locator('pre').allTextContents()).toEqual(Array(4).fill(MARKUP));
  expect(await page.locator('script, img').count()).toBe(0);
  expect(requests).toEqual([page.url()]);

  await page.goto(url(results(GRID), 'zh-CN'));
  await shows(page.getByRole('main'), 'badge 的评测', '通过率');
  await page.locator('summary').first().click();
  await expectAccessible(page);
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
