// In a file of its own, so that its two minutes pass while the other files run.
import { beforeAll, expect, test } from 'vitest';
import { codexIn } from './clients/codex.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';

const codex = codexIn('workspace-write');
beforeAll(() => install(codex));

test("a check of over two minutes finishes in Codex's sandbox, with signs of life", { timeout: 300_000 }, async () => {
  const { p, userSays } = await host(codex, {
    checks: [{ id: 'slow', run: 'node -e "setTimeout(() => {}, 125000)"' }],
  });
  p.built();
  const poll = (yield_time_ms) => (request) => ({
    tool: 'write_stdin',
    args: { session_id: Number(request.text.match(/session ID (\d+)/)[1]), yield_time_ms },
  });

  const { results } = await userSays('Hand it off.', [
    codex.shell('comet next --summary "Greets by name."', { yield_time_ms: 10_000 }),
    poll(60_000),
    codex.shell('comet next'),
    poll(200_000),
  ]);

  const [, waiting, second, finished] = results;
  expect(waiting).toMatch(/Process running.*Running check slow \d+s/s);
  expect(second).toContain('Another command is verifying greeting');
  expect(finished).toMatch(/Process exited with code 0.*Running check slow \d+s.*Start the comet-verifier subagent/s);
  expect(p.state().checks).toMatchObject([{ id: 'slow', status: 'passed' }]);
});
