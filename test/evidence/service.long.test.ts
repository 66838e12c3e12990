import { execFileSync, spawnSync } from 'node:child_process';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withService } from '../../src/evidence/service.ts';
import { eventually, isAlive } from '../store/held.ts';
import { project } from '../support/project.ts';
import { runApart } from './apart.ts';

const SERVER = path.join(import.meta.dirname, 'server.cjs');
const HAS_IPV6 = Object.values(os.networkInterfaces()).some((each) => each.some(({ address }) => address === '::1'));

const listen = (port = 0) =>
  new Promise((resolve, reject) => {
    const server = net.createServer().on('error', reject);
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
const close = (server) => new Promise((resolve) => server.close(resolve));

async function site(settings = {}, origin = 'http://127.0.0.1') {
  const p = project({ init: false, git: false });
  const reserved = await listen();
  const { port } = reserved.address();
  await close(reserved);
  const service = { run: `node "${SERVER}" ${port} '${JSON.stringify(settings)}'`, ready: `${origin}:${port}/up?a=1` };
  const options = { cwd: p.root, env: p.env, log: p.file('logs/service.log') };
  return {
    p,
    port,
    service,
    options,
    serve: (use = async () => 'used', more = {}) => withService({ ...service, ...more }, options, use),
    log: () => p.read('logs/service.log'),
    living: () => p.read('pids').trim().split('\n').map(Number).filter(isAlive),
  };
}

test('a service is up while it is used, gets to tidy up, and leaves its port free', async () => {
  const { p, port, service, serve, log, living } = await site({ statuses: [503, 404, 200] });
  expect(await serve(async () => (await fetch(service.ready)).text())).toEqual({ value: 'served' });
  expect([living(), p.exists('tidied')]).toEqual([[], true]);
  expect(log()).toBe([503, 404, 200, 200].map((status) => `/up?a=1 ${status}\n`).join(''));
  await close(await listen(port));
});

test.each([302, 401])('status %i counts as ready, and nothing else is asked for', async (status) => {
  const { serve, log } = await site({ statuses: [status] }, 'http://LOCALHOST');
  expect([await serve(), log()]).toEqual([{ value: 'used' }, `/up?a=1 ${status}\n`]);
});

test('a request that hangs is made again', async () => {
  expect(await (await site({ statuses: ['hang', 200] })).serve()).toEqual({ value: 'used' });
});

test.runIf(HAS_IPV6).each(['localhost', '[::1]'])('a server on IPv6 alone is found at %s', async (host) => {
  expect(await (await site({ host: '::1' }, `http://${host}`)).serve()).toEqual({ value: 'used' });
});

test.skipIf(spawnSync('openssl', ['version']).error)('a self-signed certificate will do', async () => {
  const { p, serve } = await site({ tls: true }, 'https://localhost');
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=other -keyout key.pem -out cert.pem';
  execFileSync('openssl', request.split(' '), { cwd: p.root, stdio: 'ignore' });
  expect(await serve()).toEqual({ value: 'used' });
});

test('a port that is taken is left to its owner, and nothing is started', async () => {
  const { p, port, serve } = await site({}, 'http://localhost');
  const owner = await listen(port);
  onTestFinished(() => void owner.close());
  const use = vi.fn();
  expect([await serve(use), use.mock.calls, p.exists('pids')]).toEqual([{ failure: 'taken' }, [], false]);
});

test('a service that exits is reported without a wait, with its output', async () => {
  const { serve, log } = await site();
  expect(await serve(undefined, { run: 'echo no database >&2; exit 1', timeout: 3600 })).toEqual({ failure: 'exited' });
  expect(log()).toBe('no database\n');
});

test('a service whose folder is missing says so in its log', async () => {
  const { p, service, options, log } = await site();
  expect(await withService(service, { ...options, cwd: p.file('gone') }, vi.fn())).toEqual({ failure: 'exited' });
  expect(log()).toContain('ENOENT');
});

test('a service that never gets ready is ended at its limit', async () => {
  const { serve, living } = await site({ statuses: [500] });
  expect([await serve(undefined, { timeout: 3 }), living()]).toEqual([{ failure: 'not-ready' }, []]);
});

test('after an exception, even a worker that left the group and ignores SIGTERM is ended', async () => {
  const { port, serve, living } = await site({ worker: { stubborn: true } });
  const use = async () => {
    throw new Error(`${living().length} were running`);
  };
  await expect(serve(use)).rejects.toThrow('2 were running');
  expect(living()).toEqual([]);
  await close(await listen(port));
});

test('checks that need the same port take turns', async () => {
  const { serve, living } = await site();
  const count = async () => living().length;
  expect(await Promise.all([serve(count), serve(count)])).toEqual([{ value: 1 }, { value: 1 }]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('%s to Comet ends the service, after a grace', async (signal) => {
  const { p, service, options, living } = await site({ worker: { stubborn: true } });
  const { child, ended } = runApart(
    p,
    `import { withService } from './evidence/service.ts';
    withService(${JSON.stringify(service)}, ${JSON.stringify(options)}, () => new Promise(() => require('fs').writeFileSync('using', '')));`,
  );
  await eventually(() => p.exists('using')).toBe(true);
  expect(living()).toHaveLength(2);
  child.kill(signal);
  expect(await ended).toBe(signal);
  await eventually(living).toEqual([]);
  expect(p.exists('tidied')).toBe(true);
});
