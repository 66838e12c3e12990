import fs from 'node:fs';
import { expect, test } from 'vitest';
import { agreed, evaluate, KIT, PICTURE, skill } from '../bundles/kit.ts';
import { ageLocks, foldersOf, killedAt, rewindable } from '../store/kills.ts';
import { project } from '../support/project.ts';
import { canMount, onSmallDisk } from './small-disk.ts';

const GLOBAL = ['--scope', 'global'];
/** What a bundle replaces, and what it adds to. */
const USERS = { '.claude/skills/tidy/SKILL.md': 'My own skill\n', '.claude/settings.json': '{ "model": "mine" }\n' };
const NEWER = {
  'kit/bundle.yaml': KIT['kit/bundle.yaml'].replace('1.0.0', '2.0.0'),
  'kit/tidy/SKILL.md': skill('tidy', '2.0.0'),
  'kit/tidy/logo.png': Buffer.concat([PICTURE, PICTURE]),
  'kit/tidy/new.md': 'New\n',
};

/** The home folder and the repositories lie inside the project's folder, so that their writes meet the faults too. */
function withKit() {
  const inHome = Object.entries(USERS).map(([file, text]) => [`home/${file}`, text]);
  const p = project({ git: false, init: false, files: { ...KIT, ...USERS, ...Object.fromEntries(inHome) } });
  p.env.HOME = p.file('home');
  return p;
}

const answering = (p, ...args) => [p, p.ok(...args).continuation.options[0].commandArgs.slice(1)];

function packed(p) {
  p.ok('bundle', 'kit', '--out', 'kit.tgz');
  return p;
}

const INSTALL = ['bundle', 'install', 'kit.tgz', '--platform', 'claude', '--overwrite'];

function installed(...scope) {
  const p = packed(withKit());
  expect(agreed(p, ...INSTALL, ...scope).exitCode).toBe(0);
  return p;
}

function publishable() {
  const p = evaluate(withKit().write({ 'market/README.md': 'Plugins\n' }), 'kit/tidy');
  const market = p.at(p.file('market'));
  p.git('init', '-q', '--bare', '-b', 'main', 'remote.git');
  market.git('init', '-q', '-b', 'main');
  market.commit().git('remote', 'add', 'origin', '../remote.git');
  return p;
}

const TO_GIT = ['publish', 'kit', '--to', 'git', '--repo', 'market', '--push'];

const COMMANDS = {
  packing: () => [packed(withKit()).write(NEWER), ['bundle', 'kit', '--out', 'kit.tgz']],
  'publishing to the store': () => answering(publishable(), 'publish', 'kit'),
  'publishing to git': () => answering(publishable(), ...TO_GIT),
  'publishing a newer version to git'() {
    const p = publishable();
    expect(agreed(p, ...TO_GIT).exitCode).toBe(0);
    p.write(NEWER).remove('kit/tidy/scripts');
    return answering(evaluate(p, 'kit/tidy'), ...TO_GIT);
  },
  ...Object.fromEntries(
    Object.entries({ 'a project': [], 'the home folder': GLOBAL }).flatMap(([place, scope]) => [
      [`installing in ${place}`, () => answering(packed(withKit()), ...INSTALL, ...scope)],
      [`upgrading in ${place}`, () => answering(packed(installed(...scope).write(NEWER)), ...INSTALL, ...scope)],
      [`removing from ${place}`, () => [installed(...scope), ['bundle', 'remove', 'kit', ...scope]]],
    ]),
  ),
};

/** Every file that the user sees, with its mode, the folders, and what the repositories hold. */
function outcome(p) {
  const files = Object.entries(p.contents(/\.git\/|\.comet\/runtime\//)).map(([file, text]) => [
    file,
    [fs.statSync(p.file(file)).mode, text.replace(/"at": "[^"]+"/, '')],
  ]);
  const git = p.exists('market') && [
    p.git('-C', 'market', 'status', '--porcelain'),
    p.git('-C', 'remote.git', 'log', '--all', '--format=%s %T'),
  ];
  return { files: Object.fromEntries(files), folders: foldersOf(p), git };
}

test.for(Object.keys(COMMANDS))(
  '%s is finished by repeating it after any fault',
  { timeout: 900_000 },
  async (name, { annotate }) => {
    const [p, args] = COMMANDS[name]();
    const { record, reset } = rewindable(p);
    p.ok(...args, { env: killedAt(p, { record }) });
    const end = outcome(p);
    const writes = p.read(`${record}/points`).trim().split('\n');
    await annotate(`${writes.length} writes`);
    const trial = async (where, run) => {
      reset();
      run(where);
      for (const each of [p, p.at(p.env.HOME)]) ageLocks(each);
      // One that had done all its work may be told that there is nothing to remove, or be asked again.
      expect.soft(p.text(...args).status, where).not.toBe(70);
      expect.soft(outcome(p), where).toEqual(end);
      await new Promise(setImmediate);
    };
    const json = [...args, '--json'];
    const explains = (code, run) => (where) => {
      const { status, stdout, stderr } = run();
      const { summary, error } = JSON.parse(stdout);
      // Git does not always say why a remote refused.
      if (error?.code === 'publish-push-failed') return expect.soft(summary, where).toContain('not yet published');
      const expected = status ? [70, '', code] : [0, '', undefined];
      expect.soft([status, stderr, error?.code], `${where}: ${stdout}`).toEqual(expected);
    };

    for (const [at, write] of writes.entries()) {
      const count = at + 1;
      await trial(`killed before ${count}: ${write}`, (where) =>
        expect(p.text(...args, { env: killedAt(p, { count }) }).signal, where).toBe('SIGKILL'),
      );
      const full = () => p.text(...json, { env: killedAt(p, { count, code: 'ENOSPC' }) });
      await trial(`full from ${count}: ${write}`, explains('disk-full', full));
    }
    if (!canMount) return;
    await trial(
      'read-only',
      explains('access-denied', () => onSmallDisk(p, 'read-only', json)),
    );
    for (let free = 0, status = 70; status && free < 2000; free += free < 200 ? 12 : 200) {
      const small = () => {
        const ran = onSmallDisk(p, free, json);
        ({ status } = ran);
        return ran;
      };
      await trial(`${free} KB free`, explains('disk-full', small));
    }
  },
);

test.runIf(canMount).for([
  [500, 'disk-full'],
  [5000, 'publish-commit-failed'],
])('a commit that fails in silence with %i KB free is reported as %s', ([free, code]) => {
  const [p, args] = answering(publishable(), ...TO_GIT);
  fs.writeFileSync(p.file('market/.git/hooks/pre-commit'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  expect(JSON.parse(onSmallDisk(p, free, [...args, '--json']).stdout).error.code).toBe(code);
  const market = p.at(p.file('market'));
  expect([market.contents(), market.git('status', '--porcelain')]).toEqual([{ 'README.md': 'Plugins\n' }, '']);
});
