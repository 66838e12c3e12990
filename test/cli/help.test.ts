import { expect, test } from 'vitest';
import { textOf } from '../../content/catalogs.ts';
import { parseCommandLine } from '../../src/cli/arguments.ts';
import { COMMANDS } from '../../src/cli/commands.ts';
import { EXAMPLES } from '../../src/cli/examples.ts';
import { project } from '../support/project.ts';

test('every command has help, and examples that it accepts', () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual(Object.keys(COMMANDS).sort());
  for (const [name, { flags }] of Object.entries(COMMANDS)) {
    const ids = [`help-${name.replace(' ', '-')}`, ...Object.keys(flags).map((flag) => `help-flag-${flag}`)];
    expect(ids.filter((id) => !textOf('en', id))).toEqual([]);
    for (const example of EXAMPLES[name]) {
      const words = `${name} ${example.replace(/ [<>].*/, '')}`.match(/"[^"]*"|\S+/g);
      expect(parseCommandLine(words, COMMANDS), example).toEqual(
        expect.not.objectContaining({ refusal: expect.anything() }),
      );
    }
  }
});

test('the overview lists each command once', () => {
  const listed = project({ init: false, git: false })
    .text('--help')
    .stdout.match(/(?<=^ {2}comet )\S+/gm);
  expect(listed).toEqual([...new Set(Object.keys(COMMANDS).map((name) => name.split(' ')[0]))]);
});

test("a command's help ends with its examples", () => {
  expect(project({ init: false, git: false }).text('ci', '--help').stdout).toMatch(
    /Examples:\n {2}comet ci --base origin\/main\n$/,
  );
});

test('completion offers commands, flags, values, changes and the open question’s answers', () => {
  const p = project().shaped();
  p.ok('next');
  const offered = (line) =>
    p
      .text('__complete', ...line.split(' '))
      .stdout.split('\n')
      .filter(Boolean);
  expect(offered('sta')).toEqual(['status', 'state']);
  expect(offered('spec re')).toEqual(['remove', 'rebase']);
  expect(offered('status --details --')).toEqual(expect.arrayContaining(['--include-history', '--json']));
  expect(offered('status --details --d')).toEqual([]);
  expect(offered('new x --isolation w')).toEqual(['worktree']);
  expect(offered('init --platform claude,curs')).toEqual(['claude,cursor']);
  expect([offered('next '), offered('new '), offered('next --input ')]).toEqual([['greeting'], [], []]);
  expect(offered('next --choose ')).toEqual(['confirm']);
  expect(offered('completion z')).toEqual(['zsh']);
});
