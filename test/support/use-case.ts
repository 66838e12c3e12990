import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { REPOSITORY } from './project.ts';

const PROGRAM = `
import { isolateChange } from './src/changes/isolate.ts';
import { vettedChange } from './src/changes/resume/vet-state.ts';
import { sessionFor } from './src/cli/session.ts';

const [action, ...documents] = process.argv.slice(2);
sessionFor('.', true)
  .inProject(async (context) => {
    const change = await vettedChange(context, 'greeting');
    return 'summary' in change ? change : isolateChange(context, change, action, documents);
  })
  .then((result) => console.log(JSON.stringify(result)));
`;

let bundle: string | undefined;

/** Isolates the change "greeting" in a process of its own. Gives the result, or null if it was killed. */
export function useCase(p, args, { env = {} } = {}) {
  const stdin = { contents: PROGRAM, resolveDir: REPOSITORY };
  const settings = { bundle: true, platform: 'node', mainFields: ['module', 'main'], write: false } as const;
  bundle ??= buildSync({ stdin, ...settings }).outputFiles[0].text;
  const program = path.join(p.box, 'use-case.cjs');
  p.write({ [program]: bundle });
  const ran = spawnSync(process.execPath, [program, ...args], {
    cwd: p.root,
    env: { ...p.env, ...env },
    encoding: 'utf8',
  });
  if (ran.status) throw new Error(ran.stderr);
  return ran.signal ? null : JSON.parse(ran.stdout);
}
