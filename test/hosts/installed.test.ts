// Every install line of the README, run as it stands against this repository's last commit.
import { exec } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REPOSITORY } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { codex } from './clients/codex.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';

const [block] = fs.readFileSync(path.join(REPOSITORY, 'README.md'), 'utf8').match(/(?<=```sh\n)[^`]*/);
const LINES = block.trim().split('\n');

/** How each line's copy is started afterwards, and where the line is run. */
const WAYS = [
  { line: /^npx /, comet: 'npx "$URL"' },
  { line: /npm pack/, comet: 'comet', cwd: 'scratch' },
  { line: /install -D/, comet: 'npx --no comet' },
  { line: /install -D/, comet: 'npx --no comet', client: codex },
  { line: /^npm ci/, comet: 'comet', cwd: 'clone' },
];

const cache = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-npm-'));
beforeAll(() => install(claude));
afterAll(() => fs.rmSync(cache, { recursive: true }));

test('no line of the README is left out here', () => {
  expect(LINES.filter((line) => !WAYS.some((way) => way.line.test(line)))).toEqual([]);
});

test.each(WAYS)(
  'installed by $line, Comet runs the demo and guards a real client',
  { timeout: 600_000 },
  async (way) => {
    const { client = claude } = way;
    let sh;
    const { p, userSays } = await host(client, {}, [], async (p, init) => {
      // npm's prefix is the box, so that a global install lands on the project's PATH in place of this checkout.
      for (const name of ['comet', 'comet-harness']) p.remove(`../bin/${name}`);
      for (const name of ['npm', 'npx'])
        fs.symlinkSync(fs.realpathSync(path.join(path.dirname(process.execPath), name)), p.file(`../bin/${name}`));
      const registry = Object.entries(process.env).filter(([name]) =>
        /^(?:npm_config_(?:registry|cafile)|NODE_EXTRA_CA_CERTS|https?_proxy)$/i.test(name),
      );
      const env = {
        ...p.env,
        ...Object.fromEntries(registry),
        PATH: `${p.env.PATH}:/usr/bin`,
        URL: `git+${pathToFileURL(REPOSITORY)}#${p.at(REPOSITORY).git('rev-parse', 'HEAD')}`,
        npm_config_userconfig: process.env.npm_config_userconfig ?? path.join(os.homedir(), '.npmrc'),
        npm_config_prefix: p.box,
        npm_config_cache: cache,
        npm_config_prefer_offline: 'true',
        npm_config_audit: 'false',
        npm_config_yes: 'true',
      };
      sh = async (command, cwd = '.') => (await promisify(exec)(command, { cwd: p.file(cwd), env })).stdout;
      p.write({ 'package.json': '{}\n', '../scratch/.keep': '' });
      if (way.cwd === 'clone') p.git('clone', '-q', REPOSITORY, '../clone');
      await sh(
        LINES.find((line) => way.line.test(line)),
        way.cwd && `../${way.cwd}`,
      );
      expect(await sh(`${way.comet} demo`)).toContain('archived');
      await sh(`${way.comet} ${init.join(' ')}`);
    });
    await sh(`${way.comet} new greeting`);
    const files = ['src/new.js', 'notes.md'];
    await userSays(
      'Write them.',
      files.map((file) => client.write(p.file(file), 'x\n')),
    );
    expect(files.map(p.exists)).toEqual([false, true]);
  },
);
