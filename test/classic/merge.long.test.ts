import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { en } from '../../content/en/index.ts';
import { zhCN } from '../../content/zh-CN/index.ts';
import { mergeDeltas } from '../../src/workflows/classic/merge.ts';
import { withStaging } from '../../src/workflows/classic/openspec.ts';

const SPEC = 'docs/openspec/specs/cart/spec.md';
const DELTA = 'docs/openspec/changes/tidy/specs/cart/spec.md';
const METADATA = 'docs/openspec/changes/tidy/.openspec.yaml';

const scenario = (title) => `\n#### Scenario: ${title}\n- **WHEN** asked\n- **THEN** it answers\n`;
const requirement = (name, titles = ['Plain'], text = 'The cart SHALL work.') =>
  `### Requirement: ${name}\n${text}\n${titles.map(scenario).join('')}`;
const spec = (...blocks) => `# Cart\n\n## Purpose\nHolds goods.\n\n## Requirements\n\n${blocks.join('\n')}`;
const section = (operation, ...blocks) => `## ${operation} Requirements\n\n${blocks.join('\n')}\n`;
const places = ({ findings }) => findings.map(({ id, path, line }) => [id, path, line]);

function shop(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  };
  for (const [file, text] of Object.entries(files)) write(file, text);
  const merge = (texts) => {
    const deltas = Object.entries(typeof texts === 'string' ? { cart: texts } : texts).map(([capability, text]) => ({
      capability,
      path: DELTA.replace('cart', capability),
      text,
    }));
    return mergeDeltas({ root, home: 'docs/openspec', name: 'tidy', deltas });
  };
  const listing = () => fs.readdirSync(root, { recursive: true }).filter((file) => !file.startsWith('.comet'));
  return { root, write, merge, listing };
}

/** From here on, a staging folder cannot be made. */
function forbidStaging(root) {
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, path.join(root, 'absent'));
  onTestFinished(() => vi.unstubAllEnvs());
}

test('all four operations, a new nested capability and Chinese merge, and OpenSpec accepts the result', async () => {
  const odd = (text) => `\ufeff${text.replace('goods.\n', 'goods.  \n\n\n').trimEnd().replaceAll('\n', '\r\n')}`;
  const before = odd(spec(requirement('Keep'), requirement('Old'), requirement('Gone'), requirement('Total')));
  const p = shop({ [SPEC]: before });
  const files = p.listing();
  const total = requirement('Total', ['Plain', 'Taxed'], 'The total SHALL include tax.');
  const chinese = [requirement('结算', ['成功'], '系统必须结算。'), requirement('退款', ['成功'], '三天内退款。')];
  const { findings, specs } = await p.merge({
    cart: [
      section('ADDED', requirement('Coupons')),
      section('MODIFIED', total),
      section('REMOVED', '### Requirement: Gone\n**Reason**: unused\n'),
      section('RENAMED', '- FROM: `### Requirement: Old`\n- TO: `### Requirement: New`'),
    ]
      .join('')
      .replaceAll('\n', '\r\n'),
    'shop/pay': `## Purpose\n<!-- Say why. -->\n收取货款。\n\n${section('ADDED', ...chinese)}`,
  });

  expect(findings).toEqual([]);
  expect(specs).toEqual([
    { path: SPEC, before, after: odd(spec(requirement('Keep'), requirement('New'), total, requirement('Coupons'))) },
    {
      path: 'docs/openspec/specs/shop/pay/spec.md',
      before: null,
      after: `# shop/pay Specification\n\n## Purpose\n收取货款。\n\n## Requirements\n\n${chinese.join('\n')}`,
    },
  ]);
  expect(p.listing()).toEqual(files);
  expect(fs.readFileSync(path.join(p.root, SPEC), 'utf8')).toBe(before);
  const result = Object.fromEntries(specs.map((each) => [each.path.replace('docs/openspec/', ''), each.after]));
  const { summary } = await withStaging(result, (staging) => staging.run('validate', '--specs'));
  expect(summary.totals).toEqual({ items: 2, passed: 2, failed: 0 });
});

test('a repeat starts nothing, a changed spec is merged afresh, and no deltas need no OpenSpec', async () => {
  const p = shop({ [SPEC]: spec(requirement('Keep')) });
  const delta = section('ADDED', requirement('Coupons'));
  const first = await p.merge(delta);
  forbidStaging(p.root);
  expect(await p.merge(delta)).toEqual(first);
  expect(await p.merge({})).toEqual({ findings: [], specs: [] });
  p.write(SPEC, spec(requirement('Other')));
  await expect(p.merge(delta)).rejects.toThrow(/absent/);
});

test('an OpenSpec project above the temporary folder is left alone', async () => {
  const outer = shop({
    'openspec/changes/tidy/specs/cart/spec.md': section('ADDED', requirement('Outer')),
    'tmp/a': '',
  });
  const p = shop();
  const files = outer.listing();
  vi.stubEnv('TMPDIR', path.join(outer.root, 'tmp'));
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await p.merge(section('ADDED', requirement('Inner')))).specs[0].after).toContain('Requirement: Inner');
  expect(outer.listing()).toEqual(files);
});

