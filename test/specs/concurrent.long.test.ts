import { describe, expect, test } from 'vitest';
import { sha256 } from '../../src/engine/digest.ts';
import { withSpecBases } from '../../src/workflows/native/bases.ts';
import { encodeState } from '../../src/workflows/native/codec.ts';
import { CANONICAL, EXPORT, folderOf, targetOf, team, withSteps } from './support.ts';

const BOTH = EXPORT.replace('by commas', 'by tabs').replace('after the table', 'after the day');
const crlf = (text) => text.replaceAll('\n', '\r\n');

describe('independent edits', () => {
  test('merge at archive when the other change was archived first and never committed', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs').editing('days', 'after the table', 'after the day');
    expect(p.finish('days').codes).toEqual([]);
    expect(p.finish('tabs').codes).toEqual(['spec-merged']);
    expect(p.read(CANONICAL)).toBe(BOTH);
  });

  test('cost a passed change no question, confirmation or verdict, and keep line ends and the byte-order mark', () => {
    const p = team({ files: { [CANONICAL]: `\ufeff${crlf(EXPORT)}` } });
    p.configure({ native: { archive_confirmation: 'required' } }).commit();
    p.begin('tabs').write({ [targetOf('tabs')]: EXPORT.replace('by commas', 'by tabs') });
    expect(p.confirm('tabs').build('tabs').continuation.action).toBe('confirm-archive');
    p.pull('after the table', 'after the day');
    expect(p.ok('archive', 'tabs', '--dry-run').merged).toEqual([CANONICAL]);
    expect(p.text('archive', 'tabs', '--dry-run').stdout).toContain('merged at archive');
    expect(p.ok('archive', 'tabs', '--confirmed')).toMatchObject({
      change: { status: 'done' },
      codes: ['spec-merged'],
    });
    expect(p.packets()).toHaveLength(1);
    expect(p.read(CANONICAL)).toBe(`\ufeff${crlf(BOTH)}`);
  });

  test('merge again when the change is reopened and amended', () => {
    const p = team().editing('tabs', 'by commas', 'by bars').pull('after the table', 'after the day');
    p.finish('tabs');
    p.ok('reopen', 'tabs');
    expect(p.edit(targetOf('tabs'), 'by bars', 'by tabs').finish('tabs').codes).toEqual(['spec-merged']);
    expect(p.read(CANONICAL)).toBe(BOTH);
  });

  test('merge without git', () => {
    const p = team({ git: false }).editing('tabs', 'by commas', 'by tabs');
    p.edit(CANONICAL, 'after the table', 'after the day').finish('tabs');
    expect(p.read(CANONICAL)).toBe(BOTH);
  });

  test.each([
    ['the state', (p) => p.confirm('tabs')],
    ["git's history", (p) => p],
  ])('merge in a clone, which finds the base in %s', (_source, prepare) => {
    const p = prepare(team().editing('tabs', 'by commas', 'by tabs')).commit();
    p.pull('after the table', 'after the day').git('clone', '-q', '.', '../clone');
    const clone = withSteps(p.at('clone'));
    if (clone.ok('next', 'tabs').change.phase === 'shape') clone.ok('next', 'tabs', '--confirmed');
    expect(clone.build('tabs').change.status).toBe('done');
    expect(clone.read(CANONICAL)).toBe(BOTH);
  });

  test('are a doubt when nothing is left of the base', () => {
    const p = team({ git: false }).editing('tabs', 'by commas', 'by tabs');
    p.edit(CANONICAL, 'after the table', 'after the day').remove(
      '.comet/runtime/native/changes/tabs/starting-specs.json',
    );
    expect(p.run('next', 'tabs')).toMatchObject({
      exitCode: 73,
      codes: expect.arrayContaining(['spec-conflict-doubt']),
    });
  });

  test('a hash that was recorded from a CRLF file is no move', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs');
    const path = `${folderOf('tabs')}/comet-state.yaml`;
    const { schema, brief, verification_result, verification_report, seal, ...state } = p.state(path);
    const recorded = {
      ...withSpecBases(state, [{ capability: 'export', base: null }]),
      spec_bases: { export: sha256(crlf(EXPORT)) },
    };
    p.write({ [path]: encodeState(folderOf('tabs'), recorded).text })
      .commit()
      .remove('.comet/runtime');
    expect(p.finish('tabs').codes).toEqual([]);
    expect(p.read(CANONICAL)).toContain('by tabs');
  });
});

