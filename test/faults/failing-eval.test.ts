import path from 'node:path';
import { expect, test } from 'vitest';
import { listResults } from '../../src/eval/layout.ts';
import { skill } from '../bundles/kit.ts';
import { eventually, heldCheck, isAlive } from '../store/held.ts';
import { killedAt, locks, rewindable } from '../store/kills.ts';
import { project } from '../support/project.ts';
import { canMount, onSmallDisk } from './small-disk.ts';

const STEP_KB = Number(process.env.COMET_STEP_KB ?? 100);
const EVAL = ['eval', 'tidy', '--treatment', 'tidy', '--count', '1'];
const WRITER = "require('node:fs').writeFileSync('NOTES.md', 'sorted '.repeat(3000));";

/** A skill whose one task the script passes, given the room. */
function evaluated(script = WRITER) {
  const p = project({ init: false, files: { 'tidy/SKILL.md': skill(), '../agent.cjs': script } });
  const manifest = {
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'tidy' },
    skill: { name: 'tidy' },
    evaluation: { tasks: [{ name: 'sort', prompt: 'Sort.', expect: { contains: { 'NOTES.md': ['sorted'] } } }] },
    execution: { agent: 'command', command: ['node', path.join(p.box, 'agent.cjs')] },
  };
  return p.write({ 'tidy/comet/eval.yaml': JSON.stringify(manifest) });
}

const outcomes = (p) => listResults(p.root).flatMap(({ runs }) => runs.map(({ outcome }) => outcome));

test.runIf(canMount)(
  "a full or read-only disk is never counted as the agent's failure",
  { timeout: 900_000 },
  async () => {
    const p = evaluated();
    const { reset } = rewindable(p);
    for (const free of ['read-only', ...Array.from({ length: 400 / STEP_KB }, (_, at) => at * STEP_KB + 8)]) {
      reset();
      const { status, stdout } = onSmallDisk(p, free, [...EVAL, '--json']);
      expect(JSON.parse(stdout).exitCode).toBe(status);
      if (status) expect(stdout, `${free}`).toMatch(/ENOSPC|disk-full|access-denied/);
      p.ok(...EVAL, { env: killedAt(p, { held: 'EBUSY' }) });
      expect(outcomes(p), `${free}: ${stdout}`).toEqual(['passed']);
      await new Promise(setImmediate);
    }
  },
);

test('Ctrl-C ends the agent and records nothing, and the same command makes the run', async () => {
  const p = evaluated();
  const held = heldCheck(p, 'agent');
  p.write({ '../agent.cjs': `require('node:child_process').execSync(${JSON.stringify(held.check.run)}); ${WRITER}` });
  const { child, done } = p.start(...EVAL);
  await held.started(1);
  child.kill('SIGINT');
  await done;
  await eventually(() => held.pids().filter(isAlive)).toEqual([]);
  expect([child.signalCode, locks(p), outcomes(p)]).toEqual(['SIGINT', [], []]);
  held.release();
  p.ok(...EVAL);
  expect(outcomes(p)).toEqual(['passed']);
});
