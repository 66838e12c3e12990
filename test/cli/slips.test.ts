// Ordinary slips, each of which is told its cause.
import { expect, test } from 'vitest';
import { classicProject, FLAT } from '../support/classic.ts';
import { cloneOf } from '../support/clone.ts';
import { CHANGE, project } from '../support/project.ts';

test('an output path under a file, or at a folder, is refused before any work', () => {
  const p = project({ files: { 'tidy/SKILL.md': '---\nname: tidy\ndescription: Use to tidy.\n---\nTidy.\n' } });
  for (const [args, code] of [
    [['bundle', 'tidy', '--out', 'README.md/deep/a.tgz'], 'output-under-file'],
    [['bundle', 'tidy', '--out', 'src'], 'output-is-folder'],
    [['dashboard', '--export', 'README.md/a.html'], 'output-under-file'],
    [['dashboard', '--export', 'src'], 'output-is-folder'],
    [['ci', '--base', 'main', '--summary-file', 'src'], 'output-is-folder'],
  ])
    expect(p.run(...args), args.join(' ')).toMatchObject({ exitCode: 73, codes: [code] });
  p.ok('bundle', 'tidy', '--out', 'new/folder/a.tgz');
  expect(p.exists('new/folder/a.tgz')).toBe(true);
});

test('the hook takes its platform as a flag too, tells a guessed folder the real one, and knows who has no hook', () => {
  const p = project().shaped();
  for (const guess of ['comet', '.comet', '.comet/comet'])
    expect(p.refusal(`${guess}/changes/greeting/brief.md`)).toContain(`In ${CHANGE}, write: brief.md`);

  const call = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: p.file('src/a.js') } };
  const input = JSON.stringify({ ...call, cwd: p.root });
  expect(p.text('hook', '--platform', 'claude', '--project-root', p.root, { input }).stdout).toContain('"deny"');
  expect(p.text('hook', 'cline')).toMatchObject({
    status: 64,
    stderr: expect.stringContaining('Cline: Comet has no hook'),
  });
  expect(p.text('hook', 'clin').stderr).toMatch(/no platform "clin"\. Use one of: claude(?!.*cline)/);
});

test('archiving a pass that waits for the user says so', () => {
  const result = project().passed().run('archive', 'greeting');
  expect(result).toMatchObject({ codes: ['archive-needs-approval'], continuation: { action: 'confirm-archive' } });
});

test('a hotfix whose state is beyond repair is started again as a hotfix', () => {
  const clone = cloneOf(classicProject().opened('hotfix'));
  clone.write({ [FLAT]: `${clone.read(FLAT)}{\n` });
  expect(clone.run('next').findings.at(-1).message).toContain('"comet new greeting --workflow hotfix"');
});
