import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classicProject } from '../support/classic.ts';
import { follow } from '../support/clone.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

// Each makes the project with `make`, and gives the files that the change writes besides src/greet.js.
const PLACES = {
  'a submodule'(make) {
    const p = make();
    const library = p.at('library').write({ 'index.js': 'one\n' });
    library.git('init', '-q', '-b', 'main');
    library.commit();
    // `git submodule` is a shell script, which needs more programs than Comet is given.
    const add = ['-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib'];
    execFileSync('git', add, { cwd: p.root, env: { ...p.env, PATH: process.env.PATH } });
    p.commit();
    return [p, ['lib/index.js']];
  },
  'a subfolder of a monorepo'(make) {
    const p = make({ git: false, folder: 'mono/packages/app' });
    const top = p.at('mono').write({ 'packages/other/index.js': 'one\n' });
    top.git('init', '-q', '-b', 'main');
    top.commit().write({ 'packages/other/index.js': "somebody else's\n" });
    return [p, []];
  },
  'a folder without git': (make) => [make({ git: false }), []],
  'an empty repository'(make) {
    const p = make({ git: false });
    p.git('init', '-q', '-b', 'main');
    return [p, [], ['.gitignore', 'test/greet.test.js']];
  },
  'paths with spaces and Chinese': (make) => [make({ folder: '我的 项目/app (1)' }), ['src/问候 语.js']],
};

describe.each([
  ['Native', project, (p) => p.confirmed().write({ 'src/greet.js': GOOD_SOURCE })],
  ['Classic', classicProject, (p) => p.building().done()],
])('%s reaches archive in', (_workflow, make, build) => {
  test.each(Object.keys(PLACES))('%s', (place) => {
    const [p, written, uncommitted = []] = PLACES[place](make);
    build(p);
    p.write(Object.fromEntries(written.map((file) => [file, 'two\n'])));
    expect(follow(p, 'greeting').filter((action) => action !== 'confirm-archive')).toEqual(['builder-handoff']);

    const scope = p.packets()[0].scope.map((each) => each.path ?? each);
    expect(scope).toEqual(['src/greet.js', ...written, ...uncommitted].sort());
    const { changeDir } = p.ok('status', 'greeting').artifacts;
    expect(fs.readdirSync(p.file(changeDir))).toContain('specs');
    expect(p.ok('doctor', 'greeting').healthy).toBe(true);
  });
});
