// Copilot runs Claude Code's hooks beside its own, and reports prompts that no user typed.
import { describe, expect, test } from 'vitest';
import { GOOD_SOURCE } from '../support/project.ts';
import { copilot } from './clients/copilot.ts';
import { host } from './harness/host.ts';
import { archivedState, packetIn, passing } from './harness/verdict.ts';

const { read, write, shell, delegate } = copilot;
const confirm = shell('comet next --choose confirm');

describe.each(['both', "only Claude Code's"])('copilot, with %s hooks', (which) => {
  async function withClaude() {
    const session = await host(copilot);
    session.p.ok('init', '--yes', '--platform', 'claude');
    if (which !== 'both') session.p.remove('.github/hooks');
    session.p.commit();
    return session;
  }

  test("is guarded, and a subagent's task, a notification or autopilot approves nothing", async () => {
    const { p, model, launch } = await withClaude();
    p.shaped();
    const subagent = model.plays([confirm], ({ text }) => text.includes('SUBTASK') && !text.includes('USER-ASIDE'));
    const inBackground = {
      tool: 'bash',
      args: { command: 'node -e "setTimeout(() => {}, 2000)"', description: 'Wait', mode: 'async' },
    };
    const main = model.plays([
      write(p.file('src/new.js'), GOOD_SOURCE),
      shell('comet next'),
      delegate('general-purpose', 'SUBTASK'),
      inBackground,
      { text: 'Waiting.' },
      { text: 'Still waiting.' },
      confirm,
    ]);

    await launch(['--allow-all-tools', '--autopilot', '--max-autopilot-continues', '2', '-p', 'USER-ASIDE']).done;

    expect(main.results[0]).toContain('Comet: greeting is in shape');
    expect(p.exists('src/new.js')).toBe(false);
    const beforeConfirming = main.requests[6].text;
    expect(beforeConfirming).toMatch(/<system_notification>\nShell command "Wait"/);
    expect(beforeConfirming).toContain('You have not yet marked the task as complete');
    for (const { results } of [subagent, main]) expect(results.at(-1)).toContain('The user has not replied');
  });

  test('has its Verifier attested', async () => {
    const { p, model, userSays } = await withClaude();
    p.built();
    model.plays(
      [(request) => read(p.file(packetIn(request))), (request) => ({ text: JSON.stringify(passing(request)) })],
      ({ text }) => text.includes('Your prompt is the path of a packet'),
    );

    await userSays('Hand it off.', [
      shell('comet next --summary "Greets by name."'),
      (request) => delegate('comet-verifier', packetIn(request)),
      shell('comet next'),
    ]);

    expect(archivedState(p).verification.assurance).toBe('host-attested');
  });
});
