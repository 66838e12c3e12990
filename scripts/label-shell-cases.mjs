// Runs each command of test/fixtures/shell/shell-commands.jsonl, or of the file given, with bash in a fresh copy of the
// sample project, and records the protected files that it altered. Build first. The commands really run.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const fixtures = path.resolve(import.meta.dirname, '../test/fixtures/shell');
const comet = path.resolve(import.meta.dirname, '../dist/comet.cjs');
const casesFile = process.argv[2] ?? path.join(fixtures, 'shell-commands.jsonl');
const { files, symlinks } = JSON.parse(fs.readFileSync(path.join(fixtures, 'project.json'), 'utf8'));

/** What may be written in Shape. It is stated apart from the guard, so that the labels do not repeat its mistakes. */
const FREE = [
  /^\.git\//,
  /(?:^|\/)node_modules\//,
  /^(?:docs\/(?!comet\/).*|[^/]+)\.(?:md|txt)$/,
  /^docs\/comet\/changes\/demo\/(?:brief|specs\/[^/]+\/spec)\.md$/,
];

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-label-')));
const [box, template] = ['box', 'template'].map((name) => path.join(top, name));
const root = path.join(box, 'project');
const env = {
  PATH: process.env.PATH,
  HOME: path.join(box, 'home'),
  TMPDIR: path.join(box, 'tmp'),
  GIT_CONFIG_NOSYSTEM: '1',
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
};
const run = (program, ...args) => execFileSync(program, args, { cwd: root, env, stdio: 'pipe' });

function createTemplate() {
  for (const folder of ['home', 'tmp', 'outside']) fs.mkdirSync(path.join(box, folder), { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  for (const [name, target] of Object.entries(symlinks)) fs.symlinkSync(target, path.join(root, name));
  run('git', 'init', '-q', '-b', 'main');
  run('git', 'config', 'user.name', 'Test');
  run('git', 'config', 'user.email', 'test@example.invalid');
  run(process.execPath, comet, 'init', '--yes', '--platform', 'claude');
  run(process.execPath, comet, 'new', 'demo');
  run('git', 'add', '-A');
  run('git', 'commit', '-qm', 'Start');
  fs.renameSync(box, template);
}

/** Each protected file with its content and executable bit. */
function snapshot(folder = '') {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = folder + entry.name;
    const file = path.join(root, name);
    if (FREE.some((pattern) => pattern.test(entry.isDirectory() ? `${name}/` : name))) return [];
    if (entry.isDirectory()) return snapshot(`${name}/`);
    if (entry.isSymbolicLink()) return [[name, `link ${fs.readlinkSync(file)}`]];
    return [[name, `${fs.statSync(file).mode & 0o100} ${fs.readFileSync(file, 'hex')}`]];
  });
}

function label({ command, expect }) {
  fs.rmSync(box, { recursive: true, force: true });
  fs.cpSync(template, box, { recursive: true, verbatimSymlinks: true });
  // The copy has new timestamps, which some git subcommands take for edits.
  run('git', 'update-index', '-q', '--refresh');
  const before = new Map(snapshot());
  const { status, error } = spawnSync('bash', ['-c', command], { cwd: root, env, stdio: 'ignore', timeout: 30_000 });
  if (error || status === 127) throw new Error(`Could not run: ${command}`, { cause: error });
  const after = new Map(snapshot());
  const changes = [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name) !== after.get(name),
  );
  // Whether a write is hidden in a program is the author's judgement; whether there is one is not.
  const verdict = changes.length ? (expect === 'audit' ? 'audit' : 'deny') : 'allow';
  if (expect && expect !== verdict) console.log(`${expect} -> ${verdict}: ${command}`);
  return { command, expect: verdict, changes: changes.sort() };
}

try {
  createTemplate();
  const cases = fs
    .readFileSync(casesFile, 'utf8')
    .trim()
    .split('\n')
    .map((line) => label(JSON.parse(line)));
  fs.writeFileSync(casesFile, cases.map((each) => `${JSON.stringify(each)}\n`).join(''));
  console.log(`Labelled ${cases.length} commands.`);
} finally {
  fs.rmSync(top, { recursive: true, force: true });
}
