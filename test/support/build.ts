import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export function setup({ provide }) {
  execFileSync(process.execPath, ['scripts/build.mjs'], { stdio: 'inherit' });
  const replays = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-replays-'));
  provide('replays', replays);
  return () => fs.rmSync(replays, { recursive: true });
}
