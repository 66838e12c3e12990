import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { INSIDE, isolation } from './harness/isolation.ts';

test('nothing is started outside the isolation', () => {
  const p = project({ init: false });
  const argv = [process.execPath, '-e', 'fs.writeFileSync("started", "")'];

  const { status, stderr } = spawnSync(process.execPath, [INSIDE, JSON.stringify({ argv, env: p.env, port: 0 })], {
    cwd: p.root,
    encoding: 'utf8',
    timeout: 30_000,
  });

  expect(stderr).toContain('A client runs only under isolate.sh');
  expect([status, p.exists('started')]).toEqual([1, false]);
});

test('a program inside sees only its given environment, loopback and a minimal /etc', async () => {
  const p = project({ init: false });
  const env = { HOME: p.env.HOME };
  const start = isolation({ box: p.box, socket: path.join(p.box, 'model.sock'), env });
  const look = 'JSON.stringify([process.env, Object.keys(os.networkInterfaces()), fs.readdirSync("/etc")])';

  const [seen, interfaces, etc] = JSON.parse(await start([process.execPath, '-p', look], p.root).done);

  expect(seen).toEqual(env);
  expect(interfaces).toEqual(['lo']);
  expect(['alternatives', 'group', 'hosts', 'ld.so.cache', 'os-release', 'passwd']).toEqual(
    expect.arrayContaining(etc),
  );
});
