import { type Message, message } from '../engine/finding.ts';
import { amazonQ } from './amazon-q/platform.ts';
import { CLAUDE_FOLLOWERS } from './claude/followers.ts';
import { claude } from './claude/platform.ts';
import { codex } from './codex/platform.ts';
import { copilot } from './copilot/platform.ts';
import { cursor } from './cursor/platform.ts';
import { customPlatform } from './custom.ts';
import { dsh } from './dsh/platform.ts';
import { gemini } from './gemini/platform.ts';
import { grok } from './grok/platform.ts';
import { HOOKLESS } from './hookless.ts';
import { kiro } from './kiro/platform.ts';
import { ohMyPi } from './oh-my-pi/platform.ts';
import { opencode } from './opencode/platform.ts';
import type { Platform } from './platform.ts';
import { qwen } from './qwen/platform.ts';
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
  grok,
  amazonQ,
  ohMyPi,
  ...CLAUDE_FOLLOWERS,
  ...HOOKLESS,
];

/** By its id or an alias. */
export function findPlatform(name: string): Platform | undefined {
  return PLATFORMS.find(({ id, aliases }) => id === name || aliases?.includes(name)) ?? customPlatform(String(name));
}

/** The platforms that these names stand for, once each and in the table's order, with custom ones last. */
export function platformsNamed(names: readonly string[]): Platform[] {
  const named = [...new Set(names)].flatMap((name) => findPlatform(name) ?? []);
  return [
    ...PLATFORMS.filter((platform) => named.includes(platform)),
    ...named.filter((platform) => !PLATFORMS.includes(platform)),
  ];
}

/** What the user must do before the host runs the hook, or that it has none. */
export function trustStep({ trust = 'trust-no-hook', name }: Platform): Message {
  return message(trust, { host: name });
}

/** The ignore file beside a host's local settings, which keeps them out of git. */
export function ignoreFileBeside(settings: string): string {
  return settings.replace(/[^/]+$/, '.gitignore');
}
