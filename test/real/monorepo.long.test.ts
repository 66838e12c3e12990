import fs from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { BRIEF, project } from '../support/project.ts';

// p9 is a leaf, p8 depends on p7, and all depend on p0.
const NAMES = Array.from({ length: 10 }, (_, n) => `p${n}`);
const needs = (name) => [...(name === 'p0' ? [] : ['p0']), ...(name === 'p8' ? ['p7'] : [])];
const source = (name) => `packages/${name}/index.js`;
const suite = (name, more = '') => `const { test } = require('node:test');
const assert = require('node:assert');
const fs = require('node:fs');
fs.appendFileSync(process.env.RUNS, '${name}\\n');
test('${name} adds', () => assert.equal(require('./index.js').add(1, 2), 3));
${needs(name)
  .map((other) => `test('${name} uses ${other}', () => assert.equal(require('${other}').add(2, 2), 4));`)
  .join('\n')}
${more}`;
const TROUBLE = `for (const n of [1, 2, 3]) test('legacy ' + n, () => assert.fail('never ported'));
test('syncs in time', () => {
  const late = fs.existsSync(process.env.RUNS + '.late');
  fs.rmSync(process.env.RUNS + '.late', { force: true });
  assert.ok(!late);
});`;

/** A workspace with the checks that init proposes for it. */
function workspace(more = {}) {
  const files = { 'package.json': JSON.stringify({ private: true, workspaces: ['packages/*'] }) };
  for (const name of NAMES) {
    const dependencies = Object.fromEntries(needs(name).map((other) => [other, '*']));
    files[`packages/${name}/package.json`] = JSON.stringify({ name, dependencies, scripts: { test: 'node --test' } });
    files[source(name)] = 'exports.add = (a, b) => a + b;\n';
    files[`packages/${name}/index.test.js`] = suite(name, more[name]);
  }
  const proposed = project({ files, init: false });
  proposed.ok('init', '--yes');
  const { checks } = load(proposed.read('.comet/config.yaml'));
  expect(checks.map(({ id, run }) => `${id} ${run}`).sort()).toEqual(NAMES.map((name) => `test:${name} npm test`));

  // The script itself, since the projects of tests have no npm.
  const p = project({ files, config: { checks: checks.map((check) => ({ ...check, run: 'node --test' })) } });
  fs.mkdirSync(p.file('node_modules'));
  for (const name of NAMES) fs.symlinkSync(`../packages/${name}`, p.file(`node_modules/${name}`));
  p.git('checkout', '-q', '-b', 'work');
  const runs = `${p.box}/runs`;
  /** Runs `next`, and adds the packages whose tests ran. */
  const next = (...args) => {
    fs.writeFileSync(runs, '');
    return { ...p.run('next', ...args, { env: { RUNS: runs } }), ran: p.read(runs).split('\n').filter(Boolean).sort() };
  };
  const edit = (name, body) => p.write({ [source(name)]: `exports.add = (a, b) => ${body};\n` });
  return { p: p.confirmed(BRIEF.replace('src/greet.js', 'packages/')), next, edit, runs };
}

test('repairing one leaf package reruns only its checks', () => {
  const { next, edit } = workspace();
  edit('p0', 'b + a');
  edit('p9', 'a - b');
  const failed = next('--summary', 'Done.');
  expect(failed).toMatchObject({ codes: ['check-failed'], ran: NAMES });
  expect(failed.findings[0].message).toMatch(/FAIL p9 adds\n/);
  expect(failed.findings[0].message.split('\n').length).toBeLessThan(8);
  edit('p9', 'b + a');
  expect(next('--summary', 'Done.')).toMatchObject({ change: { status: 'done' }, ran: ['p9'] });
});

test('a day in a monorepo with three old failures and a flaky test', () => {
  const { p, next, edit, runs } = workspace({ p8: TROUBLE });
  edit('p7', 'b + a');
  fs.writeFileSync(`${runs}.late`, '');
  const first = next('--summary', 'Done.');
  expect(first).toMatchObject({ codes: ['check-failed'], ran: ['p7', 'p8'] });
  expect(first.continuation.instructions).toContain('--choose compare');
  expect(next('--choose', 'compare')).toMatchObject({ codes: ['check-failed', 'base-partly'], ran: ['p8'] });
  expect(next('--choose', 'rerun')).toMatchObject({ continuation: { action: 'confirm-old-failures' }, ran: ['p8'] });
  expect(p.state().loop.failed_iteration_count).toBe(0);
  p.verifierWill({ results: { A2: 'failed' } }, {});
  expect(next('--choose', 'confirm')).toMatchObject({ codes: ['item-failed'], ran: [] });

  // The repair breaks a dependant, whose old failures are no cover for that.
  edit('p7', 'a === 2 ? 0 : a + b');
  const broken = next('--summary', 'Done.');
  expect(broken).toMatchObject({ exitCode: 65, codes: ['check-failed', 'base-partly'], ran: ['p7', 'p8'] });
  expect(broken.findings[0].message.match(/FAIL.*/g)).toEqual(['FAIL p8 uses p7']);

  edit('p7', '0 + a + b');
  fs.writeFileSync(`${runs}.late`, '');
  next('--summary', 'Done.');
  const { change, artifacts } = next('--choose', 'rerun');
  expect(change.status).toBe('done');
  const report = p.read(artifacts.reportPath);
  expect(report).toMatch(/\| test:p8 \|.*\| already failing \(flaky\) \|/);
  expect(report).toMatch(/Already failing.*: legacy 1, legacy 2, legacy 3\n/);
  expect(report).toMatch(/Flaky.*: syncs in time\n/);
  expect(report.match(/not run: /g)).toHaveLength(8);

  const gate = () => p.run('ci', '--base', 'main', '--rerun-checks', { env: { RUNS: runs } });
  p.commit();
  expect(gate()).toMatchObject({ exitCode: 0, markdown: expect.stringContaining('legacy 1') });
  fs.writeFileSync(`${runs}.late`, '');
  expect(gate().codes).toEqual(['ci-check-failed']);
});
