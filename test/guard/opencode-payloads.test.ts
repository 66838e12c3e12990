// The payloads were captured from OpenCode 1.19.5, with a script for the model and for the user.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openCodeDialect } from '../../src/hosts/opencode/dialect.ts';
import { project } from '../support/project.ts';

const FOLDER = path.join(import.meta.dirname, '../fixtures/payloads/opencode');
const captured = (name) => JSON.parse(fs.readFileSync(path.join(FOLDER, `${name}.json`), 'utf8'));

const [first, second] = [1, 2].map((n) => ({ cwd: process.cwd(), session: `ses_00000000000${n}` }));
const writes = (origin, file) => ({ ...origin, kind: 'tool', call: { paths: [file] } });
const call = { paths: [], shell: { command: 'echo x > case-shell.txt', shell: 'bash' } };

const EVENTS = {
  'chat.message': { ...second, kind: 'turn' },
  'session.created': { ...second, cwd: '/project', kind: 'start' },
  'session.created-subagent': null,
  'session.idle': null,
  'tool.execute.after-apply_patch': null,
  'tool.execute.after-bash': { ...second, kind: 'after-tool', call },
  'tool.execute.after-edit': null,
  'tool.execute.after-notes_save': null,
  'tool.execute.after-question-answered': { ...second, kind: 'turn' },
  'tool.execute.after-question-skipped': null,
  'tool.execute.after-task': { ...first, kind: 'subagent-answer', from: 'general', answer: 'done' },
  'tool.execute.after-write': null,
  'tool.execute.before-apply_patch': writes(first, 'case-patch.txt'),
  'tool.execute.before-bash': { ...second, kind: 'tool', call },
  'tool.execute.before-edit': writes(second, 'existing.txt'),
  'tool.execute.before-notes_save': writes(second, 'note.txt'),
  'tool.execute.before-task': { ...first, kind: 'delegate', to: 'general', prompt: 'SCRIPT:sub' },
  'tool.execute.before-write': writes(second, '/project/case-silent.txt'),
};

test.each(fs.readdirSync(FOLDER).map((file) => path.basename(file, '.json')))('%s decodes', (name) => {
  expect(openCodeDialect.decode(captured(name))).toEqual(EVENTS[name]);
});

test("a message that OpenCode wrote itself is no turn of the user's", () => {
  const { input, output } = captured('chat.message');
  const parts = output.parts.map((part) => ({ ...part, synthetic: true }));
  expect(openCodeDialect.decode({ input, output: { ...output, parts } })).toBeNull();
});

test('the command answers the same payloads, and refuses a Verifier that continues an earlier task', () => {
  const p = project({ config: { verifier: { runner: 'subagent' } } }).built();
  p.handOff();
  const { input } = captured('tool.execute.before-task');
  const [prompt] = JSON.parse(p.read('.comet/runtime/policy.json')).change.dispatch.prompts;
  const reply = (more) => {
    const output = { args: { subagent_type: 'comet-verifier', prompt, ...more } };
    return p.text('hook', 'opencode', { input: JSON.stringify({ input, output }) });
  };
  expect(reply({})).toMatchObject({ status: 0, stdout: '' });
  expect(JSON.parse(reply({ task_id: 'ses_1' }).stdout).hookSpecificOutput.permissionDecision).toBe('deny');
});
