// The dashboard with 1,000 archived changes and a 450-item change, as a reviewer's Chromium sees it.
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { BRIEF, CHANGE, populate, reach } from './fixtures.mjs';
import { median } from './measure.mjs';
import { startServer } from './project.mjs';

const FIXTURE = { archived: 1000, items: 450 };
const UPDATES = 5;
const BUSY = { writes: 150, everyMs: 200 };
/** Time for the page to finish what the last step set off. */
const SETTLE_MS = 400;

/** Runs in the page: the time, by the clock that Node has too, after the first frame that holds the text. */
function installStopwatch() {
  window.drawn = (text) =>
    new Promise((resolve, reject) => {
      setTimeout(reject, 10_000, new Error(`The page never showed "${text}".`));
      const look = () => {
        if (!document.body?.textContent.includes(text)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { childList: true, subtree: true, characterData: true });
      look();
    });
}

/** Linux keeps the peak. Elsewhere this is the size at the end of the round. */
function megabytesOf(p, pid) {
  const kibibytes =
    process.platform === 'linux'
      ? fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]
      : p.run({ argv: ['ps', '-o', 'rss=', '-p', String(pid)] }).stdout;
  return (Number(kibibytes) * 1024) / 1e6;
}

async function round(p, browser, brief, moreWrites = 0) {
  p.write({ [BRIEF]: brief });
  const page = await browser.newPage();
  await page.addInitScript(installStopwatch);
  const drawn = (text) => page.evaluate((wanted) => window.drawn(wanted), text);
  const started = Date.now();
  const { child, url } = await startServer(p);
  try {
    await page.goto(url, { waitUntil: 'commit' });
    const board = await drawn(CHANGE);
    const navigated = await page.evaluate(() => performance.timeOrigin);
    await sleep(SETTLE_MS);

    const opened = Date.now();
    const go = (hash) => page.evaluate((to) => location.assign(to), hash);
    await go(`#/change/${CHANGE}/acceptance`);
    const change = (await drawn('A450')) - opened;
    await go(`#/change/${CHANGE}/documents?doc=brief.md`);

    const updates = [];
    for (let n = 0; n < UPDATES; n++) {
      await sleep(SETTLE_MS);
      const mark = `Edit number ${n} of the brief.`;
      const written = Date.now();
      p.write({ [BRIEF]: brief.replace(/^(# .*\n+)/, `$1${mark} `) });
      updates.push((await drawn(mark)) - written);
    }

    for (let n = 0; n < moreWrites; n++) {
      p.write({ [BRIEF]: `${brief}- One more example, number ${n}.\n` });
      await sleep(BUSY.everyMs);
    }

    const script = await (await fetch(await page.evaluate(() => document.scripts[0].src))).arrayBuffer();
    const sizes = { script: gzipSync(script).length / 1000, memory: megabytesOf(p, child.pid) };
    return { first: board - navigated, fromStart: board - started, change, updates, ...sizes };
  } finally {
    await page.close();
    child.kill('SIGINT');
    await once(child, 'close');
  }
}

/** Each round has a new server and a new browser profile. */
export async function dashboard(p, rounds) {
  populate(p, FIXTURE);
  reach(p, FIXTURE, 'asked');
  const brief = p.read(BRIEF);
  const executablePath =
    process.env.COMET_CHROMIUM ?? p.run({ argv: ['sh', '-c', 'command -v chromium'] }).stdout.trim();
  const browser = await chromium.launch({ executablePath });
  const samples = [];
  let busy;
  try {
    // Round 0 warms the caches and is left out.
    await round(p, browser, brief);
    while (samples.length < rounds) samples.push(await round(p, browser, brief));
    busy = await round(p, browser, brief, BUSY.writes);
  } finally {
    await browser.close();
  }
  const row = (name, key, unit, target, from = samples) => {
    const values = from.flatMap((sample) => sample[key]);
    return { name, unit, target, median: median(values), worst: Math.max(...values) };
  };
  return [
    row('First view: from navigation to the board', 'first', 'ms', 1000),
    row('The same, from the start of the process', 'fromStart', 'ms'),
    row('Opening the list of 450 items', 'change', 'ms'),
    row('From a write to the page showing it', 'updates', 'ms', 300),
    row('Script, gzipped', 'script', 'KB', 150),
    row("The server's peak memory", 'memory', 'MB', 150),
    row(`The same after ${BUSY.writes} more writes`, 'memory', 'MB', 150, [busy]),
  ];
}
