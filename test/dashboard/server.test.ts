import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PATHS, URLS } from '../../src/dashboard/api.ts';
import { CHANGE, project, STATE } from '../support/project.ts';
import { PNG, serve, withArtifacts } from './server-client.ts';

test('it serves the page and each view, writes nothing, and stops cleanly on Ctrl-C with a page open', async () => {
  const p = project().passed();
  const before = p.contents(/^$/);
  const server = await serve(p);
  const page = await server.get('/');
  for (const [, asset] of page.text.matchAll(/(?:src|href)="(\/[^"]+)"/g))
    expect((await server.get(asset)).headers['content-type']).toMatch(/^text\/(?:css|javascript)/);

  const [card] = (await server.json(URLS.board())).changes;
  expect(card).toMatchObject({ name: 'greeting', status: 'await-user' });
  expect((await server.json(URLS.change(card.id))).items[0]).toMatchObject({ id: 'A1', result: 'passed' });
  expect((await server.json(URLS.change(card.id, 'zh-CN'))).card.waitsFor).toMatch(/\p{Script=Han}/u);
  expect((await server.json(URLS.evidence(card.id))).scope.map((file) => file.path)).toEqual(['src/greet.js']);
  expect(await server.json(`${PATHS.archive}?offset=-1&limit=many`)).toEqual({ total: 0, offset: 0, entries: [] });

  await server.follow(card.id);
  server.child.kill('SIGINT');
  expect(await server.closed).toEqual([0, null]);
  expect(server.output()).toMatch(/^The dashboard is at .*\nThe dashboard has stopped\.\n$/);
  expect(p.contents(/^$/)).toEqual(before);
});

test('it takes the next port when the one asked for is busy', async () => {
  const other = net.createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { port } = other.address();
  const server = await serve(project(), ['--port', String(port)]);
  expect(server.port).toBeGreaterThan(port);
  expect((await server.get('/')).status).toBe(200);
});

test.runIf(process.platform === 'linux')('it listens on loopback only', async () => {
  const { port } = await serve(project());
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  const sockets = ['/proc/net/tcp', '/proc/net/tcp6']
    .filter(fs.existsSync)
    .map((file) => fs.readFileSync(file, 'utf8'));
  const listening = [...sockets.join('').matchAll(new RegExp(`(\\w+):${hex} 0+:0000 0A`, 'g'))];
  expect(listening.map(([, address]) => address)).toEqual(['0100007F']);
});

test('it answers only GET, only under its own name, and always with its policy', async () => {
  const server = await serve(project());
  const cases = [
    [200, '/', { headers: { host: 'localhost:9000' } }],
    [200, '/', { headers: { 'sec-fetch-site': 'cross-site' } }],
    [200, PATHS.board, { headers: { 'sec-fetch-site': 'same-origin' } }],
    [403, PATHS.board, { headers: { 'sec-fetch-site': 'cross-site' } }],
    [403, PATHS.events, { headers: { 'sec-fetch-site': 'same-site' } }],
    ...['example.invalid', 'localhost.example.invalid', '127.0.0.1.example.invalid:80'].map((host) => [
      403,
      PATHS.board,
      { headers: { host } },
    ]),
    ...['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS', 'HEAD'].map((method) => [405, PATHS.board, { method }]),
    ...['/README.md', '/../README.md', '/api/%zz', '/comet.cjs', URLS.change('../..')].map((url) => [404, url, {}]),
  ];
  for (const [expected, url, options] of cases) {
    const { status, headers } = await server.get(url, options);
    expect(status, JSON.stringify([url, options])).toBe(expected);
    expect(headers['x-content-type-options']).toBe('nosniff');
    expect(headers['content-security-policy']).toMatch(/default-src 'none'.*script-src 'self';/);
    expect(headers['content-security-policy']).not.toMatch(/unsafe|http|\*/);
    expect(headers['access-control-allow-origin']).toBeUndefined();
  }
});

test("it shows a screenshot, offers other artifacts as downloads, and serves no file that is not a check's", async () => {
  const p = withArtifacts();
  const folder = `${CHANGE}/artifacts/test`;
  const script = '<script>document.title = "ran"</script>';
  const active = ['page.html', 'picture.svg', 'code.js'];
  p.write(Object.fromEntries(active.map((name) => [`${folder}/${name}`, script])));
  p.write({ '../outside.png': 'private', '.env': 'private' });
  const server = await serve(p);
  const [{ artifacts, log }] = (await server.json(URLS.change('greeting'))).checks;
  const shot = artifacts.find(({ isImage }) => isImage).ref;
  const refTo = (file) => Buffer.from(`:${file}`).toString('base64url');
  const beside = (name) => refTo(`${folder}/${name}`);
  expect(beside('home.png')).toBe(shot);

  expect(await server.get(URLS.file(shot))).toMatchObject({ bytes: PNG, headers: { 'content-type': 'image/png' } });
  expect((await server.get(URLS.file(beside('notes.txt')))).headers).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment; filename="notes.txt"',
    'content-security-policy': expect.stringContaining('sandbox'),
  });
  for (const name of active) expect((await server.get(URLS.file(beside(name)))).status, name).toBe(404);

  const link = (target, name) => {
    fs.rmSync(p.file(name), { force: true });
    fs.symlinkSync(p.file(target), p.file(name));
  };
  link('../outside.png', `${folder}/home.png`);
  link('.env', `${folder}/notes.txt`);
  link('../outside.png', '.comet/runtime/native/changes/greeting/logs/test.log');
  const climbing = ['.env', '../outside.png'].map((file) => beside(path.relative(p.file(folder), p.file(file))));
  for (const ref of [
    shot,
    beside('notes.txt'),
    log,
    ...climbing,
    refTo(p.file('../outside.png')),
    refTo('.env'),
    beside('\0'),
    '',
  ]) {
    for (const url of [URLS.file(ref), URLS.log(ref)]) expect((await server.get(url)).status, url).toBe(404);
  }
});

test('a huge log is cut to its tail and sent as plain text, by either route', async () => {
  const p = project().passed();
  const text = `first line\n${'a line of output\n'.repeat(500_000)}<script>last line</script>\n`;
  p.write({ '.comet/runtime/native/changes/greeting/logs/test.log': text });
  const server = await serve(p);
  const [{ log }] = (await server.json(URLS.change('greeting'))).checks;
  for (const url of [URLS.log(log), URLS.file(log)]) {
    const answer = await server.get(url);
    expect(answer.headers['content-type']).toMatch(/^text\/plain/);
    expect(answer.bytes.length).toBeLessThan(1_000_000);
    expect(answer.text.slice(-40)).toContain('<script>last line</script>');
  }
});

test('a broken change, a broken config and a garbled request leave it serving', async () => {
  const p = project().shaped();
  p.ok('new', 'other');
  p.write({ [STATE]: '{ not: [yaml' });
  const server = await serve(p);
  await net.connect(server.port, '127.0.0.1').end('GET\0 nonsense\r\n\r\n').toArray();
  const statuses = async () =>
    Object.fromEntries((await server.json(URLS.board())).changes.map(({ name, status }) => [name, status]));
  expect(await statuses()).toEqual({ greeting: 'broken', other: 'active' });
  expect((await server.get(URLS.change('greeting'))).status).toBe(200);

  p.write({ '.comet/config.yaml': 'checks: [' });
  expect((await server.json(URLS.board())).problems).not.toEqual([]);
});
