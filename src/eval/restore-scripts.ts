import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { parseJson } from '../documents/json.ts';
import { isRefusal } from '../engine/finding.ts';
import { readDocument } from '../store/documents.ts';
import type { Task } from './manifest.ts';

const PACKAGE = 'package.json';
const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s/;
const SCHEMA = v.looseObject({ scripts: v.optional(v.record(v.string(), v.unknown()), {}) });

function packageIn(folder: string): v.InferOutput<typeof SCHEMA> | null {
  const text = readDocument(folder, PACKAGE);
  const parsed = typeof text === 'string' ? parseJson(text) : null;
  const read = v.safeParse(SCHEMA, parsed && !isRefusal(parsed) ? parsed.data : null);
  return read.success ? read.output : null;
}

/** Held-back tests prove nothing if the agent chooses the script that runs them. A task that checks the file expects edits. */
export function restoreScripts({ workspace: start, expect }: Task, workspace: string): void {
  const checked = [...Object.keys({ ...expect.contains, ...expect.lacks }), ...expect.json.map(({ file }) => file)];
  if (!start || checked.some((file) => path.normalize(file) === PACKAGE)) return;
  if (!expect.commands.some(({ run }) => RUNS_SCRIPT.test(run))) return;
  const [before, after] = [packageIn(start), packageIn(workspace)];
  if (!before || !after) return;
  const file = path.join(workspace, PACKAGE);
  // It may be a link, which is not to be written through.
  fs.rmSync(file);
  fs.writeFileSync(
    file,
    `${JSON.stringify({ ...after, scripts: { ...after.scripts, ...before.scripts } }, null, 2)}\n`,
  );
}
