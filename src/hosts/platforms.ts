import { type Message, message } from '../engine/finding.ts';
import { CLASSIC_LAUNCHERS } from '../guard/launchers.ts';
import { claude } from './claude/platform.ts';
import { codex } from './codex/platform.ts';
import { copilot } from './copilot/platform.ts';
import { cursor } from './cursor/platform.ts';
import { dsh } from './dsh/platform.ts';
import { gemini } from './gemini/platform.ts';
import { kiro } from './kiro/platform.ts';
import { opencode } from './opencode/platform.ts';
import type { Platform } from './platform.ts';
import { qwen } from './qwen/platform.ts';
import { FLOW_FILES, launcherFile, SKILLS, skillFile } from './skills.ts';
import { windsurf } from './windsurf/platform.ts';

export const PLATFORMS: readonly Platform[] = [
  claude,
  codex,
  opencode,
  dsh,
  cursor,
  windsurf,
  kiro,
  gemini,
  qwen,
  copilot,
];

/** By its id or an alias. */
export function findPlatform(name: string): Platform | undefined {
  return PLATFORMS.find(({ id, aliases }) => id === name || aliases?.includes(name));
}

/** The platforms that these names stand for, once each and in the table's order. */
export function platformsNamed(names: readonly string[]): Platform[] {
  const named = names.map(findPlatform);
  return PLATFORMS.filter((platform) => named.includes(platform));
}

/** What the user must do before the host runs the hook, or that it has none. */
export function trustStep({ trust = 'trust-no-hook', name }: Platform): Message {
  return message(trust, { host: name });
}

/** The ignore file beside a host's local settings, which keeps them out of git. */
export function ignoreFileBeside(settings: string): string {
  return settings.replace(/[^/]+$/, '.gitignore');
}

/** The files that make the guard and the Verifier work in any host. No change may touch them. */
export function installedFiles(): string[] {
  return installed(Object.keys(SKILLS), Object.keys(CLASSIC_LAUNCHERS), Object.values(FLOW_FILES));
}

/** The same files as fewer globs, for the hook, whose time grows with the pattern. */
export function installedGlobs(): string[] {
  const anyOf = (names: string[]): string[] => [`{${names.join(',')}}`];
  return installed(anyOf(Object.keys(SKILLS)), anyOf(Object.keys(CLASSIC_LAUNCHERS)), anyOf(Object.values(FLOW_FILES)));
}

function installed(skillNames: string[], launcherNames: string[], flowFiles: string[]): string[] {
  const files = PLATFORMS.flatMap(({ skills, rule, verifierAgent, hookSettings, files = {}, ignores = {} }) => [
    ...skillNames.map((name) => skillFile(skills, name)),
    ...launcherNames.map((name) => launcherFile(skills, name)),
    ...flowFiles.map((file) => `${skills}/${file}`),
    ...(rule && 'file' in rule ? [rule.file] : []),
    ...(verifierAgent ? [verifierAgent.path] : []),
    ...hookSettings.flatMap(({ path, local }) => (local ? [path, ignoreFileBeside(path)] : path)),
    ...Object.keys({ ...files, ...ignores }),
  ]);
  return [...new Set(files)];
}
