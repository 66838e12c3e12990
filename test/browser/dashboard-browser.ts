import { execFileSync } from 'node:child_process';
import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { serve } from '../dashboard/server-client.ts';

const FLAGS = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

/** Starts Chromium for a test file. Each page that it opens fails its test if it logs an error. */
export function browser() {
  let running;
  beforeAll(async () => {
    const executablePath =
      process.env.COMET_CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
    running = await chromium.launch({ executablePath, args: FLAGS });
  });
  afterAll(() => running?.close());

  async function open(url, options = {}) {
    const context = await running.newContext({ locale: 'en-US', viewport: { width: 1280, height: 800 }, ...options });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    const errors = [];
    const requests = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('request', (request) => requests.push(request.url()));
    onTestFinished(async () => {
      const logged = [...errors];
      await context.close();
      expect(logged).toEqual([]);
    });
    await page.goto(url);
    return {
      page,
      errors,
      requests,
      region: (name) => page.getByRole('region', { name, exact: true }),
      tab: (name) =>
        page
          .getByRole('navigation')
          .getByRole('link', { name: new RegExp(`^${name}`) })
          .click(),
    };
  }

  async function dashboard(p, hash = '', options = {}) {
    const server = await serve(p);
    const url = `http://127.0.0.1:${server.port}/`;
    return { server, url, ...(await open(url + hash, options)) };
  }

  return { open, dashboard };
}

/** Waits until the element's visible text has each of the given texts. */
export async function shows(locator, ...texts) {
  for (const text of texts) await expect.poll(() => locator.innerText(), { timeout: 20_000 }).toContain(text);
}

export async function settled(page) {
  await page.locator('h1').first().waitFor();
  await expect.poll(() => page.locator('[aria-busy]').count(), { timeout: 20_000 }).toBe(0);
}

export async function expectAccessible(page) {
  await settled(page);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const found = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect(found, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
