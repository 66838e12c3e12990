import { createHash } from 'node:crypto';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { follow } from '../support/clone.ts';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC, STATE } from '../support/project.ts';

const CANONICAL = '# Greeting\n\nThe app says hello.\n';
const crlf = (text) => text.replaceAll('\n', '\r\n');
const hash = (text) => createHash('sha256').update(text).digest('hex');
const modify = { capability: 'greeting', operation: 'modify', source: 'specs/greeting/spec.md' };

function imported(state, canonical = CANONICAL) {
  return project({ files: { 'docs/comet/specs/greeting/spec.md': canonical } }).write({
    [STATE]: dump({ schema: 'comet.native.v4', name: 'greeting', phase: 'build', spec_changes: [modify], ...state }),
    [`${CHANGE}/brief.md`]: BRIEF,
    [`${CHANGE}/specs/greeting/spec.md`]: SPEC,
    [`${CHANGE}/runtime/evidence/scopes/one.json`]: '{}',
  });
}

test('a pass recorded elsewhere is shown, kept, and earned again on the committed work', () => {
  const acceptance = [
    { id: 'A1', source: 'brief.md', text: 'Old.', result: 'passed', reason: { text: 'Seen.', truncated: false } },
  ];
  const p = imported({ phase: 'archive', state_version: 7, verification_result: 'pass', acceptance });
  p.write({ [`${CHANGE}/verification.md`]: 'Theirs.\n' }).commit();
  p.write({ 'src/greet.js': GOOD_SOURCE }).commit();
  const original = p.read(STATE);
  expect(p.ok('status', 'greeting', '--details').acceptance).toMatchObject([{ result: 'passed', reason: 'Seen.' }]);
  expect(p.run('archive', 'greeting').exitCode).toBe(65);
  expect(p.ok('next', '--expected-state-version', '7').change.stateVersion).toBe(8);

  expect(follow(p, 'greeting')).toEqual(['confirm-shape', 'builder-handoff']);
  expect(p.packets()[0].scope.map((each) => each.path ?? each)).toEqual(['src/greet.js']);
  const folder = `docs/comet/archive/${p.archived()[0]}`;
  expect(p.read(`${folder}/comet-state.original.yaml`)).toBe(original);
  expect(p.read(`${folder}/verification.original.md`)).toBe('Theirs.\n');
});

test.each([
  ['LF, read as LF', CANONICAL, CANONICAL, 'confirm-shape'],
  ['CRLF, read as LF', crlf(CANONICAL), CANONICAL, 'confirm-shape'],
  ['LF, read as CRLF', CANONICAL, crlf(CANONICAL), 'confirm-shape'],
  ['other text', 'Older.\n', CANONICAL, 'resolve-blocker'],
])('a v3 hash of %s', (_what, hashed, canonical, action) => {
  const spec_changes = [{ ...modify, operation: 'replace', base_hash: hash(hashed) }];
  const p = imported({ schema: 'comet.native.v3', spec_changes }, canonical);
  expect(p.run('next').continuation.action).toBe(action);
  expect(p.state().spec_bases.greeting).toBe(hash(action === 'confirm-shape' ? CANONICAL : hashed));
});

test('settings are carried over by whichever command first alters the change', () => {
  const workspace = { isolation: 'branch', change_branch: 'feature', target_branch: 'main' };
  const spec_changes = [modify, { capability: 'farewell', operation: 'remove', source: null }];
  const p = imported({ workspace, spec_changes, document_constraints_version: 2, language: 'zh-CN' });
  p.git('switch', '-qc', 'feature');
  p.ok('pause');
  expect(p.state()).toMatchObject({
    phase: 'build',
    language: 'zh-CN',
    workspace,
    spec_removals: ['farewell'],
    spec_bases: { greeting: hash(CANONICAL) },
    fields: { document_constraints_version: 2 },
  });
  expect(p.exists(`${CHANGE}/comet-state.original.yaml`)).toBe(true);
});

test('a capability that is no name is refused at its line', () => {
  const p = imported({ spec_changes: [{ ...modify, capability: '../../x' }] });
  expect(p.run('next').findings[0]).toMatchObject({ code: 'value-invalid', path: STATE, line: 5 });
});

test('a flat config means Classic, with its settings, before and after init', () => {
  const flat = '# Ours.\nlanguage: zh-CN\ncontext_compression: beta\nreview_mode: off\nauto_transition: false\n';
  const p = project({
    init: false,
    files: { '.comet/config.yaml': flat, 'openspec/config.yaml': 'schema: spec-driven\n' },
  });
  expect(p.ok('resume-probe')).toMatchObject({ workflow: 'classic', entrySource: 'legacy-fallback' });
  p.ok('init', '--yes');
  expect(p.read('.comet/config.yaml').startsWith(flat)).toBe(true);
  expect(p.state(p.ok('new', 'greeting').artifacts.statePath)).toMatchObject({
    language: 'zh-CN',
    context_compression: 'beta',
    review_mode: 'off',
    auto_transition: false,
  });
  expect(p.exists('openspec/changes/greeting')).toBe(true);
});

test('init takes over the config that early versions kept at the top', () => {
  const early = 'schema: comet.project.v1\ndefault_workflow: native\nnative:\n  artifact_root: .\n';
  const p = project({ init: false, files: { 'comet.config.yaml': early } });
  p.ok('init', '--yes');
  expect(p.ok('root', 'show').artifactRoot).toBe('.');
  expect(p.read('comet.config.yaml')).toBe(early);
});
