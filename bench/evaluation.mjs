// What `comet eval` itself costs for a run: the agent is `true`, and the runs are made one after another.
import { median } from './measure.mjs';

const FILES = 20;
const RUNS = 40;
const TASK = { name: 'task', prompt: 'Do nothing.', workspace: 'start', expect: { files: ['src/0.js'] } };
const HELD_BACK = { ...TASK, heldBack: 'held-back', expect: { commands: [{ run: 'test -f test/held.js' }] } };

const manifestOf = (task) =>
  JSON.stringify({
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'sample' },
    evaluation: { tasks: [task] },
    execution: { agent: 'command', command: ['true'] },
  });

const ROWS = [
  { name: 'A skill and its control, with a file check', task: TASK, args: ['sample'] },
  { name: 'The same with held-back tests and an HTML report', task: HELD_BACK, args: ['sample', '--html'] },
  { name: 'Native and its control', task: TASK, args: ['native', '--manifest', 'sample/comet/eval.yaml'] },
];

/** The whole command's time over its runs, so start-up, set-up and reports are all in it. */
export function evaluation(p, rounds) {
  const source = (index) => [`sample/comet/start/src/${index}.js`, `exports.value = ${index};\n`.repeat(50)];
  p.write({
    'sample/SKILL.md': '---\nname: sample\ndescription: Does nothing.\n---\n',
    'sample/comet/held-back/test/held.js': '',
    ...Object.fromEntries(Array.from({ length: FILES }, (_, index) => source(index))),
  });
  return ROWS.map(({ name, task, args }) => {
    p.write({ 'sample/comet/eval.yaml': manifestOf(task) });
    const argv = ['comet', 'eval', ...args, '--count', String(RUNS / 2), '--parallel', '1', '--fresh', '--json'];
    // Round 0 warms the caches and is left out.
    const samples = Array.from({ length: rounds + 1 }, () => {
      const { ms, stdout } = p.run({ argv });
      const passed = JSON.parse(stdout).report.treatments.reduce((sum, each) => sum + each.passed, 0);
      if (passed !== RUNS) throw new Error(`${name} printed: ${stdout}`);
      return ms / RUNS;
    }).slice(1);
    return { name, median: median(samples), worst: Math.max(...samples) };
  });
}
