import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, project, SPEC } from './project.ts';

export const BRANCH = 'comet/greeting';

const script = (file, text) => fs.writeFileSync(file, text, { mode: 0o755 });

export const gitHook = (p, name, body) => script(p.file(`.git/hooks/${name}`), `#!/bin/sh\n${body}\n`);

/** Gives the project a bare remote beside it. The result runs git there. */
export function withRemote(p) {
  p.git('init', '-q', '--bare', '-b', 'main', path.join(p.box, 'remote.git'));
  p.git('remote', 'add', 'origin', path.join(p.box, 'remote.git'));
  p.git('push', '-q', '-u', 'origin', 'main');
  return p.at('remote.git');
}

/** Puts a gh on the PATH that keeps its pull requests in a file, and fails while `gh-down` exists. */
export function withGh(p) {
  const [store, down] = ['pulls.json', 'gh-down'].map((name) => JSON.stringify(path.join(p.box, name)));
  p.write({ [path.join(p.box, 'pulls.json')]: '[]' });
  script(
    path.join(p.box, 'bin/gh'),
    `#!${process.execPath}
const fs = require('node:fs'), args = process.argv.slice(2), pulls = JSON.parse(fs.readFileSync(${store}));
if (args[0] === '--version') process.exit(0);
if (fs.existsSync(${down})) { console.error('HTTP 401, token ghp_' + 'a'.repeat(36)); process.exit(1); }
if (args[1] === 'list') console.log(JSON.stringify(pulls));
else {
  const url = 'https://forge.invalid/pull/' + (pulls.length + 1);
  pulls.push({ number: pulls.length + 1, url, headRefOid: '0'.repeat(40), args, body: fs.readFileSync(0, 'utf8') });
  fs.writeFileSync(${store}, JSON.stringify(pulls));
  console.log(url);
}`,
  );
  return () => JSON.parse(p.read(path.join(p.box, 'pulls.json')));
}

/** "greeting", built in its workspace `w` and not yet handed off. */
export function builtIn(mode, p = project(), files = {}) {
  const w = mode === 'worktree' ? p.at(p.file(`.worktrees/greeting/${p.git('rev-parse', '--show-prefix')}`)) : p;
  p.replayed(['isolate', mode], () => {
    p.ok('new', 'greeting', '--isolation', mode);
    w.write({ [`${CHANGE}/brief.md`]: BRIEF, [`${CHANGE}/specs/greeting/spec.md`]: SPEC }).ok('next');
    w.ok('next', '--choose', 'confirm');
  });
  w.write({ 'src/greet.js': GOOD_SOURCE, ...files });
  return { p, w, finish: (way, ...more) => w.run('archive', 'greeting', '--finish', way, ...more) };
}

export function archivedIn(...args) {
  const built = builtIn(...args);
  const asked = built.w.handOff();
  expect(asked.change.status).toBe('done');
  return { ...built, asked };
}
