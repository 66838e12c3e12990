import path from 'node:path';
import { abridge, type Finding, isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import { contentHash } from '../../eval/content-hash.ts';
import { MANIFEST, type Manifest, readManifest } from '../../eval/manifest.ts';
import { realPath, relativeTo } from '../../store/files.ts';
import { skillFolder } from './creation.ts';

export const LEAST_SCENARIOS = 3;

export interface Scenarios {
  manifest: Manifest;
  folder: string;
  /** Covers the manifest and every file that it names. */
  hash: string;
}

export function readScenarios(root: string, name: string): Scenarios | Refusal {
  const file = `${skillFolder(name)}/${MANIFEST}`;
  const manifest = readManifest(root, file);
  if (isRefusal(manifest)) return manifest;
  const folder = path.posix.dirname(file);
  const absolute = realPath(path.resolve(root, folder));
  const count = new Set(manifest.tasks.map(({ prompt }) => prompt.trim())).size;
  const isOwn = manifest.skill?.name === name && manifest.skill.source === path.resolve(root, skillFolder(name));
  const faults = [
    ...(count < LEAST_SCENARIOS ? [message('creator-too-few', { count, least: LEAST_SCENARIOS })] : []),
    ...(isOwn ? [] : [message('creator-other-skill', { name })]),
    ...[...new Set(manifest.hidden)]
      .filter((each) => relativeTo(absolute, realPath(each)) === null)
      .map((each) => message('creator-scenario-outside', { file: relativeTo(root, each) ?? each, folder })),
  ];
  if (faults.length) return refuse('gate', ...faults.map((fault): Finding => ({ ...fault, path: file })));
  return { manifest, folder, hash: contentHash(absolute) };
}

/** What the user agrees to. The totals come last, since a long list is shown by its end. */
export function planOf({ manifest, folder }: Scenarios, agent: string, baseline: number) {
  const { tasks, evaluation, execution, judge } = manifest;
  const { count } = evaluation;
  const repeats = count * (1 + evaluation.baselineTreatments.slice(0, 1).length);
  const runs = tasks.length * repeats;
  const judged = tasks.filter(({ rubric }) => rubric.length).length * repeats;
  const commands = new Set([
    ...tasks.flatMap(({ expect }) => expect.commands.map(({ run }) => run)),
    ...[execution, judge].flatMap(({ command }) => command?.join(' ') ?? []),
  ]);
  const summary = message('creator-scenarios', { names: abridge(tasks.map(({ name }) => name)) });
  const details: Message[] = [
    ...[...commands].map((run) => message('creator-command', { run })),
    message('creator-commands', { count: commands.size, folder }),
    ...(agent ? [message('creator-agent', { agent })] : []),
    message('creator-cost', { baseline, runs, usual: baseline + 2 * runs }),
    ...(judged ? [message('creator-cost-judge', { judged })] : []),
  ];
  return { summary, details };
}
