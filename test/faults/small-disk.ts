import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { COMET } from '../support/project.ts';

/** Whether this user may mount a file system that no other process sees. */
export const canMount = spawnSync('unshare', ['-rm', 'true']).status === 0;

// The project and its temporary folder move to a file system in memory, and what the command leaves is copied out.
const SCRIPT = `set -e
mount -t tmpfs tmpfs "$BOX/disk"
cp -a "$ROOT" "$BOX/disk/project"
mkdir "$BOX/disk/tmp"
mount --bind "$BOX/disk/project" "$ROOT"
used=$(df -k --output=used "$BOX/disk" | tail -1)
if [ "$FREE" = read-only ]; then mount -o remount,bind,ro "$ROOT"; else mount -o remount,size=$((used + FREE))k "$BOX/disk"; fi
cd "$ROOT"
PATH="$TOOLS" TMPDIR="$BOX/disk/tmp" "$@" && code=0 || code=$?
cp -a "$BOX/disk/project" "$BOX/after"
exit $code`;

/** Runs Comet on a real disk with that many kilobytes `free`, or on a `read-only` one. */
export function onSmallDisk(p, free, args, input = '') {
  fs.mkdirSync(path.join(p.box, 'disk'), { recursive: true });
  const env = { ...p.env, PATH: process.env.PATH, TOOLS: p.env.PATH, BOX: p.box, ROOT: p.root, FREE: String(free) };
  const ran = spawnSync('unshare', ['-rm', 'sh', '-c', SCRIPT, 'sh', process.execPath, COMET, ...args], {
    env,
    input,
    encoding: 'utf8',
  });
  if (!p.exists('../after')) throw new Error(ran.stderr);
  p.remove('.');
  fs.renameSync(p.file('../after'), p.root);
  return ran;
}
