import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { dump } from 'js-yaml';
import { contentPath, type Language, say } from '../../content/index.ts';
import { realPath } from '../store/files.ts';
import { CONFIG } from '../store/paths.ts';
import { type Ran, runProgram } from '../store/run-program.ts';

// Only what starting a program needs, so that no agent's variables and no git settings reach the sample project.
const INHERITED = /^(?:SystemRoot|ComSpec|PATHEXT|TMPDIR|TEMP|TMP)$/i;

/** The sample project, with Comet installed and a first commit. */
export interface Stage {
  root: string;
  comet(args: string[], input?: string): Promise<Ran>;
  /** Removes all but the project. */
  close(): void;
}

export async function setStage(language: Language): Promise<Stage> {
  const root = realPath(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-demo-')));
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-home-'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const run = (argv: string[], input?: string): Promise<Ran> => runProgram(argv, { cwd: root, env, input });
  const comet = [process.execPath, path.join(__dirname, 'comet.cjs')];
  const close = (): void => fs.rmSync(home, { recursive: true, force: true });

  fs.cpSync(contentPath('demo', 'project'), root, { recursive: true });
  fs.mkdirSync(path.join(root, path.dirname(CONFIG)));
  fs.copyFileSync(contentPath('demo', 'verifier.cjs'), path.join(root, 'scripted-verifier.cjs'));
  fs.writeFileSync(path.join(root, 'scripted-verdict.txt'), say(language, { id: 'demo-verdict' }));
  fs.writeFileSync(path.join(root, CONFIG), dump(configIn(language)));
  for (const argv of [
    ['git', 'init', '-q'],
    [...comet, 'init', '--yes'],
    ['git', 'add', '-A'],
    ['git', '-c', 'user.name=Comet demo', '-c', 'user.email=demo@example.invalid', 'commit', '-qm', 'Sample project'],
  ]) {
    const { code, missing, stderr } = await run(argv);
    if (code === 0) continue;
    close();
    throw Object.assign(new Error(`${argv.join(' ')}: ${stderr.trim()}`), { code: missing ? 'ENOGIT' : 'ESTAGE' });
  }
  return { root, comet: (args, input) => run([...comet, ...args], input), close };
}

function configIn(language: Language): object {
  return {
    schema: 'comet.project.v1',
    native: { artifact_root: 'docs', language },
    checks: [{ id: 'test', run: 'node test.cjs' }],
    verifier: { runner: 'command', command: ['node', 'scripted-verifier.cjs'] },
  };
}
