import fs from 'node:fs';
import { expect } from 'vitest';

/** Commits everything and clones it. The clone has no runtime folder. */
export function cloneOf(p, { autocrlf = false, commit = true } = {}) {
  if (commit) p.commit();
  p.git('clone', '-q', '-c', `core.autocrlf=${autocrlf}`, '.', '../clone');
  const clone = p.at('clone');
  expect(clone.exists('.comet/runtime')).toBe(false);
  return clone;
}

/** Turns core.autocrlf on, and has git write every file anew. */
export function checkOutWithCrlf(p) {
  p.commit().git('config', 'core.autocrlf', 'true');
  for (const file of p.git('ls-files').split('\n')) p.remove(file);
  p.git('checkout', '--', '.');
  expect(p.read('README.md')).toContain('\r\n');
  return p;
}

/** Follows printed commands to the end, taking each question's first answer. `work` sees each result first. Gives the actions. */
export function follow(p, name, work = () => undefined) {
  const actions = [];
  let result = p.run('next', name);
  while (result.continuation?.disposition !== 'done') {
    expect(actions.length, JSON.stringify([actions, result.findings])).toBeLessThan(12);
    const { action, commandArgs, options } = result.continuation;
    actions.push(action);
    work(result);
    result = p.run(...(commandArgs ?? options[0].commandArgs).slice(1));
  }
  expect(result).toMatchObject({ exitCode: 0, change: { name, phase: 'archive', status: 'done' } });
  return actions;
}

/** Every file and folder, those of .git too, with each file's content. */
export const everything = (p) => [fs.readdirSync(p.root, { recursive: true }).sort(), p.contents(/^$/)];
