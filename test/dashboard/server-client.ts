import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { onTestFinished, vi } from 'vitest';
import { URLS } from '../../src/dashboard/api.ts';
import { COMET, project } from '../support/project.ts';

export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const CHECK = `const fs = require('node:fs');
fs.mkdirSync('build', { recursive: true });
fs.writeFileSync('build/home.png', '${PNG.toString('hex')}', 'hex');
fs.writeFileSync('build/notes.txt', 'Notes');
console.log('only in the log');
`;

/** A passed change whose check left a log, a screenshot and a text file. */
export const withArtifacts = (brief?) =>
  project({
    files: { 'check.js': CHECK },
    config: { checks: [{ id: 'test', run: 'node check.js', artifacts: ['build'] }] },
  }).passed(brief);

export const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

/** Starts `comet dashboard` in a project, on a port that the system chooses unless told otherwise. */
export async function serve(p, args = ['--port', '0']) {
  const child = spawn(process.execPath, [COMET, 'dashboard', ...args], { cwd: p.root, env: p.env });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const port = await eventually(() => {
    const [, found] = output.match(/http:\/\/127\.0\.0\.1:(\d+)\//) ?? [];
    if (!found) throw new Error(`No address in: ${output}`);
    return Number(found);
  });

  // Unlike fetch, this sends the path and the Host header as they are given.
  const open = async (path, options = {}) =>
    (await once(http.request({ host: '127.0.0.1', port, path, agent: false, ...options }).end(), 'response'))[0];

  async function get(path, options = {}) {
    const response = await open(path, options);
    const bytes = Buffer.concat(await response.toArray());
    return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
  }

  return {
    child,
    port,
    closed,
    get,
    output: () => output,
    json: async (path) => JSON.parse((await get(path)).text),

    /** Opens the event stream as a page does, and waits for its first update. */
    async follow(change?) {
      const response = await open(URLS.events(change));
      let text = '';
      response.on('data', (data) => (text += data)).on('error', () => undefined);
      const heard = () => [...text.matchAll(/^data: (.*)\n/gm)].map(([, data]) => JSON.parse(data).stale);
      const stream = {
        heard,
        close: () => response.destroy(),
        forget: () => (text = ''),
        hears: (stale) =>
          eventually(() => {
            if (!heard().includes(stale)) throw new Error(`Heard only: ${heard()}`);
          }),
      };
      await stream.hears('views');
      return stream;
    },
  };
}
