// A preload that kills its process just before the Nth change to the file system inside a folder.
// KILL_AT is {root, count} or {root, before: a pattern for "<call> <path>"}; with `record`, it instead
// lists every such change there, and copies the folder after each transaction. `signal` replaces SIGKILL. With `code`, that
// change and all later ones fail with it, and the process lives. With `held`, each rename first fails with that code.
const fs = require('node:fs');
const path = require('node:path');

const { root, count, before, record, signal = 'SIGKILL', code, held } = JSON.parse(process.env.KILL_AT);
delete process.env.NODE_OPTIONS;

const opened = new Map();
let seen = 0;
let recording = false;
let failing = false;
let tried = false;

function fail(reason, call, file) {
  throw Object.assign(new Error(`${reason}: injected, ${call} '${file}'`), { code: reason, path: file });
}

function note(write) {
  recording = true;
  write();
  recording = false;
}

const isChange = {
  openSync: (_file, flags) => /[wa]/.test(flags),
  mkdirSync: (file) => !fs.existsSync(file),
  rmSync: (file) => fs.existsSync(file),
  // A lock's heartbeat comes by the clock, and would shift the count from run to run.
  utimesSync: (file) => !file.endsWith('.lock'),
};
const calls = 'open write writeFile appendFile copyFile rename mkdir mkdtemp rm rmdir unlink chmod utimes'.split(' ');

for (const call of calls.map((name) => `${name}Sync`)) {
  const original = fs[call];
  fs[call] = (target, ...rest) => {
    const file = typeof target === 'number' ? (opened.get(target) ?? '') : String(target);
    const written = call === 'copyFileSync' ? String(rest[0]) : file;
    const counts = !recording && written.startsWith(root + path.sep) && (isChange[call]?.(file, ...rest) ?? true);
    if (counts) {
      const point = `${call} ${path.relative(root, written)}`;
      if (++seen === count || (before && new RegExp(before).test(point))) {
        if (code) failing = true;
        else process.kill(process.pid, signal);
      }
      // Removing takes no room.
      if (failing && !(code === 'ENOSPC' && /^(?:rm|unlink)/.test(call))) fail(code, call, written);
      if (held && call === 'renameSync') {
        tried = !tried;
        if (tried) fail(held, call, written);
      }
      if (record) note(() => fs.appendFileSync(path.join(record, 'points'), `${point}\n`));
    }
    const result = original(target, ...rest);
    if (call === 'openSync') opened.set(result, file);
    if (counts && record && call === 'rmSync' && file.endsWith('journal.json')) {
      const filter = (source) => !/[/\\](?:\.git|runtime)$/.test(source);
      note(() => fs.cpSync(root, path.join(record, `after-${seen}`), { recursive: true, filter }));
    }
    return result;
  };
}
