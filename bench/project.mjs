import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const REPOSITORY = path.resolve(import.meta.dirname, '..');

/** An environment like a user's after a global install, with nothing inherited but the PATH. */
export function installIn(box) {
  const bin = path.join(box, 'bin');
  fs.mkdirSync(bin);
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const name of ['comet', 'comet-harness'])
    fs.symlinkSync(path.join(REPOSITORY, 'dist/comet.cjs'), path.join(bin, name));
  return { PATH: bin + path.delimiter + process.env.PATH, HOME: path.join(box, 'home'), GIT_CONFIG_NOSYSTEM: '1' };
}

/** A folder to run things in. A call that exits with an error stops the benchmark. */
export function projectAt(root, env) {
  const file = (name) => path.join(root, name);
  fs.mkdirSync(root, { recursive: true });
  const p = {
    root,
    file,
    read: (name) => fs.readFileSync(file(name), 'utf8'),
    remove: (name) => fs.rmSync(file(name), { recursive: true, force: true }),
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(file(name)), { recursive: true });
        fs.writeFileSync(file(name), text);
      }
    },
    run({ argv: [program, ...args], input = '', env: extra }) {
      const options = { cwd: root, env: { ...env, ...extra }, input, encoding: 'utf8' };
      const started = performance.now();
      const { status, stdout, stderr, error } = spawnSync(program, args, options);
      const ms = performance.now() - started;
      if (status !== 0) throw new Error(`${program} ${args.join(' ')}: ${error ?? stdout + stderr}`);
      return { ms, stdout };
    },
    comet: (...args) => p.run({ argv: ['comet', ...args] }).stdout,
    git: (...args) =>
      p.run({
        argv: ['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', '-c', 'gc.auto=0', ...args],
      }),
    /** The call that Claude Code makes for a payload: the registered command line, through a shell. */
    hook(payload) {
      const [{ hooks }] = JSON.parse(p.read('.claude/settings.json')).hooks[payload.hook_event_name];
      const input = JSON.stringify({ session_id: 'bench', cwd: root, ...payload });
      return { argv: ['sh', '-c', hooks[0].command], input };
    },
    hookOnWrite: (name) =>
      p.hook({ hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: file(name), content: '' } }),
    hookOnShell: (command, event = 'PreToolUse') =>
      p.hook({ hook_event_name: event, tool_name: 'Bash', tool_input: { command } }),
  };
  return p;
}
