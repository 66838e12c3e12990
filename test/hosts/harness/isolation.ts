import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';

/** Every run has a network of its own, so the port is always free. */
const PORT = 8080;
const KEPT_FROM_ETC = ['ld.so.cache', 'alternatives', 'os-release'];

export const MODEL_URL = `http://127.0.0.1:${PORT}`;
export const INSIDE = path.join(import.meta.dirname, 'inside.mjs');

/** Gives a function that starts a program with only the given environment, and no network but the model's socket. */
export function isolation({ box, socket, env }) {
  const etc = path.join(box, 'etc');
  fs.mkdirSync(etc);
  fs.mkdirSync(env.HOME, { recursive: true });
  for (const name of KEPT_FROM_ETC.filter((name) => fs.existsSync(`/etc/${name}`))) {
    fs.cpSync(`/etc/${name}`, path.join(etc, name), { recursive: true, verbatimSymlinks: true });
  }
  fs.writeFileSync(path.join(etc, 'passwd'), `root:x:0:0::${env.HOME}:/bin/bash\n`);
  fs.writeFileSync(path.join(etc, 'group'), 'root:x:0:\n');
  fs.writeFileSync(path.join(etc, 'hosts'), '127.0.0.1 localhost\n');

  return (argv, cwd) => {
    const command = [process.execPath, INSIDE, JSON.stringify({ argv, env, port: PORT, socket })];
    const child = spawn('/bin/sh', [path.join(import.meta.dirname, 'isolate.sh'), etc, ...command], { cwd, env: {} });
    onTestFinished(() => void child.kill('SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        output += data;
      });
    }
    const done = new Promise((resolve, reject) => {
      child.on('close', (code) =>
        code === 0 || child.killed ? resolve(output) : reject(new Error(`Exit ${code}: ${output}`)),
      );
    });
    return { child, done };
  };
}
