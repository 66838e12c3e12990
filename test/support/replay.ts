// Hundreds of tests begin with the same commands on the same files. Those run once, and the rest get the files they left.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { inject } from 'vitest';

const MOST_ENTRIES = 400;

/** Every file's mode and bytes, and every folder. Null for a box that is large or holds anything else. */
function entriesOf(box) {
  const entries = new Map();
  const folders = [''];
  for (const folder of folders) {
    for (const entry of fs.readdirSync(path.join(box, folder), { withFileTypes: true })) {
      const name = path.join(folder, entry.name);
      if (folder === 'bin' && entry.isSymbolicLink()) continue;
      if (entries.size > MOST_ENTRIES || !(entry.isFile() || entry.isDirectory())) return null;
      if (entry.isDirectory()) folders.push(name);
      const file = path.join(box, name);
      entries.set(name, entry.isFile() ? { mode: fs.statSync(file).mode, bytes: fs.readFileSync(file) } : null);
    }
  }
  return entries;
}

function restore(box, before, after) {
  for (const name of before.keys())
    if (!after.has(name)) fs.rmSync(path.join(box, name), { recursive: true, force: true });
  for (const [name, file] of after) {
    const was = before.get(name);
    if (!file) fs.mkdirSync(path.join(box, name), { recursive: true });
    else if (!was?.bytes.equals(file.bytes)) fs.writeFileSync(path.join(box, name), file.bytes, { mode: file.mode });
  }
}

/** Does `steps`, unless this run has done the same `key` to the same files in the same place and environment. */
export function replayed({ box, root, env, git }, key, steps) {
  const before = entriesOf(box);
  if (!before) return void steps();
  const hash = createHash('sha256').update(JSON.stringify([key, root, env]).replaceAll(box, ''));
  // Git's index holds each file's inode and times, which differ from box to box.
  const index = path.relative(box, `${root}/.git/index`);
  for (const [name, file] of before)
    hash.update(`\0${name}\0${file?.mode}\0`).update(name === index ? git('ls-files', '-sv') : (file?.bytes ?? ''));
  const saved = path.join(inject('replays'), hash.digest('hex'));
  if (fs.existsSync(saved)) {
    const left = v8.deserialize(fs.readFileSync(saved));
    restore(box, before, left);
    if (left.has(index)) git('update-index', '-q', '--refresh');
    return;
  }

  steps();
  const after = entriesOf(box);
  if (!after || [...after.values()].some((file) => file?.bytes.includes(box))) return;
  fs.writeFileSync(`${box}.replay`, v8.serialize(after));
  fs.renameSync(`${box}.replay`, saved);
}
