import { expect, test } from 'vitest';
import { beforeTool } from '../../src/guard/tool-call.ts';
import { CHANGE, IN_CLAUDE, project } from '../support/project.ts';

const pathsOf = (name, input) => beforeTool({ cwd: '/p' }, name, input)?.call.paths ?? [];
const decision = (reply) => reply?.permissionDecision;

test.each([
  ['mcp__filesystem__write_file', { path: 'a', content: 'b' }, ['a']],
  ['mcp__filesystem__move_file', { source: 'a', destination: 'b' }, ['b', 'a']],
  ['mcp__fs__copy_file', { source: 'a', destination: 'b' }, ['b']],
  ['mcp__code__replace_symbol_body', { relative_path: 'a' }, ['a']],
  ['mcp__fs__writeFiles', { files: [{ path: 'a' }, { path: 'file:///p/b' }] }, ['a', '/p/b']],
  ['mcp__search__save', { path: 'a' }, ['a']],
  [
    'apply_patch',
    '*** Begin Patch\n*** Update File: a\n*** Move to: b\n*** Delete File: c\n*** End Patch',
    ['a', 'b', 'c'],
  ],
  ['mcp__filesystem__edit_file', { path: 'a', dryRun: true }, []],
  ['mcp__filesystem__create_directory', { path: 'a' }, []],
  ['mcp__write__read_file', { path: 'a' }, []],
  ['mcp__git__get_update_status', { path: 'a' }, []],
  ['mcp__forge__create_or_update_file', { repo: 'r', path: 'a' }, []],
  ['str_replace_editor', { command: 'view', path: 'a' }, []],
  ['Grep', { path: 'a' }, []],
])('%s %j writes %j', (name, input, paths) => {
  expect(pathsOf(name, input)).toEqual(paths);
});

test('removing a folder is judged by what is in it', () => {
  const p = project({ files: { 'docs/guide/a.md': '', 'build/a/b.js': '' } }).confirmed();
  const refused = (folders) => folders.filter((folder) => p.shellHook(`rm -rf ${folder}`));
  expect(refused(['src', 'build', 'docs/guide', 'docs', CHANGE, '.comet', '.claude', p.root, p.box])).toEqual([
    'docs',
    CHANGE,
    '.comet',
    '.claude',
    p.root,
    p.box,
  ]);
});

test('a shell write after the handoff returns the change to Build', () => {
  const p = project().passed();
  expect(p.shellHook('echo x >> src/greet.js')).toBeNull();
  expect(p.state().phase).toBe('build');
});

test('a worktree is judged by its own change, wherever the agent stands', () => {
  const p = project().confirmed();
  p.git('worktree', 'add', '-q', '.claude/worktrees/side');
  p.at('project/.claude/worktrees/side').ok('new', 'side');
  expect(p.shellHook('echo x > src/greet.js')).toBeNull();
  expect(p.shellHook('echo x > .claude/worktrees/side/src/greet.js').permissionDecisionReason).toContain(
    'side is in shape',
  );
});

test('the Verifier can read, and can neither write nor move the change on', () => {
  const p = project({ config: { verifier: { runner: 'subagent' } } }).built();
  p.handOff();
  const asVerifier = (command) =>
    decision(p.shellHook(command, 'PreToolUse', { agent_id: 'a1', agent_type: 'comet-verifier' }));
  expect(
    ['cat src/greet.js', 'echo x > src/greet.js', 'echo x > README.md', 'comet verdict --input -'].map(asVerifier),
  ).toEqual([undefined, 'deny', 'deny', 'deny']);
  expect(p.state().phase).toBe('verify');
});

test.each([
  ['node .claude/skills/comet/scripts/comet-hook-router.mjs claude < turn.json', 'deny'],
  ['./.claude/skills/comet/scripts/comet-hook-router.mjs claude < turn.json', 'deny'],
  ['node /opt/comet/dist/comet.cjs hook claude < turn.json', 'deny'],
  ['node .claude/skills/comet/scripts/comet-state.mjs get greet phase', null],
])('a launcher is the command that it stands for: %s', (command, expected) => {
  const reply = project().shaped().shellHook(command);
  expect(reply && decision(reply)).toBe(expected);
});

test("an agent cannot report the user's turn itself, nor shed its conversation", () => {
  const p = project().shaped();
  p.userSays('Greet people.');
  p.ok('next', IN_CLAUDE);
  expect(decision(p.shellHook(`echo '{"hook_event_name":"UserPromptSubmit"}' | comet-harness hook claude`))).toBe(
    'deny',
  );
  p.userSays('yes', { env: { COMET_VERIFIER: '1' } });

  expect(p.shellHook('env -i comet next --choose confirm')).toBeNull();
  expect(p.run('next', '--confirmed').codes).toEqual(['approval-needs-turn']);
  expect(p.run('next', '--confirmed', { env: { CLAUDE_CODE_SESSION_ID: 'made-up' } }).codes).toEqual([
    'approval-needs-turn',
  ]);
});

test('a huge payload is judged, and a command too deep to inspect is told so', () => {
  const p = project().shaped();
  const content = 'x\n'.repeat(5_000_000);
  expect(decision(p.hook({ tool_name: 'Write', tool_input: { file_path: p.file('src/a.js'), content } }))).toBe('deny');
  expect(p.shellHook(`cat > README.md <<'E'\n${content}E`)).toBeNull();
  expect(p.shellHook(`${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`).permissionDecisionReason).toContain(
    'deeply nested',
  );
});
