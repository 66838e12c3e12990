import fs from 'node:fs';
import path from 'node:path';
import { contentPath } from '../../content/index.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { exists, ifPresent, relativeTo } from '../store/files.ts';
import { MANIFEST, type Manifest, readManifest } from './manifest.ts';
import { CONTROL } from './records.ts';
import type { EvalRequest } from './request.ts';

export const WORKFLOWS = ['native', 'classic', 'flow'];
const COMPARED = ['native', 'classic'];
const SKILL_FILE = 'SKILL.md';

/** What is put to the test. Without a skill, the treatments beside the control are workflows. */
export interface Target {
  name: string;
  manifest: Manifest;
  skill: { name: string; folder: string } | null;
  treatments: string[];
}

export function findTarget({ root, folder, target = '.', manifest: own, treatments }: EvalRequest): Target | Refusal {
  const shown = (file: string): string => relativeTo(root, file) ?? file;
  const chosen = own && path.resolve(folder, own);
  const workflows = target === 'workflows' ? COMPARED : WORKFLOWS.filter((id) => id === target);
  const place = path.resolve(folder, target);
  const stat = ifPresent(() => fs.statSync(place));
  const isFolder = stat?.isDirectory() === true;
  const skillFolder = isFolder ? place : path.basename(place) === SKILL_FILE ? path.dirname(place) : null;
  const isSkill = !workflows.length && skillFolder !== null && exists(skillFolder, SKILL_FILE);
  if (!workflows.length && !isSkill && (!stat || (isFolder && !chosen)))
    return refuse('usage', message('eval-target-unknown', { target }));

  const usual = isSkill ? path.join(skillFolder, MANIFEST) : place;
  const file = chosen || (workflows.length ? contentPath('eval', 'coding', 'eval.yaml') : usual);
  const noTasks = refuse('gate', {
    id: 'eval-no-tasks',
    params: { name: path.basename(skillFolder ?? 'my-skill') },
    path: shown(file),
  });
  if (isSkill && !chosen && !fs.existsSync(file)) return noTasks;
  const manifest = readManifest(root, file);
  if (isRefusal(manifest)) return manifest;
  if (!manifest.tasks.length) return noTasks;

  if (workflows.length) return { name: target, manifest, skill: null, treatments: [CONTROL, ...workflows] };
  const source = isSkill ? skillFolder : manifest.skill?.source;
  if (!source) return { name: manifest.metadata.name, manifest, skill: null, treatments: [CONTROL, ...COMPARED] };
  // The control alone can be run before the skill is written.
  if (!exists(source, SKILL_FILE) && treatments?.join() !== CONTROL)
    return refuse('gate', { id: 'eval-skill-missing', params: { folder: shown(source) || '.' }, path: shown(file) });
  const name = manifest.skill?.name ?? path.basename(source);
  const control = manifest.evaluation.baselineTreatments.slice(0, 1);
  return { name, manifest, skill: { name, folder: source }, treatments: [...control, name] };
}
