import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { watchResults } from '../../src/evidence/test-results.ts';
import { COMET, project, REPOSITORY } from './project.ts';

const VITEST = path.join(REPOSITORY, 'node_modules/vitest/vitest.mjs');
const NODE_IMPORTS = "import assert from 'node:assert';\nimport { describe, test } from 'node:test';\n";
const SUITE = `test('adds', () => assert.equal(1 + 1, 2));
test.skip('divides', () => {});
describe('money', () => {
  test('sums', () => assert.equal(2 + 2, 4));
  test('rounds', () => assert.equal(Math.round(2.5), 2));
  test('formats', () => assert.equal(String(1.5), '1.50'));
});
`;

/** A program's absolute path, since the projects of tests have next to nothing on their PATH. */
const located = (program) =>
  spawnSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).stdout.trim() || program;

/**
 * Sample projects for real runners. Each has passing tests and two that fail, with the titles in `failing`.
 * `files` go into `project()`, `run` is the check's command, `env()` is what to add to Comet's environment, and
 * `newFailure` holds the files that add one failing test, titled `newTitle`.
 */
export const RUNNERS = {
  vitest: {
    files: { 'spec/money.test.mjs': SUITE },
    run: `node "${VITEST}" run --globals --dir spec --maxWorkers 1`,
    env: () => ({}),
    failing: ['rounds', 'formats'],
    newFailure: { 'spec/tax.test.mjs': "test('taxes', () => assert.equal(1, 2));\n" },
    newTitle: 'taxes',
  },
  node: {
    files: { 'spec/money.test.mjs': NODE_IMPORTS + SUITE },
    run: 'node --test spec/*.test.mjs',
    env: () => ({}),
    failing: ['rounds', 'formats'],
    newFailure: { 'spec/tax.test.mjs': `${NODE_IMPORTS}test('taxes', () => assert.equal(1, 2));\n` },
    newTitle: 'taxes',
  },
  pytest: {
    files: {
      '.gitignore': '__pycache__/\n.pytest_cache/\n',
      'spec/test_money.py': `import pytest

def test_adds():
    assert 1 + 1 == 2

@pytest.mark.skip
def test_divides():
    pass

class TestMoney:
    @pytest.mark.parametrize('amount', [2.0, 3.5])
    def test_rounds(self, amount):
        assert round(amount) == 2

    def test_formats(self):
        assert str(1.5) == '1.50'
`,
    },
    run: 'pytest spec',
    env: () => ({ PATH: toolPath('pytest'), PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1' }),
    failing: ['test_rounds', 'test_formats'],
    newFailure: { 'spec/test_tax.py': 'def test_taxes():\n    assert 1 == 2\n' },
    newTitle: 'test_taxes',
  },
  cargo: {
    files: {
      '.gitignore': 'target/\n',
      'Cargo.toml': '[package]\nname = "money"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
      'Cargo.lock': 'version = 3\n\n[[package]]\nname = "money"\nversion = "0.1.0"\n',
      'src/lib.rs': `#[cfg(test)]
mod tests {
    #[test]
    fn adds() { assert_eq!(1 + 1, 2); }
    #[test]
    #[ignore]
    fn divides() {}
    #[test]
    fn rounds() { assert_eq!(2.5_f64.round(), 2.0); }
    #[test]
    fn formats() { assert_eq!(1.5.to_string(), "1.50"); }
}
`,
    },
    run: 'cargo test --offline --locked --no-fail-fast',
    env: () => ({
      PATH: toolPath('cargo'),
      RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(os.homedir(), '.rustup'),
    }),
    failing: ['rounds', 'formats'],
    newFailure: { 'tests/tax.rs': '#[test]\nfn taxes() { assert_eq!(1, 2); }\n' },
    newTitle: 'taxes',
  },
};

/** A folder with the runner and what it starts, and no coding agent. It stands in for the project's own PATH. */
function toolPath(runner) {
  const bin = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-tools-'));
  onTestFinished(() => fs.rmSync(bin, { recursive: true }));
  const links = { node: process.execPath, comet: COMET, 'comet-harness': COMET };
  for (const tool of ['git', 'ps', 'sh', ...(runner === 'cargo' ? ['cargo', 'rustc', 'rustdoc', 'cc', 'ld'] : [])])
    links[tool] = located(tool);
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(bin, name));
  if (runner === 'pytest')
    fs.writeFileSync(`${bin}/pytest`, `#!/bin/sh\nexec "${python()}" -m pytest "$@"\n`, { mode: 0o755 });
  return bin;
}

/** The interpreter itself, because a version manager's shim needs the user's whole environment. */
function python() {
  const ask = (program) =>
    spawnSync(program, ['-c', 'import pytest, sys; print(sys.executable)'], { encoding: 'utf8' });
  const found = ['python3', '/usr/bin/python3'].map(ask).find(({ status }) => status === 0);
  if (!found) throw new Error('These tests need pytest.');
  return found.stdout.trim();
}

export const sample = (files, folder = 'project') => project({ init: false, git: false, files, folder });

/** Runs a check as Comet does, and reads its results. */
export function resultsOf(p, check, env = {}) {
  const scratch = fs.mkdtempSync(path.join(p.box, "it's scratch "));
  const log = path.join(scratch, 'log');
  const watch = watchResults(p.root, { id: 'test', ...check }, scratch);
  const output = fs.openSync(log, 'w');
  spawnSync(check.run, {
    shell: true,
    cwd: p.file(check.cwd ?? '.'),
    stdio: ['ignore', output, output],
    env: { ...p.env, CI: 'true', NO_COLOR: '1', ...env, ...watch.env },
  });
  fs.closeSync(output);
  return watch.read(log);
}

export const failed = (results, key = 'name') =>
  results.tests.flatMap((each) => (each.outcome === 'failed' ? each[key] : [])).sort();

/** What must hold of every runner, in each way of reporting. */
export function comparesTestByTest(label, runner, check = {}) {
  test(`${label}: old failures keep their names in a copy, and a new one stands out`, () => {
    const run = (files, folder) => resultsOf(sample(files, folder), { run: runner.run, ...check }, runner.env());
    const base = run(runner.files, 'base');
    const changed = run({ ...runner.files, ...runner.newFailure }, 'the change (1)');

    expect(failed(base, 'title')).toEqual(runner.failing.toSorted());
    for (const message of failed(base, 'message')) expect(message).toMatch(/1\.50|2/);
    const added = changed.tests.filter(({ name, outcome }) => outcome === 'failed' && !failed(base).includes(name));
    expect(added.map(({ title }) => title)).toEqual([runner.newTitle]);
    expect(failed(changed)).toHaveLength(3);
    expect(JSON.stringify(changed)).not.toContain('comet-test-');
    const outcomes = new Set(base.tests.map(({ outcome }) => outcome));
    expect([...outcomes].sort()).toEqual(base.listsPasses ? ['failed', 'passed', 'skipped'] : ['failed']);
  });
}
