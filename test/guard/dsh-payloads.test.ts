// The payloads were captured from dsh 0.1.0-rc.8 and its hook bridge, with a script for the model and for the user.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { dshDialect } from '../../src/hosts/dsh/dialect.ts';
import { project } from '../support/project.ts';

const FOLDER = path.join(import.meta.dirname, '../fixtures/payloads/dsh');
const textOf = (name) => fs.readFileSync(path.join(FOLDER, `${name}.json`), 'utf8');

const origin = { cwd: '/project', session: 'session-00000000-0000-4000-8000-000000000001' };
const writes = (file) => ({ ...origin, kind: 'tool', call: { paths: [file] } });
const runs = (kind, command) => ({ ...origin, kind, call: { paths: [], shell: { command, shell: 'bash' } } });

const EVENTS = {
  'bridge-PostToolUse-write': null,
  'bridge-PreToolUse-write': writes('case-deny.txt'),
  'bridge-SessionStart-startup': { ...origin, kind: 'start' },
  'bridge-Stop': null,
  'bridge-UserPromptSubmit': { ...origin, kind: 'turn', prompt: 'SCRIPT:main' },
  'post-execute-bash': runs('after-tool', 'echo x > case-shell.txt'),
  'post-execute-bash-subagent': runs('after-tool', 'echo hi'),
  'post-execute-edit': null,
  'post-execute-mcp__notes__save': null,
  'post-execute-question-answered': { ...origin, kind: 'turn' },
  'post-execute-question-skipped': null,
  'post-execute-str_replace_editor': null,
  'post-execute-subagent': null,
  'post-execute-write': null,
  'post-execute-write-subagent': null,
  'pre-execute-bash': runs('tool', 'echo x > case-shell.txt'),
  'pre-execute-bash-subagent': runs('tool', 'echo hi'),
  'pre-execute-edit': writes('existing.txt'),
  'pre-execute-mcp__notes__save': writes('note.txt'),
  'pre-execute-str_replace_editor': writes('/project/case-editor.txt'),
  'pre-execute-subagent': { ...origin, kind: 'delegate', to: '', prompt: 'SCRIPT:sub' },
  'pre-execute-write': writes('case-silent.txt'),
  'pre-execute-write-subagent': writes('case-sub.txt'),
  'pre-step': { ...origin, kind: 'turn' },
  'pre-step-subagent': null,
  'session-start-startup': { ...origin, cwd: process.cwd(), kind: 'start' },
  'subagent-end': { cwd: process.cwd(), kind: 'subagent-answer', from: '', answer: 'done' },
  'subagent-start': null,
};

test.each(fs.readdirSync(FOLDER).map((file) => path.basename(file, '.json')))('%s decodes', (name) => {
  expect(dshDialect.decode(JSON.parse(textOf(name)))).toEqual(EVENTS[name]);
});

test.each(['plugin', 'goal', 'subagent-report', 'subagent-settled'])('a message from a %s is no turn', (kind) => {
  expect(dshDialect.decode(JSON.parse(textOf('pre-step').replace('"kind": "user"', `"kind": "${kind}"`)))).toBeNull();
});

test("the command refuses a write in the plugin's payload and in the bridge's", () => {
  const p = project().shaped();
  for (const name of ['pre-execute-write', 'bridge-PreToolUse-write']) {
    const input = textOf(name)
      .replace('"/project"', JSON.stringify(p.root))
      .replace(/case-\w+\.txt/, 'src/new.js');
    expect(JSON.parse(p.text('hook', 'dsh', { input }).stdout).hookSpecificOutput).toMatchObject({
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
    });
  }
});
