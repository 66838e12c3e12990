import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { serve } from '../dashboard/server-client.ts';
import { BRIEF, project } from '../support/project.ts';
import { browser, expectAccessible, shows } from './dashboard-browser.ts';

const { open, dashboard } = browser();

test('an empty board says how to begin, and shows a change as soon as there is one', async () => {
  const p = project();
  const { page, region } = await dashboard(p);
  await shows(page.getByRole('main'), 'No change is open', 'comet new');
  await expectAccessible(page);
  p.shaped().ok('next');
  await shows(region('Waiting for you'), 'greeting');
});

test('an update to 450 items keeps the scroll position, the focus and the open panels', async () => {
  const more = Array.from({ length: 448 }, (_, index) => `- Guest ${index + 3} is greeted by name.\n`);
  const p = project().built(BRIEF + more.join(''));
  const { page } = await dashboard(p, '#/change/greeting/acceptance?item=A300');
  const item = (id) => page.locator('details', { has: page.getByText(id, { exact: true }) });
  await shows(item('A300'), 'Pending', 'brief.md');
  await item('A301').locator('summary').press('Enter');
  await shows(item('A301'), 'brief.md');
  const place = () => page.evaluate(() => document.activeElement.getBoundingClientRect().top);
  expect(await place()).toBeLessThan(800);

  const acceptance = Array.from({ length: 450 }, (_, index) => ({
    id: `A${index + 1}`,
    result: index === 300 ? 'failed' : 'passed',
    reason: index === 300 ? 'The name is cut off.' : 'Seen in the output.',
  }));
  p.verifierWill({ summary: 'One guest is not greeted.', risks: [], acceptance });
  p.handOff();
  await shows(item('A301'), 'Failed', 'The name is cut off.');
  expect(await page.locator('details[open] .item-id').allInnerTexts()).toEqual(['A300', 'A301']);
  expect(await page.locator(':focus .item-id').innerText()).toBe('A301');
  expect(await place()).toSatisfy((top) => top > 0 && top < 800);

  const listed = () => expect.poll(() => page.locator('.item-id').allInnerTexts());
  await page.getByRole('button', { name: /^Failed/ }).click();
  await listed().toEqual(['A301']);
  await page.getByRole('button', { name: /^All/ }).click();
  await page.getByRole('searchbox').fill('guest 449');
  await listed().toEqual(['A449']);
});

test('a pass turns stale on the page when the source is edited', async () => {
  const p = project().passed();
  const { region } = await dashboard(p, '#/change/greeting');
  await shows(region('Evidence'), 'Evidence is fresh');
  p.edit('src/greet.js', 'Hello', 'Hi');
  await shows(region('Evidence'), 'Evidence is stale', 'src/greet.js');
});

test("a change's cards say when its pass has turned stale, and no longer once the edit is undone", async () => {
  const p = project().passed();
  const { page } = await dashboard(p, '#/board');
  const marked = () =>
    expect.poll(() => page.locator('.card', { hasText: 'Evidence is stale' }).count(), { timeout: 10_000 });
  await expect.poll(() => page.locator('.card').count()).toBe(2);
  await marked().toBe(0);
  const source = p.read('src/greet.js');
  p.edit('src/greet.js', 'Hello', 'Hi');
  await marked().toBe(2);
  p.write({ 'src/greet.js': source });
  await marked().toBe(0);
});

test('an archive of 1,000 changes is paged and searched', async () => {
  const names = Array.from(
    { length: 1000 },
    (_, index) => `docs/comet/archive/2026-01-01-task-${1000 + index}/comet-state.yaml`,
  );
  const p = project().write(Object.fromEntries(names.map((name) => [name, 'archived: true\n'])));
  const { page } = await dashboard(p, '#/archive');
  await page.getByRole('link', { name: 'Older' }).click();
  await shows(page.getByRole('status'), '51–100 of 1000');
  await page.getByRole('searchbox').fill('task-1777');
  await shows(page.getByRole('main'), '1–1 of 1', 'task-1777');
});

test('the page says when the server is gone, keeps what it shows, and catches up when it is back', async () => {
  const p = project().shaped();
  const { page, server, errors } = await dashboard(p);
  await shows(page.getByRole('main'), 'greeting');
  server.child.kill();
  await server.closed;
  await shows(page.getByRole('alert'), 'not answering', 'comet dashboard');
  await shows(page.getByRole('main'), 'greeting');

  p.ok('new', 'farewell');
  await serve(p, ['--port', String(server.port)]);
  await shows(page.getByRole('main'), 'farewell');
  expect(await page.getByRole('alert').innerText()).toBe('');
  expect(errors.splice(0).filter((error) => !error.includes('net::ERR_'))).toEqual([]);
});

test('script in a title, a brief, an item or a log is shown and never run, even without the security policy', async () => {
  const markup = (where) => `<img src=x onerror=ran='${where}'><script>ran='${where}'</script>`;
  const brief = BRIEF.replace(
    'The app greets people by name.',
    `Greets ${markup('title')}\n\n${markup('brief')}\n\n[Go](javascript:ran=1)`,
  );
  const files = { 'check.js': `console.log(${JSON.stringify(markup('log'))});` };
  const p = project({ files, config: { checks: [{ id: 'test', run: 'node check.js' }] } });
  p.passed(`${brief}- Greeting ${markup('item')} is harmless.\n`);
  const file = path.join(p.box, 'review.html');
  p.text('dashboard', '--change', 'greeting', '--export', file);
  expect(fs.readFileSync(file, 'utf8')).not.toContain("<script>ran='");

  const inert = async (page, where) => {
    await shows(page.getByRole('main'), markup(where));
    expect(await page.locator('main :is(img, script, a[href^=javascript])').count()).toBe(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
  };
  const served = await dashboard(p, '', { bypassCSP: true });
  await inert(served.page, 'title');
  await served.page.goto(`${served.url}#/change/greeting/checks`);
  await inert(served.page, 'log');
  for (const { page, tab } of [served, await open(pathToFileURL(file).href, { bypassCSP: true })]) {
    await tab('Acceptance');
    await inert(page, 'item');
    await tab('Documents');
    await inert(page, 'brief');
  }
});
