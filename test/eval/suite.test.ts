import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { isRefusal } from '../../src/engine/finding.ts';
import { readManifest } from '../../src/eval/manifest.ts';

const root = path.resolve(import.meta.dirname, '../..');
const manifest = readManifest(root, 'content/eval/coding/eval.yaml');
if (isRefusal(manifest)) throw new Error(JSON.stringify(manifest.findings));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-suite-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

function node(cwd: string, ...args: string[]): Promise<{ passed: boolean; output: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd, timeout: 60_000 }, (error, output) => resolve({ passed: !error, output }));
  });
}

describe('the coding suite', () => {
  test('lists all sixteen task folders, and so does its page', () => {
    const names = manifest.tasks.map((task) => task.name);
    const page = fs.readFileSync(path.join(root, 'docs/eval-suite.md'), 'utf8');
    expect(names).toHaveLength(16);
    expect(fs.readdirSync(path.join(root, 'content/eval/coding/tasks')).sort()).toEqual(names.toSorted());
    for (const name of names) expect(page).toContain(`| \`${name}\` |`);
  });

  test.concurrent.for(manifest.tasks)('$name fails at the start and passes when solved', async (task, { expect }) => {
    const tree = path.join(scratch, task.name);
    const layOver = (folder?: string) => fs.cpSync(folder as string, tree, { recursive: true });

    layOver(task.workspace);
    const visible = fs.readdirSync(path.join(tree, 'test')).map((file) => `test/${file}`);
    for (const file of visible) expect(await node(tree, file)).toMatchObject({ passed: true });

    layOver(task.heldBack);
    expect(await node(tree, 'test/held-back.test.js')).toMatchObject({ passed: false });

    layOver(task.solution);
    for (const file of [...visible, 'test/held-back.test.js']) {
      const { passed, output } = await node(tree, file);
      expect(passed, output).toBe(true);
    }
  });
});
