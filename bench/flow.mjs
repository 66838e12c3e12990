// Flow's series, and the agent's part in a Flow change.
import path from 'node:path';
import { BILL, returnIn, WORK } from './bill.mjs';
import { CHANGE, SOURCE } from './fixtures.mjs';
import { phaseSeries } from './phases.mjs';

const worktreeOf = (task) => `.worktrees/${CHANGE}.${task}`;

/** Does a task in its worktree. Gives the call that returns it. */
export function work(p, task, bill, reads = {}) {
  const worktree = worktreeOf(task);
  const prompt = p.read(`${worktree}/.comet/runtime/task.md`);
  reads['Task prompts'] = [...(reads['Task prompts'] ?? []), prompt];
  for (const [name, text] of Object.entries(WORK[task])) p.write({ [path.join(worktree, name)]: text });
  p.git('-C', worktree, 'add', '-A');
  p.git('-C', worktree, 'commit', '-qm', task);
  return { argv: ['sh', '-c', returnIn(prompt, bill.notes[task])] };
}

/** Writes the documents and does the tasks that an output names. Gives what the workers' returns printed. */
export function answer(p, output, bill, reads) {
  if (output.includes('ASK USER:')) return [];
  const steps = [bill.review, { ...bill.design, ...bill.plan }, bill.open];
  const node = steps.find((each) => output.includes(Object.keys(each)[0]));
  reads.Scaffolds.push(...Object.keys(node ?? {}).map(p.read));
  p.write(node ?? {});
  return Object.keys(WORK).flatMap((task) =>
    output.includes(worktreeOf(task)) ? p.run(work(p, task, bill, reads)).stdout : [],
  );
}

function opened(p) {
  p.comet('new', CHANGE, '--workflow', 'flow');
  p.write(BILL.en.open);
}

function executing(p) {
  opened(p);
  for (const documents of [{}, BILL.en.design, BILL.en.plan]) {
    p.write(documents);
    p.comet('next');
    p.comet('next', '--choose', 'confirm');
  }
}

/** Removes the branches and worktrees that a change leaves, and goes back to the first branch. */
export function leave(p) {
  p.remove('.worktrees');
  p.git('worktree', 'prune');
  p.git('switch', '-q', 'main');
  const made = p.git('for-each-ref', '--format=%(refname:short)', 'refs/heads/change', 'refs/heads/comet').stdout;
  p.git('branch', '-qD', ...made.trim().split('\n'));
}

export const FLOW_SERIES = phaseSeries({
  workflow: 'Flow',
  opened,
  working: executing,
  end: leave,
  allowed: { name: "a worker's allowed write", file: `${worktreeOf('T01')}/${SOURCE}` },
  step: { name: 'status', args: ['status'], prints: /is in execute/ },
});
