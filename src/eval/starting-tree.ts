import fs from 'node:fs';
import path from 'node:path';
import { type Language, say } from '../../content/index.ts';
import { PLATFORMS } from '../hosts/platforms.ts';
import { git, unlocatedEnv } from '../store/git.ts';
import { runProgram } from '../store/run-program.ts';
import { contentHash, NOT_CONTENT } from './content-hash.ts';
import { copyTree } from './copy-tree.ts';
import { EXPERIMENTS } from './layout.ts';
import { MANIFEST, type Task } from './manifest.ts';
import type { Plan } from './plan.ts';
import { type Agent, CONTROL } from './records.ts';
import type { Target } from './target.ts';

const GIT_CONFIG =
  '[user]\n\tname = Comet eval\n\temail = eval@example.invalid\n[commit]\n\tgpgSign = false\n[gc]\n\tauto = 0\n[maintenance]\n\tauto = false\n';
const CALLER_VARIABLES = [
  ...['PWD', 'OLDPWD', 'INIT_CWD', 'NODE_TEST_CONTEXT'],
  ...PLATFORMS.flatMap(({ shell }) => [shell?.marker, shell?.session]),
];

/** A task under a treatment, committed to git, for each of its runs to copy. */
export interface StartingTree {
  folder: string;
  commit: string;
  env: NodeJS.ProcessEnv;
  isWorkflow: boolean;
}

const cometCommand = (...args: string[]): string[] => [process.execPath, path.join(__dirname, 'comet.cjs'), ...args];

/** The caller's environment, without what tells where the project is or which agent is calling. */
export function runEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(unlocatedEnv()).filter(([name]) => !CALLER_VARIABLES.includes(name)));
}

/** The task's own files: none of the skill's, and nothing that tells how it is graded. */
export async function copyWorkspace({ manifest, skill }: Target, { workspace }: Task, to: string): Promise<void> {
  fs.mkdirSync(to, { recursive: true });
  if (!workspace) return;
  const records = ['.git', EXPERIMENTS].map((name) => path.join(workspace, name));
  await copyTree(workspace, to, [...manifest.hidden, ...records, ...(skill ? [skill.folder] : [])]);
}

/** Builds each starting tree in `store` when it is first asked for. */
export function startingTrees(
  target: Plan,
  agent: Agent,
  language: Language,
  store: string,
): (task: Task, treatment: string) => Promise<StartingTree> {
  const plain = runEnvironment();
  const withComet = target.skill ? plain : putCometOnPath(plain, path.join(store, 'bin'));
  const build = async (task: Task, treatment: string, folder: string): Promise<StartingTree> => {
    const isWorkflow = !target.skill && treatment !== CONTROL;
    const inTree = (...args: string[]): Promise<string> => git({ cwd: folder }, args);
    await copyWorkspace(target, task, folder);
    await inTree('init', '-q', '--template=', '-b', 'main');
    fs.appendFileSync(path.join(folder, '.git/config'), GIT_CONFIG);
    if (isWorkflow) await installWorkflow(treatment, agent, language, folder, withComet);
    else if (treatment !== CONTROL) await installSkill(target, language, path.join(folder, agent.skills, treatment));
    await inTree('add', '-A');
    await inTree('commit', '-q', '--allow-empty', '-m', 'Start');
    // Every run copies and removes the repository, and loose objects would be most of its files.
    await inTree('repack', '-adqn');
    return {
      folder,
      commit: (await inTree('rev-parse', 'HEAD')).trim(),
      env: isWorkflow ? withComet : plain,
      isWorkflow,
    };
  };
  const built = new Map<string, Promise<StartingTree>>();
  return (task, treatment) => {
    const key = `${task.name}+${treatment}`;
    const tree = built.get(key) ?? build(task, treatment, path.join(store, String(built.size)));
    built.set(key, tree);
    return tree;
  };
}

async function installSkill({ skill, manifest, experiment }: Plan, language: Language, to: string): Promise<void> {
  if (!skill) return;
  const apart = [...NOT_CONTENT, MANIFEST, MANIFEST.replace('.yaml', '')].map((name) => path.join(skill.folder, name));
  await copyTree(skill.folder, to, [...manifest.hidden, ...apart]);
  // Publishing trusts the hash, so no run may be made with other content under it.
  if (contentHash(skill.folder) !== experiment.skill?.hash)
    throw Object.assign(new Error(say(language, { id: 'eval-skill-edited' })), { code: 'ESTAGE' });
}

/** The Verifier is the agent's subagent, so that what it spends is in the agent's own figures. */
async function installWorkflow(
  workflow: string,
  agent: Agent,
  language: Language,
  cwd: string,
  env: NodeJS.ProcessEnv,
) {
  const platform = agent.platform ?? PLATFORMS.find(({ skills }) => skills === agent.skills)?.id;
  const choices = ['--workflow', workflow, '--language', language, '--verifier', 'subagent', '--scope', 'project'];
  const ran = await runProgram(
    cometCommand('init', '--yes', ...choices, ...(platform ? ['--platform', platform] : [])),
    { cwd, env },
  );
  if (ran.code !== 0)
    throw Object.assign(new Error(`comet init: ${(ran.stderr || ran.stdout).trim()}`), { code: 'ESTAGE' });
}

/** This very copy of Comet, under both of its names, whatever else is installed. */
function putCometOnPath(env: NodeJS.ProcessEnv, bin: string): NodeJS.ProcessEnv {
  const words = cometCommand();
  const forSh = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  fs.mkdirSync(bin);
  for (const name of ['comet', 'comet-harness']) {
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\nexec ${forSh} "$@"\n`, { mode: 0o755 });
    if (process.platform === 'win32') fs.writeFileSync(path.join(bin, `${name}.cmd`), `@"${words.join('" "')}" %*\r\n`);
  }
  const variable = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...env, [variable]: [bin, env[variable]].filter(Boolean).join(path.delimiter) };
}
