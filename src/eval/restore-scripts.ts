import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { conformJson } from '../documents/conform.ts';
import { isRefusal } from '../engine/finding.ts';
import { readText } from '../store/documents.ts';
import { readFile } from '../store/files.ts';
import type { Task } from './manifest.ts';

const PACKAGE = 'package.json';
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s/;
/** Each of these can name the shell, or a program, that scripts are run through. */
const RUNNER_SETTINGS = ['.npmrc', '.yarnrc', '.yarnrc.yml', '.pnpmfile.cjs', 'bunfig.toml'];
const AT_INSTALL = /^(?:(?:pre|post)?(?:install|prepare)|prepublish|dependencies)$/;
const SCHEMA = v.looseObject({ scripts: v.optional(v.record(v.string(), v.unknown()), {}) });

function packageIn(folder: string): v.InferOutput<typeof SCHEMA> | null {
  const read = conformJson(SCHEMA, readText(folder, PACKAGE) ?? '');
  return isRefusal(read) ? null : read.value;
}

/** Held-back tests prove nothing if the agent chooses how they are run. A task that checks a file expects edits to it. */
export function restoreScripts({ workspace: start, expect }: Task, workspace: string): void {
  if (!start || !expect.commands.some(({ run }) => RUNS_SCRIPT.test(run))) return;
  const checked = [...Object.keys({ ...expect.contains, ...expect.lacks }), ...expect.json.map(({ file }) => file)];
  const putBack = (name: string, text: string | null): void => {
    if (checked.some((file) => path.normalize(file) === name)) return;
    const file = path.join(workspace, name);
    // It may be a link, which is not to be written through.
    fs.rmSync(file, { recursive: true, force: true });
    if (text !== null) fs.writeFileSync(file, text);
  };
  for (const name of RUNNER_SETTINGS) putBack(name, readFile(start, name));

  const [before, after] = [packageIn(start), packageIn(workspace)];
  if (!before || !after) return;
  const runsUnasked = (name: string): boolean =>
    AT_INSTALL.test(name) || Object.hasOwn(before.scripts, name.replace(/^(?:pre|post)/, ''));
  const added = Object.entries(after.scripts).filter(([name]) => !runsUnasked(name));
  const scripts = { ...Object.fromEntries(added), ...before.scripts };
  putBack(PACKAGE, `${JSON.stringify({ ...after, scripts }, null, 2)}\n`);
}
