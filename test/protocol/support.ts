import fs from 'node:fs';
import { expect } from 'vitest';
import { project, REPOSITORY } from '../support/project.ts';

export const FOLDER = '.specs/job';

export const example = (name) => fs.readFileSync(`${REPOSITORY}/examples/protocols/${name}.yaml`, 'utf8');

/** A project with the protocol "own" and no checks of its own. */
export function withProtocol(protocol, { files = {}, config = {}, ...options } = {}) {
  const text = typeof protocol === 'string' ? protocol : JSON.stringify({ protocol: 1, name: 'own', ...protocol });
  return project({
    ...options,
    files: { '.comet/protocols/own.yaml': text, ...files },
    config: { checks: [], ...config },
  });
}

/** The same, with the change "job" confirmed and at its first node. */
export function started(protocol, options = {}) {
  const p = withProtocol(protocol, options);
  return p.replayed('job', () => {
    p.ok('new', 'job', '--workflow', 'own');
    expect(p.ok('next').continuation.action).toBe('confirm-shape');
    p.ok('next', '--confirmed');
  });
}

export const done = (p, ...more) => p.run('next', 'job', '--summary', 'Done.', ...more);

/** Writes as an agent does: only what the hook lets through. */
export function agentWrites(p, files) {
  for (const name of Object.keys(files)) expect(p.refusal(name), name).toBeNull();
  return p.write(files);
}

/** A check that passes while the file holds the word, and notes each of its runs outside the project. */
export const holdsWord = (file, word) =>
  `node -e "const fs = require('fs'); fs.appendFileSync('../runs', 'x'); process.exit(+!fs.readFileSync('${file}', 'utf8').includes('${word}'))"`;

export const runs = (p) => (p.exists('../runs') ? p.read('../runs').length : 0);

export const at = ({ change, continuation }) => `${change.phase} ${continuation.action}`;
