import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { classicProject, FOLDER, TASKS } from '../support/classic.ts';

const ROUNDS = Number(process.env.COMET_ROUNDS ?? 50);
const IDS = Array.from({ length: 32 }, (_, n) => `1.${n + 1}`);
const PLAN = IDS.map((id) => `- [ ] ${id} Write a part. files: \`src/${id}.js\` test: none\n`).join('');

function allOut() {
  const p = classicProject({ config: { checks: [], delegation: { max_parallel: IDS.length } } });
  const settings = ['build_mode', 'subagent-driven-development', 'review_mode', 'off', 'tdd_mode', 'direct'];
  p.designing({ [TASKS]: PLAN }).ok('state', 'set', 'greeting', ...settings);
  p.ok('next');
  p.write({ [p.ok('next', '--confirmed').artifacts.planPath]: '# Plan\n\nAs the tasks say.\n' });
  expect(p.ok('next').tasks.map(({ id }) => id)).toEqual(IDS);
  return p;
}

async function commitWork(p, id, text) {
  const { root } = p.at(p.file(`.worktrees/greeting.${id}`)).write({ [`src/${id}.js`]: text });
  const script = 'git add -A && git -c maintenance.auto=false commit -q -m Work && git rev-parse HEAD';
  return (await promisify(execFile)('sh', ['-c', script], { cwd: root, env: p.env })).stdout.trim();
}

const recordsOf = (p) => JSON.parse(p.read(`${FOLDER}/.comet/run-state.json`)).comet.state.delegation.tasks;

/** Runs `next` again and again, from some moment among the returns until the last of them. */
async function coordinate(p, returns, after) {
  let isOver = false;
  const over = Promise.allSettled(returns).then(() => {
    isOver = true;
  });
  await Promise.race([after, over]);
  const results = [];
  while (!isOver) results.push(await p.start('next', 'greeting').done);
  return results;
}

test(`${IDS.length} workers return at once, ${ROUNDS} times, and nothing is lost`, async ({ annotate }) => {
  const p = allOut();
  fs.cpSync(p.root, p.file('../start'), { recursive: true });
  let raced = 0;

  for (let round = 1; round <= ROUNDS; round++) {
    const where = `round ${round}`;
    const textOf = (id) => `// ${id}, ${where}\n`;
    const commits = await Promise.all(IDS.map((id) => commitWork(p, id, textOf(id))));
    const asRecorded = (status) => IDS.map((id, n) => ({ id, commit: commits[n], failures: 0, ...status }));

    const returns = IDS.map((id) => p.start('return', 'greeting', id).done);
    // The coordinator stays away, starts with the workers, or starts when the first of them is through.
    const joins = [Promise.allSettled(returns), pause(0), Promise.race(returns)][round % 3];
    const nexts = round % 3 ? await coordinate(p, returns, joins) : [];
    raced += nexts.length;

    const acknowledged = await Promise.all(returns);
    expect(acknowledged, where).toMatchObject(asRecorded().map((task) => ({ exitCode: 0, task })));
    expect(recordsOf(p), where).toMatchObject(asRecorded(nexts.length ? {} : { status: 'returned' }));

    const last = await p.start('next', 'greeting').done;
    for (const { exitCode, findings } of [...nexts, last]) expect(exitCode, JSON.stringify(findings)).toBe(0);
    expect(last.continuation.action, where).toBe('confirm-archive');
    expect(recordsOf(p), where).toMatchObject(asRecorded({ status: 'integrated' }));
    const merged = p.git('rev-list', 'comet/supervisor/greeting/integration').split('\n');
    expect(merged, where).toEqual(expect.arrayContaining(commits));
    expect(
      IDS.map((id) => p.read(`src/${id}.js`)),
      where,
    ).toEqual(IDS.map(textOf));
    expect([p.read(TASKS), p.git('worktree', 'list').split('\n').length], where).toEqual([
      PLAN.replaceAll('[ ]', '[x]'),
      1,
    ]);

    p.remove('.');
    fs.cpSync(p.file('../start'), p.root, { recursive: true });
  }
  expect(raced).toBeGreaterThan(0);
  await annotate(`${ROUNDS * IDS.length} returns, with ${raced} runs of next among them`);
}, 1_800_000);
