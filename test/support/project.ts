import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { dump, load } from 'js-yaml';
import { expect, onTestFinished } from 'vitest';
import { MOST_WALKS, tracingTo, walksIn } from '../../bench/count-walks.mjs';
import { replayed } from './replay.ts';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const COMET = path.join(REPOSITORY, 'dist/comet.cjs');
export const CHANGE = 'docs/comet/changes/greeting';
export const STATE = `${CHANGE}/comet-state.yaml`;

export const BRIEF = `# Outcome

The app greets people by name.

# Scope

## Directory structure

### Created

None

### Modified

- src/greet.js — takes a name.

### Deleted

None

### Not created

None

# Non-goals

- Other languages.

# Acceptance examples

- Greeting Ada gives "Hello, Ada".
- Greeting nobody gives "Hello".
`;

export const SPEC = `# Greeting

The app greets a person by name.

### Scenario: A named person

Acceptance: A1

- WHEN the name is Ada
- THEN the greeting is "Hello, Ada"
`;

export const GOOD_SOURCE = "module.exports = (name) => (name ? `Hello, ${name}` : 'Hello');\n";

const FILES = {
  'README.md': '# Sample\n',
  '.gitignore': 'node_modules/\nbuild/\n',
  'src/greet.js': "module.exports = () => 'Hello';\n",
  'test/greet.test.js': `const assert = require('node:assert');
const greet = require('../src/greet.js');
assert.equal(greet('Ada'), 'Hello, Ada');
assert.equal(greet(), 'Hello');
`,
};

/** Only the programs that tests need, so that no agent installed on the machine can ever be started. */
function toolFolder(box) {
  const bin = path.join(box, 'bin');
  fs.mkdirSync(bin);
  const links = { node: process.execPath, comet: COMET, 'comet-harness': COMET };
  for (const tool of ['git', 'ps', 'sh']) {
    const found = process.env.PATH.split(path.delimiter).find((folder) => fs.existsSync(path.join(folder, tool)));
    if (found) links[tool] = path.join(found, tool);
  }
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, path.join(bin, name));
  return bin;
}

/**
 * A small project in a temporary folder, with real git and the built command.
 * Options: `files` to add, `config` to lay over the one that init writes, `git: false`, `init: false`, `language`, `folder`,
 * and `keep`, which leaves removing `box` to the caller.
 */
export function project(options = {}) {
  const box = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-test-')));
  if (!options.keep) onTestFinished(() => fs.rmSync(box, { recursive: true, force: true, maxRetries: 3 }));
  const env = {
    PATH: toolFolder(box),
    HOME: path.join(box, 'home'),
    TMPDIR: box,
    XDG_CACHE_HOME: path.join(REPOSITORY, 'node_modules/.cache'),
    GIT_CONFIG_NOSYSTEM: '1',
    ...Object.fromEntries(
      ['AUTHOR', 'COMMITTER'].flatMap((who) => [
        [`GIT_${who}_NAME`, 'Test'],
        [`GIT_${who}_EMAIL`, 'test@example.invalid'],
      ]),
    ),
  };
  const p = at(path.join(box, options.folder ?? 'project'), box, env);
  p.write({ ...FILES, ...options.files });
  const { git = true, init = true, language = 'en' } = options;
  p.replayed(['init', git, init, language], () => {
    if (git) p.git('init', '-q', '-b', 'main');
    if (init) p.ok('init', '--yes', '--language', language);
  });
  if (init)
    p.configure({
      checks: [{ id: 'test', run: 'node test/greet.test.js' }],
      verifier: { runner: 'command', command: ['node', path.join(import.meta.dirname, 'verifier.cjs')] },
      ...options.config,
    });
  return git ? p.replayed('start', () => p.commit('Start')) : p;
}

