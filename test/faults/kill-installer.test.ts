import fs from 'node:fs';
import { expect, test } from 'vitest';
import { FLOW_COMET, RPAMIS } from '../install/old-tools.ts';
import { ageLocks, foldersOf, killedAt, rewindable } from '../store/kills.ts';
import { project } from '../support/project.ts';

const BOTH = ['--platform', 'claude,codex'];
const USERS = {
  'CLAUDE.md': 'Keep this line.\n',
  '.claude/settings.local.json': '{ "hooks": { } }\n',
  '.claude/skills/comet/SKILL.md': 'My own skill\n',
};

/** The home folder lies inside the project's, so that its writes meet the kills too. */
function withHome(files) {
  const p = project({ init: false, files });
  p.env.HOME = p.file('home');
  for (const folder of ['home', '.codex']) fs.mkdirSync(p.file(folder), { recursive: true });
  return p;
}

function installed(files, ...flags) {
  const p = withHome(files);
  p.ok('init', '--yes', ...flags);
  return p;
}

/** No lock covers dsh's folder, so a staged copy there has a name of its own, and outlasts a kill. */
const filesOf = (p) => p.contents(/\.git\/|\.comet\/(?:runtime|replaced)\/|cordis\.patch\.yml\.\w+$/);

async function endsAlike(p, args, outcome) {
  const { record, reset } = rewindable(p);
  p.ok(...args, { env: killedAt(p, { record }) });
  const end = outcome(p);
  const writes = p.read(`${record}/points`).trim().split('\n');
  expect(writes.length).toBeGreaterThan(10);

  for (const [at, write] of writes.entries()) {
    // These are the first steps of the call before them, and find the same files.
    if (/^(?:open|unlink)Sync/.test(write)) continue;
    const where = `killed before ${at + 1}: ${write}`;
    reset();
    expect(p.text(...args, { env: killedAt(p, { count: at + 1 }) }).signal, where).toBe('SIGKILL');
    for (const each of [p, p.at(p.env.HOME)]) ageLocks(each);
    expect.soft(p.text(...args).status, where).toBe(0);
    expect.soft(outcome(p), where).toEqual(end);
    await new Promise(setImmediate);
  }
}

const UNINSTALLS = {
  'a project': () => [installed({}, ...BOTH)],
  "a project with the user's own files": () => [installed(USERS, ...BOTH, '--overwrite')],
  'one platform': () => [installed({}, ...BOTH), '--platform', 'claude'],
  "dsh's loader": () => [installed({ 'home/.dsh/cordis.patch.yml': '' }, '--platform', 'dsh')],
  'the home folder': () => [installed({}, ...BOTH, '--scope', 'global'), '--scope', 'global'],
};

test.for(Object.keys(UNINSTALLS))('uninstalling %s is finished by repeating it', { timeout: 900_000 }, (name) => {
  const [p, ...flags] = UNINSTALLS[name]();
  return endsAlike(p, ['uninstall', ...flags], () => ({ files: filesOf(p), folders: foldersOf(p) }));
});

test.for([
  ['rpamis/comet', RPAMIS, 'claude'],
  ['flow-comet', FLOW_COMET, 'codex'],
])('replacing %s is finished by repeating it', { timeout: 900_000 }, ([, files, platform]) =>
  endsAlike(withHome(files), ['init', '--yes', '--platform', platform, '--replace'], filesOf),
);
