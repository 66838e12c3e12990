// The payloads were captured from Claude Code 2.1.358, with a script for the model and for the user.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { claudeDialect } from '../../src/hosts/claude/dialect.ts';
import { IN_CLAUDE, project } from '../support/project.ts';

const captured = (name) =>
  JSON.parse(fs.readFileSync(path.join(import.meta.dirname, `../fixtures/payloads/claude/${name}.json`), 'utf8'));
const isTurn = (payload) => claudeDialect.decode(payload)?.kind === 'turn';

test.each([
  ['answered', true],
  ['typed', true],
  ['unanswered', false],
  ['no-preference', false],
  ['dismissed', false],
])('question %s: a turn of the user is %s', (name, expected) => {
  expect(isTurn(captured(`question-${name}`))).toBe(expected);
});

// A headless client gives no payload for a timeout, so this field comes from its published types.
test('a question that timed out is no turn, even with an option selected', () => {
  const payload = captured('question-answered');
  expect(isTurn({ ...payload, tool_response: { ...payload.tool_response, afkTimeoutMs: 60_000 } })).toBe(false);
});

test('a prompt that the agent scheduled approves nothing, however long it is', () => {
  const p = project().shaped();
  const confirm = () => p.run('next', '--choose', 'confirm', IN_CLAUDE);
  p.userSays('Greet people by name.');
  p.ok('next', IN_CLAUDE);

  p.hook({ ...captured('stop-scheduled'), cwd: p.root });
  p.userSays('yes');
  p.userSays(`  long ${'word '.repeat(400)}end\n`);
  expect(confirm().codes).toEqual(['approval-needs-turn']);

  p.hook({ ...captured('question-answered'), cwd: p.root });
  expect(confirm().change.phase).toBe('build');
  expect(p.state().approvals).toMatchObject([{ provenance: 'user-turn' }]);
});
