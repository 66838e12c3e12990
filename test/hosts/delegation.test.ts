import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CHILDREN, childrenOf, DIAMOND, WIDE_BRIEF } from '../delegation/team.ts';
import { BY_NAME, CANONICAL, CANONICAL_TEXT, DELTA, DOCUMENTS, TASKS } from '../support/classic.ts';
import { GOOD_SOURCE, REPOSITORY } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { archivedState, passing } from './harness/verdict.ts';

const { read, write, shell } = claude;
const VERIFIER = fs.readFileSync(path.join(REPOSITORY, 'content/en/verifier.md'), 'utf8').split('\n')[0];
const HEADLESS = { verifier: { runner: 'claude' } };
const NEXT = shell('comet next');

beforeAll(() => install(claude));

const opening = ({ body }) => JSON.stringify(body.messages[0]);
const lastIn = ({ text }, pattern) => [...text.matchAll(pattern)].at(-1)[1];

/** Ends once the file has that length, and fails after a minute otherwise. */
const untilWritten = (file, { length }) =>
  shell(
    `node -e 'setInterval(() => fs.existsSync("${file}") && fs.statSync("${file}").size === ${length} && process.exit(console.log("MET")), 50); setTimeout(process.exit, 60000, 1)'`,
  );

/** Scripts a worker for each task in `work`, and the coordinator's steps that start them. */
function team({ p, model, payloads }, work) {
  const fileOf = (task, name) => p.file(`.worktrees/greeting.${task}/${name}`);
  const workers = {};
  let awaited = [];

  function hire(task, beside) {
    const worktree = (request) => lastIn(request, /Work in the git worktree (\S+)\. /g);
    const steps = [
      (request) => read(path.resolve(p.root, lastIn(request, /^Follow (\S+task\.md)$/gm))),
      (request) => write(`${worktree(request)}/src/stray.js`, ''),
      ...Object.entries(work[task]).flatMap(([name, text]) => [
        // The client overwrites only a file that it has read.
        ...(p.exists(name) ? [(request) => read(`${worktree(request)}/${name}`)] : []),
        (request) => write(`${worktree(request)}/${name}`, text),
      ]),
      ...beside.map((other) => {
        const [name, text] = Object.entries(work[other]).at(-1);
        return untilWritten(fileOf(other, name), text);
      }),
      (request) => shell(`cd ${worktree(request)} && git add -A && git commit -q -m "Do ${task}"`),
      (request) => shell(lastIn(request, /refuses: (comet return .*)/g)),
      { text: 'Returned.' },
    ];
    workers[task] = {
      beside,
      ...model.plays(steps, (request) => opening(request).includes(`greeting.${task}/.comet`)),
    };
  }

  const start = (task, run_in_background) => (request) => {
    const prompt = `Follow ${lastIn(request, new RegExp(`Task ${task}: (\\S+)`, 'g'))}`;
    return { tool: 'Agent', args: { subagent_type: 'general-purpose', description: task, prompt, run_in_background } };
  };
  // With no steps, this part ends the coordinator's turn for as long as a worker in the background is busy.
  model.plays([], (request) => opening(request).includes('Yes') && awaited.some((task) => workers[task].steps.length));

  return {
    alone(task) {
      hire(task, []);
      return start(task, false);
    },
    /** Neither worker commits until it has seen the other's file, so both are at work at once. */
    together(first, second) {
      hire(first, [second]);
      hire(second, [first]);
      const last = (request) => {
        awaited = [first, second];
        return start(second, true)(request);
      };
      return [start(first, true), last];
    },
    trespasses: (task, name) => [write(p.file(name), '// Mine.\n'), write(fileOf(task, name), '// Mine.\n')],
    expectGuarded(refusals) {
      for (const refusal of refusals) expect(refusal).toContain('Comet: greeting is delegated');
      for (const [task, { results, beside }] of Object.entries(workers)) {
        expect(results[1]).toContain(`src/stray.js is outside the files of task ${task}`);
        if (beside.length) expect(results.at(-3)).toContain('MET');
        expect(results.at(-1)).toContain(`Task ${task} is returned`);
      }
      expect(p.contents()).toMatchObject(Object.assign({}, ...Object.values(work)));
      expect([p.exists('src/stray.js'), p.git('worktree', 'list').split('\n').length]).toEqual([false, 1]);
    },
    /** The Comet commands that the coordinator and the workers have run, as the hook saw them. */
    commands: () =>
      payloads('PreToolUse')
        .flatMap(({ tool_input }) => tool_input.command?.match(/^comet \w+/) ?? [])
        .sort(),
  };
}

