import { expect, test } from 'vitest';
import { comparesTestByTest, failed, RUNNERS, resultsOf, sample } from '../support/runners.ts';

const { pytest, cargo } = RUNNERS;

comparesTestByTest('pytest', pytest);
comparesTestByTest('Cargo', cargo);

test('pytest: a module that cannot be imported is a failure, and hides no other', () => {
  const p = sample({ ...pytest.files, 'spec/test_broken.py': 'import missing_module\n' });
  expect(failed(resultsOf(p, { run: pytest.run }, pytest.env()))).toEqual([
    'spec.test_broken',
    'spec.test_money.TestMoney > test_formats',
    'spec.test_money.TestMoney > test_rounds[3.5]',
  ]);
});

test.each(['pytest -x spec', 'pytest spec; pytest spec -k formats'])('`%s` has no result', (run) => {
  expect(resultsOf(sample(pytest.files), { run }, pytest.env())).toBeNull();
});

test("pytest: the project's own report stays where it asked for it", () => {
  const p = sample({ ...pytest.files, 'pytest.ini': '[pytest]\naddopts = --junitxml=own.xml\n' });
  expect(resultsOf(p, { run: pytest.run }, pytest.env())).toBeNull();
  expect(p.exists('own.xml')).toBe(true);
  expect(failed(resultsOf(p, { run: pytest.run, report: ['own.xml'] }, pytest.env()))).toHaveLength(2);
});

test('Cargo: a run that stops at the first failed target has no result, and compile errors are failures', () => {
  const p = sample({ ...cargo.files, ...cargo.newFailure });
  expect(resultsOf(p, { run: 'cargo test --offline' }, cargo.env())).toBeNull();
  p.write({ 'tests/tax.rs': '#[test]\nfn taxes() { missing(); }\n' });
  expect(failed(resultsOf(p, { run: cargo.run }, cargo.env()))).toContainEqual(
    expect.stringMatching(/^tests\/tax.rs > error\[E0425\]/),
  );
});

test('Cargo: a doc test keeps its name when it moves, and a crash leaves no result', () => {
  const source = '/// ```\n/// assert_eq!(1, 2);\n/// ```\npub fn round() {}\n';
  const p = sample({ ...cargo.files, 'src/lib.rs': source }).edit('Cargo.toml', 'doctest = false', '');
  expect(failed(resultsOf(p, { run: cargo.run }, cargo.env()))).toEqual(['money > doc > src/lib.rs - round']);
  p.write({ 'tests/crash.rs': '#[test]\nfn crashes() { std::process::abort(); }\n' });
  expect(resultsOf(p, { run: cargo.run }, cargo.env())).toBeNull();
});
