import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';

export const HELD_CHECK = path.join(import.meta.dirname, 'held-check.cjs');

export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 20 });

/** A check that runs until the test lets it go; see held-check.cjs. */
export function heldCheck(p, id) {
  const file = path.join(p.box, id);
  const pids = () => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').filter(Boolean).map(Number) : []);
  return {
    file,
    pids,
    check: { id, run: `node "${HELD_CHECK}" "${file}"` },
    started: (times) => eventually(() => pids().length).toBe(times),
    release: () => fs.writeFileSync(`${file}.go`, ''),
  };
}

export function isAlive(pid) {
  if (process.platform !== 'linux')
    return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`]).stdout.toString());
  const stat = `/proc/${pid}/stat`;
  return fs.existsSync(stat) && !fs.readFileSync(stat, 'utf8').includes(') Z');
}
