import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';

const REPOSITORY = path.resolve(import.meta.dirname, '..');

export const comet = (...args) => ({ argv: ['comet', ...args] });

/** A program that loads the library and asks it for the status. */
export const LIBRARY_STATUS = {
  argv: [
    'node',
    '-e',
    'require(process.argv[1]).status().then(({ change }) => console.log(change.phase))',
    path.join(REPOSITORY, 'dist/library.cjs'),
  ],
};

/** An environment like a user's after a global install, with nothing inherited but the PATH. */
export function installIn(box) {
  const bin = path.join(box, 'bin');
  fs.mkdirSync(bin);
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const name of ['comet', 'comet-harness'])
    fs.symlinkSync(path.join(REPOSITORY, 'dist/comet.cjs'), path.join(bin, name));
  return { PATH: bin + path.delimiter + process.env.PATH, HOME: path.join(box, 'home'), GIT_CONFIG_NOSYSTEM: '1' };
}

/** A folder to run things in. A call that ends with another code than it `exits` with stops the benchmark. */
export function projectAt(root, env) {
  const file = (name) => path.join(root, name);
  fs.mkdirSync(root, { recursive: true });
  const p = {
    root,
    env,
    file,
    read: (name) => fs.readFileSync(file(name), 'utf8'),
    remove: (name) => fs.rmSync(file(name), { recursive: true, force: true }),
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(file(name)), { recursive: true });
        fs.writeFileSync(file(name), text);
      }
    },
    run({ argv: [program, ...args], input = '', env: extra, cwd = root, exits = 0 }) {
      const options = { cwd, env: { ...env, ...extra }, input, encoding: 'utf8', maxBuffer: Infinity };
      const started = performance.now();
      const { status, stdout, stderr, error } = spawnSync(program, args, options);
      const ms = performance.now() - started;
      if (status !== exits) throw new Error(`${program} ${args.join(' ')}: ${error ?? stdout + stderr}`);
      return { ms, stdout, stderr };
    },
    comet: (...args) => p.run(comet(...args)).stdout,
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

export async function startServer(p) {
  const child = spawn('comet', ['dashboard', '--port', '0'], {
    cwd: p.root,
    env: p.env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(child.stdout, 'data');
  return { child, url: String(line).match(/http:\S+/)[0] };
}
