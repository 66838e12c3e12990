import { expect, test } from 'vitest';
import { claude } from './clients/claude.ts';
import { codex } from './clients/codex.ts';
import { host } from './harness/host.ts';

test.each([claude, codex])("$id: a user's installation guards a project that has only a config", async (client) => {
  const { p, userSays } = await host(client);
  const config = p.read('.comet/config.yaml');
  p.ok('uninstall');
  p.ok('init', '--yes', '--scope', 'global', '--platform', client.id);
  p.write({ '.comet/config.yaml': config }).ok('new', 'greeting');
  const files = ['src/new.js', 'notes.md'];
  await userSays(
    'Write them.',
    files.map((file) => client.write(p.file(file), 'x\n')),
  );
  expect(files.map(p.exists)).toEqual([false, true]);
});

test('Claude Code runs the guard once when both the user and the project have it', async () => {
  const { p, userSays, payloads } = await host(claude);
  p.ok('init', '--yes', '--scope', 'global', '--platform', 'claude');
  p.ok('new', 'greeting');
  await userSays('Write it.', [claude.write(p.file('src/new.js'), 'x\n')]);
  expect([p.exists('src/new.js'), payloads('PreToolUse').length]).toEqual([false, 1]);
});