describe('a conflict', () => {
  const conflicted = () => {
    const p = team().editing('tabs', 'by commas', 'by tabs').confirm('tabs');
    return p.pull(/by commas([\s\S]*)after the table/, 'by semicolons$1after the day');
  };

  test('stops before any verification, with both versions', () => {
    const p = conflicted();
    const stopped = p.build('tabs');
    expect(stopped).toMatchObject({
      exitCode: 73,
      findings: [
        { code: 'spec-moved' },
        { code: 'spec-conflict-same' },
        { path: targetOf('tabs'), line: 5, message: expect.stringContaining('by tabs') },
        { path: CANONICAL, line: 5, message: expect.stringContaining('by semicolons') },
      ],
      continuation: { commandArgs: ['comet', 'spec', 'rebase', 'tabs'] },
    });
    expect(p.packets()).toEqual([]);
  });

  test.each([
    ['spec rebase', (p) => p.ok('native', 'spec', 'rebase', 'tabs', '--summary', 'Tabs win.')],
    ['next --choose rebase', (p) => p.ok('next', 'tabs', '--choose', 'rebase') && p.ok('next', 'tabs')],
  ])('%s takes in their other edits, and shows the user what is dropped', (_command, rebase) => {
    const p = conflicted();
    const { continuation } = rebase(p);
    expect(continuation.action).toBe('reconfirm-shape');
    expect(continuation.instructions).toMatch(/drops this.*\nFields are parted by semicolons\./);
    expect(continuation.instructions).not.toContain('after the day');
    expect(p.read(targetOf('tabs'))).toBe(BOTH);

    p.edit(targetOf('tabs'), 'after the day', 'after the table');
    expect(p.ok('next', 'tabs').continuation.instructions).toContain('The file is named after the day.');
    p.write({ [targetOf('tabs')]: BOTH }).finish('tabs');
    expect(p.read(CANONICAL)).toBe(BOTH);
  });

  test('a canonical spec that is no longer UTF-8 is not merged', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs');
    p.write({ [CANONICAL]: Buffer.from(EXPORT.replace('the table', 'the café'), 'latin1') });
    expect(p.run('next', 'tabs')).toMatchObject({ exitCode: 73, codes: ['not-utf8'] });
  });

  test('with nothing moved, a rebase changes nothing', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs').confirm('tabs');
    const before = p.contents();
    expect(p.ok('spec', 'rebase', 'tabs').codes).toEqual(['spec-unmoved']);
    expect(p.contents()).toEqual(before);
  });

  test('a spec that another change retired comes back only through a rebase', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs').begin('retire');
    p.ok('spec', 'remove', 'retire', 'export');
    p.finish('retire');
    expect(p.run('next', 'tabs')).toMatchObject({ exitCode: 73, codes: ['spec-gone'] });
    expect(p.ok('spec', 'rebase', 'tabs').continuation.instructions).toContain('brings back');
    p.finish('tabs');
    expect(p.read(CANONICAL)).toBe(EXPORT.replace('by commas', 'by tabs'));
  });

  test('two changes that create one capability agree only when they are identical', () => {
    const p = team();
    const spec = (name) => `${folderOf(name)}/specs/print/spec.md`;
    const text = '# Print\n\nPages are printed.\n';
    for (const name of ['one', 'twin', 'other']) p.begin(name).write({ [spec(name)]: text });
    p.edit(spec('other'), /$/, '\n## Paper\n\nIt is A4.\n').finish('one');
    p.finish('twin');
    expect(p.run('next', 'other').exitCode).toBe(73);
  });
});

describe('spec remove', () => {
  test('is confirmed, stands for a spec, and moves the canonical file into the archive', () => {
    const p = team().begin('retire');
    p.ok('spec', 'remove', 'retire', 'export');
    expect(p.ok('next').continuation.instructions).toContain('Spec export: removed');
    expect(p.state(`${folderOf('retire')}/comet-state.yaml`).spec_changes).toMatchObject([{ operation: 'remove' }]);
    p.finish('retire');
    expect(p.exists('docs/comet/specs/export')).toBe(false);
    expect(p.read(`docs/comet/archive/${p.archived()[0]}/retired/${CANONICAL}`)).toBe(EXPORT);
  });

  test('after confirmation is a new requirement, until it is undone', () => {
    const p = team({ files: { 'docs/comet/specs/print/spec.md': '# Print\n\nPages.\n' } });
    p.editing('tabs', 'by commas', 'by tabs').confirm('tabs').ok('spec', 'remove', 'tabs', 'print');
    expect(p.refusal('src/greet.js')).not.toBeNull();
    expect(p.ok('next').continuation.action).toBe('reconfirm-shape');
    p.ok('spec', 'remove', 'tabs', 'print', '--undo');
    expect(p.ok('next').change.phase).toBe('build');
    expect(p.build('tabs').change.status).toBe('done');
    expect(p.exists('docs/comet/specs/print/spec.md')).toBe(true);
  });

  test('conflicts with an edit made since, which the user then sees', () => {
    const p = team().begin('retire');
    p.ok('spec', 'remove', 'retire', 'export');
    expect(p.confirm('retire').pull('by commas', 'by tabs').build('retire').exitCode).toBe(73);
    expect(p.ok('spec', 'rebase', 'retire').continuation.instructions).toContain('by tabs');
  });

  test('refuses a capability that is unknown, or that the change writes', () => {
    const p = team().editing('tabs', 'by commas', 'by tabs');
    expect(p.run('spec', 'remove', 'tabs', '../x')).toMatchObject({ exitCode: 64, codes: ['capability-unknown'] });
    expect(p.run('spec', 'remove', 'tabs', 'export')).toMatchObject({
      exitCode: 65,
      codes: ['spec-removed-and-written'],
    });
  });
});

test('status shows which changes overlap, in worktrees too', () => {
  const p = team().editing('tabs', 'by commas', 'by tabs');
  expect(p.ok('status').overlaps).toBeUndefined();
  p.begin('apart').begin('retire').ok('spec', 'remove', 'retire', 'export');
  p.ok('new', 'away', '--isolation', 'worktree', '--capability', 'export');
  const overlaps = [{ capability: 'export', changes: ['retire', 'tabs', 'away'] }];
  expect(p.ok('status').overlaps).toEqual(overlaps);
  expect(p.ok('status', 'tabs').overlaps).toEqual(overlaps);
  expect(p.ok('status', 'apart').overlaps).toBeUndefined();
  expect(p.text('status').stdout).toContain('Overlap: retire, tabs, away');
});
