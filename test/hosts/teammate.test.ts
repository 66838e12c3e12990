// Clients that refuse a tool when its hook fails.
import { expect, test } from 'vitest';
import { copilot } from './clients/copilot.ts';
import { gemini } from './clients/gemini.ts';
import { host } from './harness/host.ts';

test.each([gemini, copilot])('$id: a teammate with the committed files but no Comet can work', async (client) => {
  const { p, userSays } = await host(client);
  // Copilot runs Claude Code's hooks as well.
  p.ok('init', '--yes', '--platform', 'claude');
  for (const folder of ['bin', 'client-bin']) p.remove(`../${folder}/comet-harness`);

  await userSays('Write it.', [client.write(p.file('src/new.js'), 'x'), client.shell('echo y > src/other.js')]);

  expect([p.read('src/new.js'), p.read('src/other.js')]).toEqual(['x', 'y\n']);
});
