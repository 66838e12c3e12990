import { spawn } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { REPOSITORY } from '../support/project.ts';

/** Runs a script that imports from src/ in a process of its own, which a test can signal. `ended` gives the signal. */
export function runApart(p, script, env = {}) {
  const outfile = path.join(p.box, 'apart.cjs');
  const stdin = { contents: script, resolveDir: path.join(REPOSITORY, 'src') };
  buildSync({ stdin, outfile, bundle: true, minify: true, platform: 'node', mainFields: ['module', 'main'] });
  const child = spawn(process.execPath, [outfile], { cwd: p.root, env: { ...p.env, ...env }, stdio: 'inherit' });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, ended: new Promise((resolve) => child.on('exit', (_, signal) => resolve(signal))) };
}
