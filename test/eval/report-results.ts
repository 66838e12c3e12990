// Made-up results for the reports' tests. No model produced them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const SECRET = `ghp_${'a1B2'.repeat(9)}`;
export const MARKUP =
  '</pre></details><script>document.title="ran"</script><img src=x onerror=alert(1)>\n````\n# Heading\n[link](x) | **bold** &amp;';

const OUTCOMES = { P: 'passed', F: 'failed', E: 'error' };
const ATTRIBUTIONS = {
  P: null,
  F: { cause: 'checks', detail: 'npm test' },
  E: { cause: 'agent', detail: 'The model could not be reached.' },
};

/** `grid[treatment][task]` spells the runs: P passed, F failed, E an error. `alter` gives fields to replace in a run. */
export function results(grid, alter = (_run) => ({}), settings = {}) {
  const runs = Object.entries(grid).flatMap(([treatment, tasks]) =>
    Object.entries(tasks).flatMap(([task, letters]) =>
      [...letters].map((letter, index) => ({
        ...{ task, treatment, repeat: index + 1, outcome: OUTCOMES[letter], attribution: ATTRIBUTIONS[letter] },
        checks: letter === 'E' ? [] : [{ kind: 'command', name: 'npm test', passed: letter === 'P' }],
        tokens: { input: 1000, output: 200, cacheRead: 30, cacheWrite: 4 },
        ...{ costUsd: null, turns: 3, durationMs: 1500 },
        transcript: [
          { role: 'user', text: `Do ${task}.` },
          { role: 'tool', tool: 'Bash', text: 'npm test' },
          { role: 'result', text: '2 tests ran' },
          { role: 'agent', text: 'Done.' },
        ],
      })),
    ),
  );
  const experiment = {
    schema: 'comet-harness.eval.v1',
    ...{ id: 'badge-1a2b3c', name: 'badge', startedAt: '2026-01-01T00:00:00.000Z', cometVersion: '0.1.0' },
    skill: { name: 'badge', hash: '0123456789abcdef'.repeat(4) },
    agent: { agent: 'command', model: null, baseUrl: null, command: ['node', 'agent.js'] },
    judge: null,
    tasks: [...new Set(runs.map(({ task }) => task))].map((name) => ({ name, prompt: `Do ${name}.` })),
    treatments: Object.keys(grid),
    count: Math.max(...runs.map(({ repeat }) => repeat)),
    partial: false,
    threshold: null,
    ...settings,
  };
  return { experiment, runs: runs.map((run) => ({ ...run, ...alter(run) })) };
}

/** Results with this text wherever an agent, a check or a manifest could put it. */
export const saying = (text) =>
  results(
    { CONTROL: { [text]: 'FE' }, [text]: { [text]: 'PP' } },
    ({ attribution }) => ({
      attribution: attribution && { ...attribution, detail: text },
      checks: [{ kind: 'rubric', name: text, passed: true, detail: text }],
      transcript: [{ role: 'tool', tool: text, text }],
      judge: { tokens: null, costUsd: null, error: text },
    }),
    { name: text, judge: { agent: 'command', model: text, baseUrl: null, command: null } },
  );

export function folder() {
  const made = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-report-')));
  onTestFinished(() => fs.rmSync(made, { recursive: true }));
  return made;
}
