import { expect, test } from 'vitest';
import { CHANGES } from './changes.ts';
import { INSTALLING } from './installing.ts';
import { commandsOf, PAGES } from './pages.ts';
import { readerOf } from './reader.ts';
import { SKILLS } from './skills.ts';

const SCENARIOS = { ...CHANGES, ...INSTALLING, ...SKILLS };

const NOT_RUN_HERE = [
  { page: /^README/, command: /^np[mx] /, why: 'It needs the registry; test/hosts/installed.test.ts runs it' },
  { page: /^CONTRIBUTING/, command: /^npm /, why: '.ci/run runs it' },
  { page: /performance/, command: /^npm run bench\b/, why: 'It takes minutes, and judges times' },
];

const toRun = (page) =>
  commandsOf(page).filter((line) => !NOT_RUN_HERE.some((rule) => rule.page.test(page) && rule.command.test(line)));

test('the pages that show commands are those that have a scenario', () => {
  expect(PAGES.filter((page) => toRun(page).length).sort()).toEqual(Object.keys(SCENARIOS).sort());
});

test.each(Object.entries(SCENARIOS))('the commands of %s do what it says', async (page, scenario) => {
  const reader = readerOf(toRun(page));
  await scenario(reader);
  expect(reader.left, 'commands that the scenario does not run').toEqual([]);
});
