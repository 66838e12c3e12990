import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { atTerminal } from '../support/terminal.ts';

/**
 * Somebody who types a page's commands into a shell, one after another and as they stand.
 * Each step names a part of the command that it expects to come next.
 */
export function readerOf(commands) {
  const left = [...commands];
  const take = (part) => {
    expect(left[0], 'the next command of the page').toContain(part);
    return left.shift();
  };
  const options = (p) => ({ cwd: p.root, env: p.env });

  return {
    left,

    /** Gives all that the command printed. `fill` has the values of placeholders such as `<time>`. */
    types(p, part, { exit = 0, fill = {}, again = false } = {}) {
      const shown = take(part);
      if (again) left.unshift(shown);
      const line = shown.replace(/<(\w+)>/g, (placeholder, name) => fill[name] ?? placeholder);
      const { status, stdout, stderr } = spawnSync('sh', ['-c', line], { ...options(p), encoding: 'utf8' });
      expect(status, `${line}\n${stdout}${stderr}`).toBe(exit);
      return stdout + stderr;
    },

    answers: (p, part, answers) => atTerminal(p, take(part), {}, answers),

    /** Starts a server, asks it for `path`, and presses Ctrl-C. */
    async visits(p, part, path) {
      const child = spawn('sh', ['-c', `exec ${take(part)}`], options(p));
      onTestFinished(() => void child.kill());
      let printed = '';
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (data) => {
          printed += data;
        });
      const [url] = await vi.waitUntil(() => printed.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/), 30_000);
      const body = await (await fetch(url + path)).text();
      child.kill('SIGINT');
      expect(await once(child, 'close')).toEqual([0, null]);
      return { port: Number(new URL(url).port), body };
    },
  };
}
