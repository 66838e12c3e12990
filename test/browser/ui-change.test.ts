import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import { expect, test } from 'vitest';
import { BRIEF, project } from '../support/project.ts';

const CHROMIUM =
  process.env.COMET_CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const PNG = '89504e47';

const page = (greeting) => `<!doctype html><h1></h1><script>
const name = new URLSearchParams(location.search).get('name');
document.querySelector('h1').textContent = ${greeting};
</script>`;
const SERVER = `require('node:http')
  .createServer((_, response) => response.setHeader('content-type', 'text/html').end(require('node:fs').readFileSync('web/index.html')))
  .listen(process.argv[2], '127.0.0.1');`;
const browse = (url) => `const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const flags = ['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
  '--disable-component-update', '--disable-sync', '--user-data-dir=' + fs.mkdtempSync(process.env.TMPDIR + '/profile-'),
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
const env = { ...process.env, PATH: '/usr/bin:/bin' };
const open = (flag) => execFileSync(${JSON.stringify(CHROMIUM)}, [...flags, flag, '${url}?name=Ada'], { env, encoding: 'utf8', stdio: 'pipe' });
fs.mkdirSync('shots', { recursive: true });
open('--screenshot=shots/home page.png');
require('node:assert').equal(open('--dump-dom').match(/<h1>(.*?)</)[1], 'Hello, Ada');`;

const listening = (port = 0) =>
  new Promise((resolve, reject) => {
    const server = net.createServer().on('error', reject);
    server.listen(port, '127.0.0.1', () => resolve(server));
  });
const close = (server) => new Promise((resolve) => server.close(resolve));

test('a day with a UI change: a real server, a real browser, and a screenshot for the Verifier and the report', async () => {
  const squatter = await listening();
  const { port } = squatter.address();
  const url = `http://127.0.0.1:${port}/`;
  const check = {
    id: 'ui',
    run: 'node browse.js',
    service: { run: `node server.js ${port}`, ready: url },
    artifacts: ['shots'],
  };
  const files = { 'server.js': SERVER, 'browse.js': browse(url), 'web/index.html': page("'Hello'") };
  const p = project({ files, config: { checks: [check] } }).shaped(BRIEF.replace('src/greet.js', 'web/index.html'));
  expect(p.ok('next').continuation.instructions).toContain(`node server.js ${port}`);
  p.ok('next', '--choose', 'confirm');

  expect(p.write({ 'web/index.html': page("'Hello ' + name") }).handOff().codes).toEqual(['check-port-taken']);
  expect(p.state().loop.failed_iteration_count).toBe(0);
  await close(squatter);

  const failed = p.run('next');
  expect(failed).toMatchObject({ exitCode: 65, codes: ['check-failed'], change: { phase: 'build' } });
  expect(failed.findings[0].message).toContain('Hello Ada');
  await close(await listening(port));
  const shot = 'artifacts/ui/home-page.png';
  const before = fs.readFileSync(p.file(`${failed.artifacts.changeDir}/${shot}`));

  const { change, artifacts } = p.write({ 'web/index.html': page("'Hello, ' + name") }).handOff();
  expect(change.status).toBe('done');
  await close(await listening(port));
  const [packet, ...more] = p.packets();
  expect([more, packet.scope.map(({ path }) => path)]).toEqual([[], ['web/index.html']]);
  expect(packet.checks[0].artifacts).toEqual([`docs/comet/changes/greeting/${shot}`]);
  expect(p.read(artifacts.reportPath)).toContain(`![${shot}](${shot})`);
  const after = fs.readFileSync(p.file(`${artifacts.changeDir}/${shot}`));
  expect([after.toString('hex', 0, 4), after.equals(before)]).toEqual([PNG, false]);
});