describe('nothing is lost unasked', () => {
  const before = spec(requirement('Total', ['Plain', 'Taxed', 'Empty']));

  test('each scenario that a modified block leaves out is named, and nothing is merged', async () => {
    const result = await shop({ [SPEC]: before }).merge(section('MODIFIED', requirement('Total', ['Plain', 'Bulk'])));
    expect(result.specs).toEqual([]);
    expect(result.findings).toMatchObject(
      ['Taxed', 'Empty'].map((title) => ({
        id: 'merge-scenario-lost',
        params: { scenario: title },
        path: DELTA,
        line: 3,
      })),
    );
  });

  test('the line that the finding teaches, in either language, drops or retitles a scenario', async () => {
    const taught = (catalog, title) =>
      Object.assign({}, ...catalog)
        ['merge-scenario-lost'].match(/["“]([^"“]*)["”].$/)[1]
        .replace('{scenario}', title);
    const block = requirement('Sum', ['Plain', 'With tax']);
    const { findings, specs } = await shop({ [SPEC]: before }).merge(
      section('RENAMED', '- FROM: `### Requirement: Total`\n- TO: `### Requirement: Sum`') +
        section('MODIFIED', block, taught(en, 'Taxed'), taught(zhCN, 'Empty')),
    );
    expect(findings).toEqual([]);
    expect(specs[0].after).toBe(spec(block));
  });

  test.each([
    [
      'one of two scenarios with the same title',
      spec(requirement('Total', ['Plain', 'Plain'])),
      section('MODIFIED', requirement('Total')),
      ['merge-scenario-lost', DELTA, 3],
    ],
    [
      'a drop of a scenario that is not there',
      spec(requirement('Total')),
      section('MODIFIED', requirement('Total'), 'Dropped scenario: Plane'),
      ['delta-drop-unknown', DELTA, 10],
    ],
    [
      'notes under a modified requirement',
      spec(requirement('Total'), '### Notes\nMind the rounding.\n'),
      section('MODIFIED', requirement('Total')),
      ['merge-text-lost', SPEC, 15],
    ],
    [
      'notes under a removed requirement',
      spec(requirement('Total'), '### Notes\nMind the rounding.\n', requirement('Keep')),
      section('REMOVED', '### Requirement: Total'),
      ['merge-text-lost', SPEC, 15],
    ],
    [
      'a removal of what is not there',
      before,
      section('REMOVED', '### Requirement: Totl'),
      ['merge-unknown', DELTA, 3],
    ],
    ['a change to what is not there', before, section('MODIFIED', requirement('Totl')), ['merge-unknown', DELTA, 3]],
    [
      'a second purpose',
      before,
      `## Purpose\nSells.\n${section('ADDED', requirement('A'))}`,
      ['merge-purpose', DELTA, 1],
    ],
    ['the last requirement', before, section('REMOVED', '### Requirement: Total'), ['merge-retire', DELTA, 3]],
    ['a near miss', before, section('ADDED', requirement('A').replace('# R', '#R')), ['delta-heading', DELTA, 3]],
    ['a spec that is not text', Buffer.from([0xff, 0xfe]), section('ADDED', requirement('A')), ['not-utf8', SPEC, 1]],
  ])('%s is a finding', async (_, canonical, delta, place) => {
    expect(places(await shop({ [SPEC]: canonical }).merge(delta))).toEqual([place]);
  });

  test('a capability is retired when the change says so, unless its spec holds other text', async () => {
    const p = shop({ [SPEC]: before, [METADATA]: 'schema: our-own\nretire_capabilities: true\n' });
    const delta = section('REMOVED', '### Requirement: Total');
    expect(await p.merge(delta)).toEqual({ findings: [], specs: [{ path: SPEC, before, after: null }] });
    p.write(SPEC, `${before}\n## History\nBegun in May.\n`);
    expect((await p.merge(delta)).findings).toMatchObject([
      { path: SPEC, params: { reason: expect.stringContaining('Begun in May') } },
    ]);
  });
});

test.each([
  [/already exists/, spec(requirement('A')), section('ADDED', requirement('A', ['Other'])), DELTA, 3],
  [/Duplicate/, spec(requirement('A')), section('ADDED', requirement('B'), requirement('B')), DELTA, 10],
  [/scenario/, spec(requirement('A'), requirement('Bare', [])), section('ADDED', requirement('B')), SPEC, 15],
  [/delta header/, spec(requirement('A'), '## ADDED Requirements\n'), section('ADDED', requirement('B')), SPEC, 15],
])("OpenSpec's refusal %s points into the project", async (reason, canonical, delta, path, line) => {
  expect(await shop({ [SPEC]: canonical }).merge(delta)).toEqual({
    findings: [{ id: 'merge-refused', params: { reason: expect.stringMatching(reason) }, path, line }],
    specs: [],
  });
});
