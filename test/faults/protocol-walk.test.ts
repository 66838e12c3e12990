import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FOLDER, holdsWord, started } from '../protocol/support.ts';

const WALKS = Number(process.env.COMET_WALKS ?? 6);

const options = [
  { id: 'on', label: 'On' },
  { id: 'over', label: 'Over', next: 'notes' },
  { id: 'stop', label: 'Stop', next: 'end' },
];
const protocol = {
  max_failures: 2,
  nodes: [
    { id: 'notes', artifacts: [{ path: 'NOTES.md', sections: ['Plan'] }], questions: ['Fine?'] },
    { id: 'draft', writes: ['posts'] },
    {
      id: 'lint',
      checks: [{ id: 'word', run: holdsWord('posts/a.md', 'good') }],
      questions: [{ ask: 'Now?', options }],
    },
    { id: 'polish', writes: ['posts', '.specs/<change-id>'], on_failure: 'draft' },
  ],
  acceptance: ['It reads well.'],
};
const NOTES = `${FOLDER}/NOTES.md`;

const MOVES = {
  good: (p, n) => p.write({ 'posts/a.md': `good ${n}`, [NOTES]: `# Plan\n\nNumber ${n}.\n` }),
  poor: (p) => p.write({ 'posts/a.md': 'poor' }),
  empty: (p) => p.write({ [NOTES]: '# Plan\n' }),
  stray: (p, n) => p.write({ 'README.md': `Edit ${n}\n` }),
  commit: (p) => p.commit(),
  forget(p) {
    p.remove('.comet/runtime');
    return p.run('next', 'job');
  },
  unpin: (p) => p.write({ [`${FOLDER}/protocol.json`]: '{}' }).run('next', 'job'),
  harsh: (p) => p.verifierWill({ results: { A1: 'failed' } }, {}),
  fail: (p) => p.run('next', 'job', '--choose', 'fail', '--note', 'No.'),
  back: (p) => p.run('next', 'job', '--choose', 'back-to-notes', '--note', 'No.'),
  follow(p, n) {
    const { options: offered, commandArgs } = p.run('next', 'job').continuation;
    const args = offered?.[n % 2 ? 0 : n % offered.length].commandArgs ?? commandArgs;
    return args && p.run(...args.slice(1));
  },
};
const move = fc.constantFrom(...Object.keys(MOVES), ...Array(12).fill('follow'), 'good');

test.each(Array.from({ length: WALKS }, (_, seed) => seed))(
  'walk %i: after any moves, good work and the first answers reach an archive that holds',
  (seed) => {
    const p = started(protocol).write({ 'posts/a.md': 'good', [NOTES]: '# Plan\n\nFirst.\n' });
    const trace = [];
    for (const [n, name] of fc.sample(move, { seed, numRuns: 24 }).entries()) {
      if (!p.exists(`${FOLDER}/comet-state.yaml`)) break;
      trace.push(name);
      expect(MOVES[name](p, n)?.exitCode, trace.join(' ')).not.toBe(70);
    }

    let result = p.run('next', 'job');
    if (result.change.status !== 'done') MOVES.good(p, 'last');
    for (let steps = 0; result.change.status !== 'done'; steps++) {
      const { action, commandArgs, options: offered } = result.continuation;
      trace.push(`${result.change.phase}:${action}`);
      expect(steps, trace.join(' ')).toBeLessThan(25);
      result = p.run(...(commandArgs ?? offered[0].commandArgs).slice(1));
    }
    expect(p.read('posts/a.md')).toContain('good');
    expect(p.read(`${result.artifacts.changeDir}/NOTES.md`)).toMatch(/# Plan\n\n\w/);
  },
);