function at(root, box, env, commands = []) {
  const file = (name) => path.resolve(root, name);
  // The last argument of a command may be { env, cwd, input }.
  const split = (args) => (typeof args.at(-1) === 'object' ? [args.slice(0, -1), args.at(-1)] : [args, {}]);
  const spawnOptions = (extra) => ({ ...extra, cwd: file(extra.cwd ?? '.'), env: { ...env, ...extra.env } });
  const parsed = (stdout, status) => {
    const result = JSON.parse(stdout);
    expect(result.exitCode).toBe(status);
    return { ...result, codes: (result.findings ?? []).map(({ code }) => code) };
  };

  const p = {
    root,
    box,
    env,
    file,
    /** The same helpers for another folder, such as a clone. */
    at: (folder) => at(path.resolve(box, folder), box, env, commands),
    /** For steps on the way to what a test is about. See replay.ts. */
    replayed(key, steps) {
      replayed(p, key, steps);
      return p;
    },
    read: (name) => fs.readFileSync(file(name), 'utf8'),
    exists: (name) => fs.existsSync(file(name)),
    remove: (name) => fs.rmSync(file(name), { recursive: true }),
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(file(name)), { recursive: true });
        fs.writeFileSync(file(name), text);
      }
      return p;
    },
    edit(name, from, to) {
      expect(p.read(name)).toMatch(from);
      return p.write({ [name]: p.read(name).replace(from, to) });
    },
    configure(settings) {
      const config = load(p.read('.comet/config.yaml'));
      return p.write({
        '.comet/config.yaml': dump({ ...config, ...settings, native: { ...config.native, ...settings.native } }),
      });
    },
    /** Every file outside .git, with its content. */
    contents: (skip = /^\.git\//) =>
      Object.fromEntries(
        fs
          .readdirSync(root, { recursive: true })
          .filter((name) => !skip.test(name) && fs.lstatSync(file(name)).isFile())
          .map((name) => [name, p.read(name)]),
      ),
    state: (name = STATE) => load(p.read(name)),
    archived: () => (p.exists('docs/comet/archive') ? fs.readdirSync(file('docs/comet/archive')) : []),
    git: (...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe' }).trim(),
    commit(subject = 'Work') {
      p.git('add', '-A');
      p.git('-c', 'maintenance.auto=false', 'commit', '-q', '--allow-empty', '-m', subject);
      return p;
    },

    /** Runs Comet for its text. Whatever the command, it may not walk the tree more than twice. */
    text(...all) {
      const [args, extra] = split(all);
      const options = spawnOptions({ ...extra, env: { ...tracingTo(`${box}.trace`), ...extra.env } });
      const ran = spawnSync(process.execPath, [COMET, ...args], { ...options, encoding: 'utf8' });
      const counts = walksIn(`${box}.trace`);
      expect(counts.walks, `walks of ${args.join(' ')}`).toBeLessThanOrEqual(MOST_WALKS);
      commands.push({ args, ...counts });
      return ran;
    },
    /** The commands that have been run in this box since the last call, each with its `walks` and `taskWalks`. */
    commands: () => commands.splice(0),
    /** Runs Comet for its JSON, with the findings' `codes` added. */
    run(...all) {
      const [args, extra] = split(all);
      const { stdout, status } = p.text(...args, '--json', extra);
      return parsed(stdout, status);
    },
    ok(...args) {
      const result = p.run(...args);
      expect(result.exitCode, JSON.stringify(result.findings)).toBe(0);
      return result;
    },
    /** Starts Comet without waiting. `done` gives its JSON, or null if it was killed. */
    start(...all) {
      const [args, extra] = split(all);
      const child = spawn(process.execPath, [COMET, ...args, '--json'], spawnOptions(extra));
      let stdout = '';
      child.stdout.on('data', (data) => {
        stdout += data;
      });
      const done = new Promise((resolve) => child.on('close', resolve));
      return { child, done: done.then((status) => (status === null ? null : parsed(stdout, status))) };
    },

    /** Sends Claude Code's hook payload. Gives the reply, or null for no objection. */
    hook(payload, extra = {}) {
      const input = JSON.stringify({ session_id: 'session-1', cwd: root, ...payload });
      const { stdout, stderr, status } = p.text('hook', 'claude', { ...extra, input });
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      return stdout ? JSON.parse(stdout).hookSpecificOutput : null;
    },
    /** Why a Write to the path is refused, or null. */
    refusal: (name) =>
      p.hook({ hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: file(name), content: '' } })
        ?.permissionDecisionReason ?? null,
    /** The hook's reply to a shell command, before it runs or, with `PostToolUse`, after. */
    shellHook: (command, event = 'PreToolUse', more = {}) =>
      p.hook({ hook_event_name: event, tool_name: 'Bash', tool_input: { command }, ...more }),
    userSays: (prompt = 'yes', extra = {}) => p.hook({ hook_event_name: 'UserPromptSubmit', prompt }, extra),

    /** Scripts the Verifier's next answers; see verifier.cjs. */
    verifierWill(...script) {
      fs.writeFileSync(path.join(box, 'script.json'), JSON.stringify(script));
      return p;
    },
    packets: () =>
      fs.existsSync(path.join(box, 'packets.jsonl'))
        ? fs
            .readFileSync(path.join(box, 'packets.jsonl'), 'utf8')
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],

    // The change "greeting", at each point on its way.
    shaped(brief = BRIEF) {
      p.replayed('new', () => p.ok('new', 'greeting'));
      return p.write({ [`${CHANGE}/brief.md`]: brief, [`${CHANGE}/specs/greeting/spec.md`]: SPEC });
    },
    confirmed(brief = BRIEF) {
      return p.shaped(brief).replayed('confirm', () => {
        p.ok('next');
        expect(p.ok('next', '--choose', 'confirm').change.phase).toBe('build');
      });
    },
    built: (brief = BRIEF) => p.confirmed(brief).write({ 'src/greet.js': GOOD_SOURCE }),
    handOff: (...more) => p.run('next', 'greeting', '--summary', 'Greets by name.', ...more),
    /** Passed, and waiting for the user's word to archive. */
    passed(brief = BRIEF) {
      p.configure({ native: { archive_confirmation: 'required' } });
      return p.built(brief).replayed('pass', () => expect(p.handOff().continuation.action).toBe('confirm-archive'));
    },
  };
  return p;
}

/** The environment of a shell that Claude Code started. */
export const IN_CLAUDE = { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'session-1' } };
