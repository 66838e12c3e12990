import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DOCUMENTS, FLOW_STATE, flowProject, GREET, NOTES, plan, review, task } from '../flow/support.ts';
import { GOOD_SOURCE } from '../support/project.ts';

const EXTRA = task('T02', { writes: 'src/extra.js', verify: 'node src/extra.js', tag: 'parallel="true"' });
const WRITES = {
  'write-requirements': ['CHANGE.md', 'REQUIREMENT.md'],
  'write-design': ['DESIGN.md'],
  'write-plan': ['TASK.md'],
  'plan-fixes': ['REVIEW.md'],
  'write-review': ['REVIEW.md', 'TEST.md'],
};

const ACCIDENTS = {
  reword: (f, step) => f.document('REQUIREMENT.md', `${DOCUMENTS['REQUIREMENT.md']}- **And** ${step}\n`),
  'empty the design': (f) => f.document('DESIGN.md', ''),
  'add a task': (f) => f.document('TASK.md', plan(GREET, EXTRA)),
  'drop a task': (f) => f.document('TASK.md', plan(GREET)),
  'edit source': (f, step) => f.write({ 'src/stray.js': `// ${step}\n` }),
  'lose the state': (f) => f.exists(FLOW_STATE) && f.remove(FLOW_STATE),
  'fail once': (f) => f.verifierWill({ results: { 'AC-1': 'failed' } }, {}),
  'fail the UAT': (f, step) => f.document('UAT.md', `- UAT-${step}: failed\n`),
  escalate: (f) => f.document('REVIEW.md', review('- Slow [escalated]')),
};

/** Does what the step asks, and runs the command that it printed. */
function obey(f, { continuation: { action, commandArgs, options }, tasks = [] }, step, choice) {
  for (const name of WRITES[action] ?? []) f.document(name);
  for (const { id } of tasks) {
    f.work(id, { [id === 'T02' ? 'src/extra.js' : 'src/greet.js']: `${GOOD_SOURCE}// ${step}\n` });
    f.giveBack(id, ...NOTES);
  }
  const offered = options?.filter(({ id }) => id !== 'judge');
  return f.run(...(commandArgs ?? offered[choice % offered.length].commandArgs).slice(1));
}

const move = fc.record({
  accident: fc.option(fc.constantFrom(...Object.keys(ACCIDENTS)), { freq: 2 }),
  choice: fc.constantFrom(0, 0, 0, 1, 2),
});
const walks = fc.sample(fc.array(move, { minLength: 10, maxLength: 22 }), {
  seed: 8,
  numRuns: Number(process.env.COMET_WALKS ?? 10),
});

test.each(walks.map((moves, index) => [index, moves]))(
  'Flow walk %i ends in the archive',
  { timeout: 120_000 },
  (_index, moves) => {
    const f = flowProject();
    let result = f.ok('new', 'greeting', '--workflow', 'flow');
    const trace = [];
    for (let step = 0; result.change?.status !== 'done'; step++) {
      const { accident = null, choice = 0 } = moves[step] ?? {};
      trace.push(`${result.change?.phase} ${result.continuation?.action} ${result.codes} / ${choice} ${accident}`);
      expect(step < moves.length + 30 && result.exitCode !== 70, trace.join('\n')).toBe(true);
      result = obey(f, result, step, choice);
      if (!accident || result.change?.status === 'done') continue;
      ACCIDENTS[accident](f, step);
      result = f.next();
    }
    expect(f.read('src/greet.js')).toContain(GOOD_SOURCE);
    expect(f.state(result.artifacts.statePath).verification).toMatchObject({ verdict: 'pass', accepted: true });
  },
);
