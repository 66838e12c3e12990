import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { COMET, project } from '../../support/project.ts';
import { install } from './install.ts';
import { isolation, MODEL_URL } from './isolation.ts';
import { startModel } from './model.ts';

/** A whole system folder on PATH could hold an agent that is not the pinned one. */
const SYSTEM_TOOLS = ['bash', 'cat', 'env', 'grep', 'head', 'ls', 'mkdir', 'mktemp', 'sed', 'tee', 'uname', 'which'];

const locate = (tool) =>
  process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, tool))
    .find((file) => fs.existsSync(file));
const SANDBOX_TOOLS = ['bwrap', 'socat'];
export const CAN_SANDBOX_CLAUDE = SANDBOX_TOOLS.every(locate);

/** Stands first on PATH under the name that hooks call, to keep each payload on its way to Comet. */
const recorder = (folder) => `#!/bin/sh\ntee "$(mktemp '${folder}/XXXXXXXX')" | '${COMET}' "$@"\n`;

/**
 * A project where `comet init` has set up the client, which is real and talks to a scripted model.
 * `installed` runs init with a copy of Comet other than this checkout's.
 */
export async function host(client, config = {}, initArgs = [], installed = undefined) {
  const executable = await install(client);
  const p = project({ init: false });
  const init = ['init', '--yes', '--platform', client.id, ...initArgs];
  if (installed) await installed(p, init);
  else p.ok(...init);
  p.configure({ checks: [{ id: 'test', run: 'node test/greet.test.js' }], ...config }).commit('Set up Comet');

  const [bin, payloads, socket] = ['client-bin', 'payloads', 'model.sock'].map((name) => path.join(p.box, name));
  for (const folder of [bin, payloads]) fs.mkdirSync(folder);
  for (const tool of SYSTEM_TOOLS) fs.symlinkSync(`/usr/bin/${tool}`, path.join(bin, tool));
  fs.symlinkSync(executable, path.join(bin, client.id));
  if (!installed) fs.writeFileSync(path.join(bin, 'comet-harness'), recorder(payloads), { mode: 0o755 });

  const model = await startModel(socket);
  const { env, files = {} } = client.setup({ url: MODEL_URL, key: 'not-a-real-key', home: p.env.HOME, root: p.root });
  p.write(files);
  const { XDG_CACHE_HOME: _outsideTheBox, ...base } = p.env;
  const start = isolation({
    box: p.box,
    socket,
    env: { ...base, PATH: `${bin}:${base.PATH}`, SHELL: '/bin/bash', ...env },
  });
  const provide = (...tools) => {
    for (const tool of tools) fs.symlinkSync(locate(tool), path.join(bin, tool));
  };
  const launch = (args, cwd = '.') => start([client.id, ...args], p.file(cwd));

  return {
    p,
    model,
    launch,
    start,
    /** Puts more of the machine's programs on the client's PATH. */
    provide,
    allowSandbox: () => provide(...SANDBOX_TOOLS),
    /** Runs Comet where the client could run, but not from its shell. Gives what it printed. */
    comet: (...args) => start(['comet', ...args], p.root).done,
    /** One turn of the user's, in which the model takes the given steps. */
    async userSays(prompt, steps = [], { resume = false, cwd } = {}) {
      const turn = model.plays(steps);
      const { child, done } = launch(client.turn({ prompt, resume }), cwd);
      child.stdin.end();
      const output = await done;
      expect(turn.steps, output).toEqual([]);
      return turn;
    },
    /** What Comet's hook has been sent for an event, in no order. */
    payloads: (event) =>
      fs
        .readdirSync(payloads)
        .map((name) => JSON.parse(fs.readFileSync(path.join(payloads, name), 'utf8')))
        .filter((payload) => payload.hook_event_name === event),
  };
}
