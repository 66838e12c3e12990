import { describe, expect, test } from 'vitest';
import { CHANGE, IN_CLAUDE, project } from '../support/project.ts';

const provenance = (p) => p.state().approvals.at(-1).provenance;
function asked(extra = {}) {
  const p = project();
  p.userSays('/comet greet people', extra);
  p.shaped().ok('next', IN_CLAUDE);
  return p;
}

test('an agent cannot confirm in the turn in which it asked', () => {
  const p = asked();
  expect(p.run('next', '--confirmed', IN_CLAUDE)).toMatchObject({ exitCode: 65, codes: ['approval-needs-turn'] });
  p.userSays();
  p.ok('next', '--confirmed', IN_CLAUDE);
  expect(provenance(p)).toBe('user-turn');
});

test("notifications, scheduled prompts and other conversations are not the user's turn", () => {
  const p = asked();
  p.userSays('<task-notification>done</task-notification>');
  p.hook({ hook_event_name: 'Stop', session_crons: [{ prompt: 'yes, go on' }] });
  p.userSays('yes, go on');
  p.hook({ hook_event_name: 'UserPromptSubmit', prompt: 'yes', session_id: 'session-2' });
  expect(p.run('next', '--confirmed', IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
});

test("unattended counts in the host's environment, not in the agent's", () => {
  const unattended = { env: { ...IN_CLAUDE.env, COMET_UNATTENDED: '1' } };
  expect(asked().run('next', '--confirmed', unattended).exitCode).toBe(65);
  const p = asked(unattended);
  p.ok('next', '--confirmed', IN_CLAUDE);
  expect(provenance(p)).toBe('unattended');
});

test("where no hook reports turns, the approval is recorded as the agent's word", () => {
  expect(provenance(project().confirmed())).toBe('agent-reported');
});

describe('opting out', () => {
  test('pause needs the user, lifts the guard, and ends with the next "next"', () => {
    const p = asked();
    expect(p.ok('pause', IN_CLAUDE).continuation.disposition).toBe('await-user');
    expect(p.run('pause', '--confirmed', IN_CLAUDE).exitCode).toBe(65);
    expect(p.refusal('src/greet.js')).not.toBeNull();

    p.userSays();
    expect(p.ok('pause', '--confirmed', IN_CLAUDE).change.paused).toBe(true);
    expect(p.refusal('src/greet.js')).toBeNull();
    expect(p.refusal(`${CHANGE}/comet-state.yaml`)).not.toBeNull();
    p.ok('next');
    expect(p.refusal('src/greet.js')).not.toBeNull();
  });

  test('cancel needs the user, keeps documents and code, and archives nothing', () => {
    const p = project().built();
    p.userSays();
    expect(p.ok('cancel', 'greeting', IN_CLAUDE).change.status).toBe('active');
    p.userSays();
    const { artifacts } = p.ok('cancel', 'greeting', '--confirmed', IN_CLAUDE);

    expect(p.read(artifacts.briefPath)).toContain('greets people');
    expect(p.read('src/greet.js')).toContain('name');
    expect(p.archived()).toEqual([]);
    expect(p.exists('docs/comet/specs')).toBe(false);
    expect(p.refusal('.comet/config.yaml')).toBeNull();
    expect(p.ok('status', '--include-history').workflows.native.changes).toMatchObject([
      { cancelled: true, archived: false },
    ]);
  });
});
