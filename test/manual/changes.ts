// A scenario for each page that shows a change at work.
import { expect } from 'vitest';
import { verified } from '../ci/branch.ts';
import { childrenOf, WIDE_BRIEF } from '../delegation/team.ts';
import { BRIEF, GOOD_SOURCE, project, SPEC } from '../support/project.ts';
import { blocksOf } from './pages.ts';

const CSV_EXPORT = 'docs/comet/changes/csv-export';
const documents = (brief = BRIEF) => ({
  [`${CSV_EXPORT}/brief.md`]: brief,
  [`${CSV_EXPORT}/specs/greeting/spec.md`]: SPEC,
});

const quickStart = (language) => (reader) => {
  const p = project({ language });
  reader.types(p, 'new');
  expect(p.refusal('src/greet.js')).not.toBeNull();
  expect(reader.types(p.write(documents()), 'next')).toMatch(/A1 .*A2 .*node test\/greet\.test\.js/s);
  reader.types(p, 'confirm');
  expect(p.refusal('src/greet.js')).toBeNull();
  reader.types(p.write({ 'src/greet.js': GOOD_SOURCE }), '--summary');
  expect([p.packets().length, p.archived().length]).toEqual([1, 1]);
};

export const CHANGES = {
  'README.md': quickStart('en'),
  'README.zh-CN.md': quickStart('zh-CN'),

  'docs/ci.md'(reader) {
    const p = verified();
    p.git('update-ref', 'refs/remotes/origin/main', 'main');
    reader.types(p, 'ci', { again: true });
    reader.types(p.write({ 'src/greet.js': '// after the review\n' }).commit(), 'ci', { exit: 65 });
  },

  async 'docs/dashboard.md'(reader) {
    const p = project();
    p.ok('new', 'csv-export');
    const shop = p.at('shop').write({ '.comet/config.yaml': p.read('.comet/config.yaml') });
    shop.ok('new', 'basket');
    expect((await reader.visits(p, 'dashboard', '/api/board')).body).toContain('csv-export');
    const other = await reader.visits(p, '../shop', '/api/board');
    expect(other.body).toContain('basket');
    expect(other.port).toBeGreaterThanOrEqual(8080);
    reader.types(p, '--export');
    expect(p.read('../csv.html')).toContain('csv-export');
    expect(JSON.parse(reader.types(p, '--json')).changes).toMatchObject([{ name: 'csv-export' }]);
  },

  'docs/delegation.md'(reader) {
    const p = project();
    const children = [{ name: 'api', covers: ['A1', 'A2'], writes: ['src'] }];
    p.ok('new', 'csv-export');
    p.write({ ...documents(WIDE_BRIEF), [`${CSV_EXPORT}/children.yaml`]: childrenOf(children) }).ok('next');
    p.ok('next', '--choose', 'confirm');
    expect(reader.types(p, 'next')).toContain('.worktrees/csv-export.api');
    const worker = p.at(p.file('.worktrees/csv-export.api'));
    reader.types(worker.write({ 'src/greet.js': GOOD_SOURCE }).commit(), 'return');
    expect(p.ok('next').change.status).toBe('done');
  },

  'docs/flow.md'(reader) {
    const p = project({ init: false });
    reader.types(p, 'init');
    expect(reader.types(p, 'new')).toContain('NEXT:');
    expect(p.git('branch', '--show-current')).toBe('change/csv-export');
  },

  'docs/protocols.md'(reader) {
    const [protocol] = blocksOf('docs/protocols.md', 'yaml');
    const p = project({ files: { '.comet/protocols/announcement.yaml': protocol } });
    reader.types(p, 'validate');
    reader.types(p, 'new');
    expect(reader.types(p, 'next')).toMatch(/blog\/spring\.md.*npm run spell.*ASK USER/s);
    expect(reader.types(p, 'confirm')).toContain('Read the changelog');
    p.write({ '.specs/spring/OUTLINE.md': '# Audience\nUsers.\n# Points\nIt is faster.\n' });
    expect(reader.types(p, '--summary')).toContain('Write it from this outline?');
  },

  'docs/resume.md'(reader) {
    const p = project().built();
    p.handOff();
    expect(reader.types(p, 'show')).toContain('docs');
    reader.types(p, 'move');
    expect(['docs/comet/specs', 'notes/comet/specs/greeting/spec.md'].map(p.exists)).toEqual([false, true]);
  },
};
