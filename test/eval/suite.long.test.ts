import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { isRefusal } from '../../src/engine/finding.ts';
import { grade } from '../../src/eval/grade.ts';
import { readManifest } from '../../src/eval/manifest.ts';

const root = path.resolve(import.meta.dirname, '../..');
const manifest = readManifest(root, 'content/eval/coding/eval.yaml');
if (isRefusal(manifest)) throw new Error(JSON.stringify(manifest.findings));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-suite-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

describe('the coding suite', () => {
  test('lists all sixteen task folders, and so does its page', () => {
    const names = manifest.tasks.map((task) => task.name);
    const page = fs.readFileSync(path.join(root, 'docs/eval-suite.md'), 'utf8');
    expect(names).toHaveLength(16);
    expect(fs.readdirSync(path.join(root, 'content/eval/coding/tasks')).sort()).toEqual(names.toSorted());
    for (const name of names) expect(page).toContain(`| \`${name}\` |`);
  });

  test.concurrent.for(manifest.tasks)('$name fails at the start and passes when solved', async (task, { expect }) => {
    const workspace = path.join(scratch, task.name);
    const layOver = (folder?: string) => fs.cpSync(folder as string, workspace, { recursive: true });
    const run = (file: string) => promisify(execFile)(process.execPath, [`test/${file}`], { cwd: workspace });

    layOver(task.workspace);
    for (const visible of fs.readdirSync(path.join(workspace, 'test'))) await run(visible);

    layOver(task.heldBack);
    await expect(run('held-back.test.js')).rejects.toMatchObject({ code: 1 });

    layOver(task.solution);
    const checks = await grade(task, { workspace, env: process.env, language: 'en', clean: String });
    expect(checks).toMatchObject([{ passed: true }, { passed: true }]);
  });
});
