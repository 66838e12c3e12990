import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, onTestFinished, test, vi } from 'vitest';
import { summarise } from '../../src/eval/report/summarise.ts';
import { writeReports } from '../../src/eval/report/write-reports.ts';
import { folder, MARKUP, results, SECRET, saying } from './report-results.ts';

const GRID = {
  CONTROL: { adds: 'FFP', keeps: 'PPP', lost: 'EEE' },
  badge: { adds: 'PPE', keeps: 'PFP', lost: 'FFF' },
};
const summaryOf = ({ experiment, runs }) => summarise(experiment, runs);

function written(given, { root = folder(), language = 'en', html = true } = {}) {
  const { files } = writeReports(root, given, { language, html });
  return Object.fromEntries(
    Object.entries(files).map(([format, file]) => [format, fs.readFileSync(path.join(root, file), 'utf8')]),
  );
}

test('infrastructure errors are counted apart, and each k has the tasks with that many graded runs', () => {
  const { runs, treatments } = summaryOf(results(GRID, ({ outcome }) => (outcome === 'error' ? { turns: 99 } : {})));
  expect(runs).toEqual({ planned: 18, graded: 14, errors: 4, missing: 0, unconfined: 0 });
  expect(treatments).toMatchObject([
    { runs: 6, passed: 4, errors: 3, causes: { checks: 2, agent: 3 } },
    { runs: 8, passed: 4, errors: 1, usage: { turns: { mean: 3 }, tokens: { mean: 1234, total: 8 * 1234 } } },
  ]);
  expect(treatments[1].byK.map(({ k, tasks, passAtK, passHatK }) => [k, tasks, passAtK.value, passHatK.value])).toEqual(
    [
      [1, 3, expect.closeTo(5 / 9), expect.closeTo(5 / 9)],
      [2, 3, expect.closeTo(2 / 3), expect.closeTo(4 / 9)],
      [3, 2, 0.5, 0],
    ],
  );
});

test('treatments are compared on the tasks graded under both', () => {
  const longer = ({ treatment, task }) => ({
    turns: treatment === 'CONTROL' ? 3 : { adds: 5, keeps: 7, lost: 90 }[task],
  });
  expect(summaryOf(results(GRID, longer)).comparisons).toMatchObject([
    {
      treatment: 'badge',
      baseline: 'CONTROL',
      tasks: { better: 1, same: 0, worse: 1 },
      passRate: { value: expect.closeTo(1 / 6) },
      usage: { turns: { value: 3, tasks: 2, acrossTasks: [expect.closeTo(-9.706), expect.closeTo(15.706)] } },
    },
  ]);
});

test('a cost that was not reported is absent, and does not lower the mean of those that were', () => {
  const none = written(results(GRID));
  expect(none.json).not.toMatch(/Usd/);
  expect(none.markdown).not.toContain('$');
  const some = written(results(GRID, ({ repeat }) => ({ costUsd: repeat === 1 ? 0.5 : null })));
  expect(some.markdown).toContain('$0.50 (from 3 of 8 runs)');
  expect(some.markdown).toContain('The agent cost $3.00 in all, errors included. 6 of 18 runs');
});

test("a rubric is called a model's judgement, and moves no pass rate", () => {
  const judged = results(GRID, ({ checks }) => ({
    checks: [...checks, { kind: 'rubric', name: 'Tidy', passed: false }],
  }));
  const [plain, { treatments }] = [summaryOf(results(GRID)), summaryOf(judged)];
  expect(treatments[1]).toEqual({ ...plain.treatments[1], modelJudgedRubric: { criteria: 8, met: 0, errors: 0 } });
  const { markdown } = written(judged);
  expect(markdown).toContain('## Rubric, judged by a model');
  expect(markdown).toContain('| Tidy | Judged by a model | Not met |');
});

