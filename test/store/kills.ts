import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect } from 'vitest';

/** The environment in which a command is killed; see kill-at.cjs. */
export const killedAt = (p, when) => ({
  NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, 'kill-at.cjs'))}`,
  KILL_AT: JSON.stringify({ root: p.root, ...when }),
});

export const locks = (p) => (p.exists('.comet/runtime/locks') ? fs.readdirSync(p.file('.comet/runtime/locks')) : []);

/** As if the dead holders had been silent for a minute. */
export function ageLocks(p) {
  const past = new Date(Date.now() - 60_000);
  for (const lock of locks(p)) fs.utimesSync(p.file(`.comet/runtime/locks/${lock}`), past, past);
}

/** Every file that the user sees, without the times and durations that differ from run to run. */
function visible(p) {
  const files = Object.entries(p.contents(/^(?:\.git|\.comet\/runtime)\//)).map(([name, text]) => {
    if (/(?:verification|-verify)\.md$/.test(name)) return [name, text.replace(/[\d.]+ ?m?s\b|\d+/g, '0')];
    if (/state-events\.jsonl$|bundles\.json$/.test(name))
      return [name, text.replace(/"(?:timestamp|at)": ?"[^"]+"/g, '')];
    if (!/(?:comet-state\.yaml|run-state\.json)$/.test(name)) return [name, text];
    const { phase, status, state_version, paused, archived, cancelled, checks, acceptance, approvals } = name.endsWith(
      '.json',
    )
      ? JSON.parse(text).comet.state
      : load(text);
    const results = [checks?.map((check) => check.status), acceptance?.map((item) => item.result), approvals?.length];
    return [name, { phase, status, state_version, paused, archived, cancelled, results }];
  });
  return Object.fromEntries(files);
}

/** Every folder but git's, Comet's own and those in them. */
export const foldersOf = (p) =>
  fs
    .readdirSync(p.root, { recursive: true })
    .filter((name) => !/\.(?:git|comet)(?:\/|$)/.test(name) && fs.lstatSync(p.file(name)).isDirectory())
    .sort();

const events = (p) =>
  p.exists('.comet/runtime/events.jsonl') ? p.read('.comet/runtime/events.jsonl').match(/"event":"[^"]+"/g) : null;

/** Keeps a copy of the project, which `reset` puts back, and makes the folder that a whole run records its writes in. */
export function rewindable(p) {
  const [start, record] = ['start', 'record'].map((name) => path.join(p.box, name));
  fs.cpSync(p.root, start, { recursive: true });
  fs.mkdirSync(record);
  const reset = () => {
    p.remove('.');
    fs.cpSync(start, p.root, { recursive: true });
  };
  return { record, reset };
}

/**
 * Runs a command whole, and lists its writes. After `reset` and a run that was cut short, `recovers` holds the next
 * command to a state that the whole run passes through, and the repeated command to the whole run's end.
 */
export function wholeRun(p, args, input = '') {
  const { record, reset } = rewindable(p);

  reset();
  const states = [visible(p)];
  expect(p.text(...args, { input, env: killedAt(p, { record }) }).status).toBe(0);
  const end = { files: visible(p), events: events(p) };
  expect(end.files).not.toEqual(states[0]);
  for (const name of fs.readdirSync(record)) if (name !== 'points') states.push(visible(p.at(`record/${name}`)));
  const writes = fs.readFileSync(path.join(record, 'points'), 'utf8').trim().split('\n');
  const hasEnded = (where) => expect({ files: visible(p), events: events(p) }, where).toEqual(end);
  return {
    reset,
    hasEnded,
    points: writes.map((write, index) => ({ write, count: index + 1 })),
    recovers(where) {
      const status = p.text('status').status;
      // Without the config, only init and uninstall know that the folder is a project.
      if (!['init', 'uninstall'].includes(args[0]) || p.exists('.comet/config.yaml')) {
        expect(status, where).toBe(0);
        // Removals and a bundle's pictures are no part of a transaction.
        if (!['uninstall', 'bundle'].includes(args[0])) expect(states, where).toContainEqual(visible(p));
      }
      expect(p.text(...args, { input }).status, where).not.toBe(70);
      hasEnded(where);
    },
  };
}

/** Kills a command before each of its writes in turn, and sees it recover. `only` narrows the list of writes. */
export async function sweep(p, args, { input = '', only = (points) => points } = {}) {
  const { reset, recovers, ...whole } = wholeRun(p, args, input);
  const points = only(whole.points);
  expect(points.length).toBeGreaterThan(10);

  for (const { write, count } of points) {
    const where = `killed before ${count}: ${write}`;
    reset();
    expect(p.text(...args, { input, env: killedAt(p, { count }) }).signal, where).toBe('SIGKILL');
    ageLocks(p);
    recovers(where);
    await new Promise(setImmediate);
  }
  return points.length;
}