/** Passes every packet. Gives a function that lists the task that each was about. */
function verifiersPass({ model }, count, itemsOf) {
  const taskIn = ({ text }) => text.match(/review of the one task (\S+),/)?.[1] ?? 'whole';
  const answer = (request) => claude.verdict(passing(request, itemsOf[taskIn(request)]));
  const { requests } = model.plays(Array(count).fill(answer), ({ text }) => text.includes(VERIFIER));
  return () => requests.map(taskIn).sort();
}

test("a diamond of children reaches the archive through the client's subagents, each reviewed by it", async () => {
  const session = await host(claude, HEADLESS);
  const { p, userSays } = session;
  p.shaped(WIDE_BRIEF)
    .write({ [CHILDREN]: childrenOf(DIAMOND) })
    .ok('next');
  const { alone, together, trespasses, expectGuarded, commands } = team(session, {
    base: { 'src/base.js': '// base\n' },
    left: { 'src/left.js': '// left\n' },
    right: { 'src/right.js': '// right\n' },
    greet: { 'src/greet.js': GOOD_SOURCE },
  });
  const reviewed = verifiersPass(session, 5, { base: ['A1'], left: ['T1'], right: ['T1'] });

  const { results } = await userSays('Yes, build it.', [
    shell('comet next --choose confirm'),
    ...trespasses('base', 'src/base.js'),
    alone('base'),
    NEXT,
    ...together('left', 'right'),
    NEXT,
    alone('greet'),
    NEXT,
  ]);

  expect(results.at(-1)).toContain('greeting is archived');
  expectGuarded(results.slice(1, 3));
  expect(commands()).toEqual([...Array(4).fill('comet next'), ...Array(4).fill('comet return')]);
  expect(reviewed()).toEqual(['base', 'greet', 'left', 'right', 'whole']);
  expect(archivedState(p)).toMatchObject({
    verification: { assurance: 'runtime-launched' },
    delegation: { tasks: DIAMOND.map(({ name }) => ({ id: name, status: 'integrated', review: 'passed' })) },
  });
}, 300_000);

const PLAN = `- [ ] 1.1 Take a name. files: \`src/greet.js\` test: \`node test/greet.test.js\`
- [ ] 1.2 Shout. files: \`src/shout.js\`, \`test/shout.test.js\` test: \`node test/shout.test.js\`
- [ ] 2.1 Write it down. files: \`README.md\` after: 1.1, 1.2 test: none
`;

test("a Classic plan with parallel tasks reaches the archive through the client's subagents", async () => {
  const session = await host(claude, HEADLESS, ['--workflow', 'classic']);
  const { p, userSays } = session;
  p.write({ [CANONICAL]: CANONICAL_TEXT })
    .commit()
    .ok('new', 'greeting');
  p.write({ ...DOCUMENTS, [DELTA]: `## ADDED Requirements\n\n${BY_NAME}`, [TASKS]: PLAN }).ok('next');
  p.edit(p.ok('next', '--confirmed').artifacts.designDocPath, '## Approach', '## Approach\n\nAn optional argument.');
  p.ok('state', 'set', 'greeting', 'build_mode', 'subagent-driven-development');
  p.ok('next');
  p.write({ [p.ok('next', '--confirmed').artifacts.planPath]: '# Plan\n\nAs the tasks say.\n' });
  const { alone, together, trespasses, expectGuarded, commands } = team(session, {
    1.1: { 'src/greet.js': GOOD_SOURCE },
    1.2: {
      'test/shout.test.js': "require('node:assert').ok(require('../src/shout.js').loud);\n",
      'src/shout.js': 'exports.loud = true;\n',
    },
    2.1: { 'README.md': '# Shouts\n' },
  });
  const reviewed = verifiersPass(session, 4, { 1.1: ['R1'], 1.2: ['R1'], 2.1: ['R1'], whole: ['A1', 'R1', 'D1'] });

  const { results } = await userSays('Yes, build it.', [
    NEXT,
    ...trespasses('1.2', 'src/shout.js'),
    ...together('1.1', '1.2'),
    NEXT,
    alone('2.1'),
    NEXT,
  ]);

  expect(results.at(-1)).toMatch(/is in archive[\s\S]*ASK USER:/);
  expectGuarded(results.slice(1, 3));
  expect(commands()).toEqual([...Array(3).fill('comet next'), ...Array(3).fill('comet return')]);
  expect(reviewed()).toEqual(['1.1', '1.2', '2.1', 'whole']);
  expect(p.read(TASKS)).toBe(PLAN.replaceAll('[ ]', '[x]'));

  const archiving = await userSays('Archive it.', [shell('comet next --choose confirm')], { resume: true });
  expect(archiving.results[0]).toContain('greeting is archived');
  expect(p.read(CANONICAL)).toContain(BY_NAME);
}, 300_000);
