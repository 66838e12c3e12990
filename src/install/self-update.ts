import path from 'node:path';
import type { Report } from '../changes/report.ts';
import { type Message, message, type Refusal, refuse } from '../engine/finding.ts';
import { exists, readRuntime, realPath } from '../store/files.ts';
import { unlocatedEnv } from '../store/git.ts';
import { runProgram } from '../store/run-program.ts';
import { PROGRAM, pinnedSource } from './hook-command.ts';

/** A git repository or a tarball. A version, a tag or `npm:` would mean the registry, where the name is not ours. */
const OWN_SOURCE = /^(?:git(?:\+\w+)?:|git@|(?:github|gitlab|bitbucket|https?|file):|\w[\w.-]*\/[\w.-]+(?:#|$))/;
const REGISTRY_TARBALL = `/${PROGRAM}/-/`;
const OTHER_MANAGERS = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const MOST_LINES = 10;

/** The commands that renew this copy and the folder to run them in, or what the user must run instead. */
function renewal(copy: string): { folder: string; commands: string[][] } | Message {
  const at = copy.indexOf(`${path.sep}node_modules${path.sep}`);
  if (at < 0)
    return exists(copy, '.git')
      ? {
          folder: copy,
          commands: [
            ['git', 'pull', '--ff-only'],
            ['npm', 'ci', '--include=dev'],
          ],
        }
      : message('origin-unknown', { copy });
  const folder = copy.slice(0, at);
  const source = pinnedSource(folder) ?? '';
  if (!OWN_SOURCE.test(source) || source.includes(REGISTRY_TARBALL)) return message('origin-unknown', { copy });
  if (folder.split(path.sep).includes('_npx')) return message('origin-npx', { source, folder });
  const manager = Object.entries(OTHER_MANAGERS).find(([lock]) => exists(folder, lock))?.[1];
  if (manager) return message('origin-manager', { manager, source, folder });
  return { folder, commands: [['npm', 'install', source]] };
}

/** Renews this copy of Comet from where it came, and has the new one run `update`, if it is given. */
export async function selfUpdate(update: string[] | null, dryRun: boolean): Promise<Report | Refusal> {
  const copy = realPath(path.dirname(__dirname));
  const found = renewal(copy);
  if ('id' in found) return refuse('gate', found);
  const { folder, commands } = found;
  const details = commands.map((argv) => message('init-file', { path: argv.join(' ') }));
  const data = { folder, commands };
  if (dryRun) return { summary: message('self-update-planned', { folder }), details, data };

  for (const argv of commands) {
    const { code, stdout, stderr } = await runProgram(argv, { cwd: folder, env: unlocatedEnv() });
    const output = `${stdout}${stderr}`.trim().split('\n').slice(-MOST_LINES).join('\n');
    if (code !== 0)
      return {
        summary: message('failed'),
        refused: 'gate',
        findings: [message('self-update-failed', { command: argv.join(' '), folder, output })],
      };
  }
  const version = readRuntime<{ version?: string }>(copy, 'package.json')?.version ?? '?';
  const launcher = path.join(__dirname, 'comet.cjs');
  const ran = update && (await runProgram([process.execPath, launcher, ...update], { cwd: process.cwd() }));
  return {
    summary: message('self-update-done', { folder, version }),
    refused: ran && ran.code !== 0 ? 'gate' : undefined,
    details: [
      ...details,
      ...(ran ? [message('self-update-output', { output: (ran.stdout + ran.stderr).trim() })] : []),
    ],
    data: { ...data, version },
  };
}
