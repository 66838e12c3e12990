import fs from 'node:fs';
import path from 'node:path';
import { contentPath, type Language, readContent, say } from '../../content/index.ts';
import { withMarkedBlock } from '../documents/marked-block.ts';
import type { Refusal } from '../engine/finding.ts';
import { VERIFIER_AGENT } from '../guard/events.ts';
import { type Platform, type Scope, withFrontMatter } from '../hosts/platform.ts';
import { findPlatform, ignoreFileBeside } from '../hosts/platforms.ts';
import { FLOW_FILES } from '../hosts/skills.ts';
import { RUNTIME, SELECTION } from '../store/paths.ts';
import { type HookCommand, PROGRAM } from './hook-command.ts';
import { withLines } from './ignore-lines.ts';
import { launcherFiles } from './launcher-files.ts';
import type { Edit } from './owned.ts';
import { registerHook } from './register-hook.ts';
import { skillFiles } from './skill-files.ts';

/** A file that is wholly Comet's. */
export interface FilePart {
  path: string;
  text: string;
  /** It states a fact, so an edit to it is not worth keeping. */
  isFact?: boolean;
}

/** An entry in a file of the user's. */
export interface EntryPart {
  path: string;
  isLocal?: boolean;
  /** This machine cannot write it, but a teammate's copy of it stays. */
  isWithheld?: boolean;
  add(current: string | null, edit: Edit): string | Refusal;
}

export type Part = FilePart | EntryPart;

export interface Installation {
  scope: Scope;
  language: Language;
  workflows: string[];
  hook: HookCommand;
}

const linesIn = (file: string, lines: string[]): EntryPart => ({
  path: file,
  add: (current, edit) => withLines(current, lines, edit),
});

export const RUNTIME_LINES = [`${path.basename(RUNTIME)}/`, path.basename(SELECTION)];
export const RUNTIME_IGNORED = linesIn('.comet/.gitignore', RUNTIME_LINES);
export const CONFIG_SCHEMA = '.comet/config.schema.json';

/** The config's first line names it, so that editors complete and check the settings. */
export function configSchemaFile(): FilePart {
  const published = fs.readFileSync(contentPath('..', 'schemas', 'config.schema.json'), 'utf8');
  return { path: CONFIG_SCHEMA, text: `${JSON.stringify(JSON.parse(published))}\n`, isFact: true };
}

/** Gives all that a platform needs. The skills are worked out once, whatever the number of folders. */
export function partsFor(installation: Installation): (platform: Platform) => Part[] {
  const { language, workflows, hook } = installation;
  const pinned = hook.isPinned ? `${say(language, { id: 'run-pinned' })}\n` : '';
  const body = readContent(language, 'rule.md') + pinned;
  const agent = {
    name: VERIFIER_AGENT,
    description: say(language, { id: 'describe-verifier' }),
    body: readContent(language, 'verifier-agent.md'),
  };
  const inFolder: FilePart[] = [
    ...skillFiles('', language, workflows).map((file) => ({ ...file, text: file.text + pinned })),
    ...launcherFiles('', language, workflows),
    ...(workflows.includes('flow') ? [{ path: `/${FLOW_FILES.stamp}`, text: `${COMET_VERSION}\n`, isFact: true }] : []),
  ];
  const ruleOf = (rule: NonNullable<Platform['rule']>): Part =>
    'file' in rule
      ? { path: rule.file, text: withFrontMatter(rule.frontMatter ?? {}, body) }
      : { path: rule.blockIn, add: (current) => withMarkedBlock(current, body) };
  return (platform) => {
    const { skills, rule, verifierAgent, ignores = {} } = platform;
    return [
      ...inFolder.map((file) => ({ ...file, path: skills + file.path })),
      ...(rule ? [ruleOf(rule)] : []),
      ...(verifierAgent ? [{ path: verifierAgent.path, text: verifierAgent.render(agent) }] : []),
      ...Object.entries(ignores).map(([file, lines]) => linesIn(file, lines)),
      ...hookParts(platform, installation),
    ];
  };
}

export function hookParts(
  { id, hookSettings, files = {} }: Platform,
  { scope, hook }: Pick<Installation, 'scope' | 'hook'>,
): Part[] {
  // A host with local settings merges equal commands from all its files. Elsewhere the user's hook yields to a project's.
  const hasLocal = findPlatform(id)?.hookSettings.some(({ local }) => local);
  const call = ` hook ${id}`;
  const scoped = scope === 'global' && !hasLocal ? `${call} --global` : call;
  return [
    ...Object.entries(files).map(([file, name]) => ({
      path: file,
      text: fs.readFileSync(contentPath('hosts', name), 'utf8').replaceAll(PROGRAM + call, PROGRAM + scoped),
    })),
    ...hookSettings.flatMap((settings): Part[] => {
      // A file that teams commit never names a machine's path.
      const isPrivate = settings.local || scope === 'global';
      const command = (isPrivate || hook.portable ? hook.program : PROGRAM) + scoped;
      return [
        {
          path: settings.path,
          isLocal: settings.local,
          isWithheld: hasLocal && !isPrivate && !hook.portable,
          add: (current, edit) => registerHook(settings, current, command, edit),
        },
        ...(settings.local ? [linesIn(ignoreFileBeside(settings.path), [path.basename(settings.path)])] : []),
      ];
    }),
  ];
}
