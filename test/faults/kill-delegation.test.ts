import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHILDREN, child, childrenOf, supervising, WIDE_BRIEF, withWorkers } from '../delegation/team.ts';
import { ageLocks, killedAt, rewindable } from '../store/kills.ts';
import { project } from '../support/project.ts';

const PLAN = [child('a', { check: 'node src/a.js' }), child('b'), child('greet', { depends_on: ['a', 'b'] })];
const OPTIONS = { config: { checks: [], native: { archive_confirmation: 'required' } } };

/** A kill beside a git call that only reads leaves what a neighbouring kill leaves. COMET_EVERY_KILL=1 tries those too. */
const IS_EVERY = Boolean(process.env.COMET_EVERY_KILL);
const GIT_WRITES = ['branch', 'worktree', 'reset', 'clean', 'merge', 'commit', 'update-ref', 'read-tree'];
/** The steps between these only fill a file that is then renamed into place. */
const OWN_WRITES = /^(?:renameSync|writeFileSync|rmSync .*journal)/;

/** A git that lists its calls, and kills its parent before or after the one that KILL_GIT names. */
function withKillingGit(p) {
  const real = fs.realpathSync(p.file('../bin/git'));
  const calls = p.file('../calls');
  const script = `#!/bin/sh
command_of() { while [ "$1" = -c ]; do shift 2; done; call=$1; }
command_of "$@"
echo "$call" >> '${calls}'
count=0
while read -r line; do [ "$line" = "$call" ] && count=$((count + 1)); done < '${calls}'
[ "$KILL_GIT" = "before $count $call" ] && kill -9 $PPID && exit
'${real}' "$@"
code=$?
[ "$KILL_GIT" = "after $count $call" ] && kill -9 $PPID
exit $code
`;
  fs.mkdirSync(p.file('../killing'));
  fs.writeFileSync(p.file('../killing/git'), script, { mode: 0o755 });
  return {
    env(KILL_GIT = '') {
      fs.writeFileSync(calls, '');
      return { PATH: `${p.file('../killing')}:${p.env.PATH}`, KILL_GIT };
    },
    calls: () => fs.readFileSync(calls, 'utf8').split('\n').slice(0, -1),
  };
}

/** The files here and in every worktree, the workers' briefs, the branches and the tasks, without what holds a time. */
function outcome(p) {
  const timeless = (text) => text.replace(/\b[0-9a-f]{40}\b/g, '<commit>');
  const skipped = /^\.git\/|\.comet\/runtime\/(?!task\.md$|worker\.json$)|comet-state\.yaml$|verification\.md$/;
  const { phase, status, delegation, verification_result } = p.state();
  const branches = p.git('branch', '--format=%(refname:short)').split('\n');
  return {
    files: JSON.parse(timeless(JSON.stringify(p.contents(skipped)))),
    state: JSON.parse(timeless(JSON.stringify({ phase, status, delegation, verification_result }))),
    branches: branches.map((name) => [name, p.git('rev-parse', `${name}:src`)]),
    worktrees: timeless(p.git('worktree', 'list', '--porcelain')),
    status: p.git('status', '--porcelain'),
  };
}

function toConfirm() {
  const p = withWorkers(project(OPTIONS));
  p.shaped(WIDE_BRIEF)
    .write({ [CHILDREN]: childrenOf(PLAN) })
    .ok('next');
  return p;
}

function toReturn() {
  const p = supervising(PLAN, OPTIONS);
  p.work('a');
  return p;
}

const toIntegrate = () => supervising(PLAN, OPTIONS).deliver('a').deliver('b');

function toLand() {
  const p = toIntegrate();
  expect(p.out()).toEqual(['greet']);
  return p.deliver('greet');
}

const NEXT = ['next', 'greeting'];
const CONFIRM = [...NEXT, '--choose', 'confirm'];
const RETURN = ['return', 'greeting', 'a'];

test.for([
  ['dispatch', toConfirm, CONFIRM, NEXT, ['out', 'out']],
  ['a return', toReturn, RETURN, RETURN, ['returned', 'out']],
  ['integration', toIntegrate, NEXT, NEXT, ['integrated', 'integrated', 'out']],
  ['the landing', toLand, NEXT, NEXT, ['integrated', 'integrated', 'integrated']],
])('a kill during %s ends as if there had been none', { timeout: 1_800_000 }, async (row, { annotate }) => {
  const [, arrange, command, again, statuses] = row;
  const p = arrange();
  const git = withKillingGit(p);
  const { record, reset } = rewindable(p);

  reset();
  p.ok(...command, { env: { ...git.env(), ...killedAt(p, { record }) } });
  const end = outcome(p);
  expect(end.state.delegation.tasks.map(({ status }) => status)).toEqual(statuses);
  const atWrites = p
    .read('../record/points')
    .trim()
    .split('\n')
    .flatMap((write, n) => (OWN_WRITES.test(write) ? { where: `before ${n + 1} ${write}`, count: n + 1 } : []));
  const atGit = git.calls().flatMap((call, n, calls) => {
    if (!IS_EVERY && command !== RETURN && !GIT_WRITES.includes(call)) return [];
    const count = calls.slice(0, n + 1).filter((each) => each === call).length;
    return ['before', 'after'].map((side) => ({ where: `${side} ${count} ${call}` }));
  });
  expect(Math.min(atWrites.length, atGit.length)).toBeGreaterThan(3);

  for (const { where, count } of [...atWrites, ...atGit]) {
    reset();
    const env = count ? killedAt(p, { count }) : git.env(where);
    expect(p.text(...command, { env }).signal, where).toBe('SIGKILL');
    ageLocks(p);
    let resumed = p.run(...again);
    // An answer that was not yet recorded is asked for again.
    if (resumed.continuation?.action === 'confirm-shape') resumed = p.run(...command);
    expect([resumed.exitCode, resumed.error, resumed.codes], where).toEqual([0, undefined, []]);
    expect(outcome(p), where).toEqual(end);
    await new Promise(setImmediate);
  }
  await annotate(`${atWrites.length} kills at Comet's writes, ${atGit.length} around git`);
});