test('the report says how often the skill was loaded, and how many runs nothing confined', () => {
  const seen = ({ repeat }) =>
    [{ skillsUsed: ['badge'], confinement: 'none' }, { skillsUsed: ['other'] }, {}][repeat - 1];
  const { markdown } = written(results(GRID, seen));
  expect(markdown).toContain('Under badge, the agent loaded the skill in 3 of the 6 graded runs');
  expect(markdown).toContain('no permission rules: 6.');
  expect(written(results(GRID)).markdown).not.toMatch(/loaded the skill|no permission rules/);
});

test('the same runs give the same bytes, in any order and whenever they began', () => {
  let drawn = 0;
  const { experiment, runs } = results(GRID, () => ({ costUsd: 0.1 * 1.7 ** ++drawn, durationMs: 1000 / drawn }));
  const root = folder();
  const whole = written({ experiment, runs }, { root });
  const later = { ...experiment, startedAt: '2026-02-02T00:00:00.000Z' };
  const same = (shuffled) => void expect(written({ experiment: later, runs: shuffled }, { root })).toEqual(whole);
  fc.assert(fc.property(fc.shuffledSubarray(runs, { minLength: runs.length }), same), { seed: 3, numRuns: 10 });
});

test.each(['en', 'zh-CN'])('with nothing graded, the report in %s claims no rate', (language) => {
  const { experiment, runs } = results({ CONTROL: { adds: 'EE' }, badge: { adds: 'EE' } }, undefined, {
    threshold: 0.5,
  });
  for (const some of [runs, []]) {
    const { html, markdown, json } = written({ experiment, runs: some }, { language });
    expect(html + markdown).not.toMatch(/NaN|undefined|Infinity|\{\w+\}|summary-/);
    expect(markdown).toContain('| badge | — | — | — | 0/0 |');
    expect(JSON.parse(json)).toMatchObject({ runs: { missing: 4 - some.length }, threshold: { below: ['badge'] } });
  }
});

test('text stays text in the page and in the Markdown', () => {
  const { html, markdown } = written(saying(MARKUP));
  const tags = (page) => [...page.matchAll(/<\/?(\w+)/g)].map(([tag]) => tag);
  const rendered = (text) => new MarkdownIt({ html: true }).render(text);
  const plain = written(saying('plain'));
  expect(tags(html)).toEqual(tags(plain.html));
  expect(tags(rendered(markdown))).toEqual(tags(rendered(plain.markdown)));
  const fences = new MarkdownIt().parse(markdown, {}).filter(({ type }) => type === 'fence');
  expect(fences.map(({ content }) => content)).toEqual(Array(4).fill(`${MARKUP}\n`));
});

test('no format holds a secret or the project’s path, even where a colour or a cut splits it', () => {
  vi.stubEnv('SHOP_API_KEY', 'plain-words-only');
  onTestFinished(() => vi.unstubAllEnvs());
  const root = folder();
  const coloured = `ghp_\u001b[31m${SECRET.slice(4)}`;
  const reports = written(saying(`${SECRET} ${coloured} plain-words-only ${root}/src`), { root });
  for (const text of Object.values(reports)) {
    expect(text).toContain('redacted');
    for (const secret of ['a1B2', 'plain-words-only', root]) expect(text).not.toContain(secret);
  }
  const text = `${'. '.repeat(2994)}${SECRET}${' .'.repeat(50_000)} the end`;
  const { html } = written(results({ badge: { adds: 'P' } }, () => ({ transcript: [{ role: 'result', text }] })));
  expect(html).not.toContain('a1B2');
  expect(html).toMatch(/characters are left out here[^<]* the end<\/pre>/);
  expect(html.length).toBeLessThan(30_000);
});

test('a page is written when asked for, and is never left stale', () => {
  const root = folder();
  expect(Object.keys(written(results(GRID), { root, html: false }))).toEqual(['markdown', 'json']);
  written(results(GRID), { root });
  expect(written(results(GRID, undefined, { name: 'renamed' }), { root, html: false }).html).toContain('renamed');
});
