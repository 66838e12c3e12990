import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { readFile } from '../../store/files.ts';
import { type Ran, runProgram } from '../../store/run-program.ts';
import { withTemporaryFolder } from '../../store/temporary-folder.ts';

const TIMEOUT_MS = 120_000;

/** The parts of OpenSpec's JSON output that we read. */
interface Output {
  archive?: { warnings?: string[] } | null;
  status?: { code: string; message: string; fix?: string }[];
  items?: { id: string; issues: { level: string; path: string; message: string }[] }[];
}

/** A throwaway OpenSpec project. Paths are relative to its "openspec" folder. */
export interface Staging {
  root: string;
  /** For a command that prints no JSON. */
  start(...args: string[]): Promise<Ran>;
  run(...args: string[]): Promise<Output>;
  read(file: string): string | null;
}

export async function withStaging<Result>(
  files: Record<string, string>,
  use: (staging: Staging) => Promise<Result>,
): Promise<Result> {
  const require = createRequire(path.join(__dirname, 'main.cjs'));
  const program = path.join(require.resolve('@fission-ai/openspec'), '../../bin/openspec.js');
  return withTemporaryFolder('comet-merge-', (cwd) => use(stage(program, cwd, files)));
}

function stage(program: string, cwd: string, files: Record<string, string>): Staging {
  const folder = path.join(cwd, 'openspec');
  const homes = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'];
  const env = {
    ...Object.fromEntries(homes.map((name) => [name, path.join(cwd, 'home')])),
    OPENSPEC_TELEMETRY: '0',
    OPENSPEC_NO_UPDATE_CHECK: '1',
  };
  const start = (...args: string[]): Promise<Ran> =>
    runProgram([process.execPath, program, ...args], { cwd, env, timeoutMs: TIMEOUT_MS });
  const run = async (...args: string[]): Promise<Output> => {
    const ran = await start(...args, '--json');
    if (ran.code === null || !ran.stdout.startsWith('{')) throw new Error(`openspec ${args[0]}: ${ran.stderr.trim()}`);
    return JSON.parse(ran.stdout) as Output;
  };
  // OpenSpec searches upward for a project, and would archive into any that it found there.
  for (const [file, text] of Object.entries({ 'config.yaml': 'schema: spec-driven\n', ...files })) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), text);
  }
  return { root: cwd, start, run, read: (file) => readFile(folder, file) };
}
