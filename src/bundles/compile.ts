import path from 'node:path';
import { type Finding, message } from '../engine/finding.ts';
import { type HookSettings, matcherGroups, type Platform, type Scope, withFrontMatter } from '../hosts/platform.ts';
import { PROTOCOLS } from '../workflows/protocol/names.ts';
import { type Bundle, type Capability, type Files, filesOf, type Hook, hookCommand } from './bundle.ts';

export const scriptsFolder = (name: string): string => `.comet/bundle-hooks/${name}/`;

/** What a bundle comes to on one platform. */
export interface Compiled {
  platform: Platform;
  files: Files;
  /** A marked block in a file of the user's. */
  block?: { path: string; text: string };
  /** An entry for each hook, and the script by which that entry is known. */
  hooks: { script: string; command: string; settings: HookSettings }[];
  /** What the platform cannot take. */
  gaps: { capability: Capability; part: string }[];
}

/** The platform must have been arranged for the scope. `root` is the project, or in global scope the user's home. */
export function compile(bundle: Bundle, platform: Platform, scope: Scope, root: string): Compiled {
  const { name, hooks } = bundle.index;
  const { rule } = platform;
  const compiled: Compiled = { platform, files: new Map(), hooks: [], gaps: [] };
  const { files, gaps } = compiled;
  for (const [file, bytes] of filesOf(bundle, 'skills')) files.set(`${platform.skills}/${file}`, bytes);

  const rules = filesOf(bundle, 'rules');
  for (const [file, bytes] of rules) {
    if (!rule) gaps.push({ capability: 'rules', part: `rules/${file}` });
    else if ('file' in rule) {
      const own = `${path.dirname(rule.file)}/${name}-${path.basename(file, '.md')}${extensionOf(rule.file)}`;
      files.set(own, Buffer.from(withFrontMatter(rule.frontMatter ?? {}, String(bytes))));
    }
  }
  if (rules.length && rule && 'blockIn' in rule)
    compiled.block = { path: rule.blockIn, text: rules.map(([, bytes]) => `${String(bytes).trimEnd()}\n`).join('\n') };

  for (const hook of hooks) {
    const settings = platform.hookSettings.find((each) => !each.local && takes(each, hook));
    const bytes = bundle.files.get(hook.file);
    if (!settings || !bytes) {
      gaps.push({ capability: 'hooks', part: `${hook.file} (${hook.event})` });
      continue;
    }
    const script = scriptsFolder(name) + path.posix.basename(hook.file);
    const entries = (command: string) => matcherGroups({ [hook.event]: hook.matcher ?? null }, { command });
    files.set(script, bytes);
    const command = hookCommand(hook, baseOf(platform, scope, root) + script);
    compiled.hooks.push({ script, command, settings: { ...settings, entries } });
  }

  for (const [file, bytes] of filesOf(bundle, 'protocols'))
    if (scope === 'project') files.set(`${PROTOCOLS}/${file}`, bytes);
    else gaps.push({ capability: 'protocols', part: `protocols/${file}` });
  return compiled;
}

/** All of it, since a host may know its rules by an ending such as `.instructions.md`. */
const extensionOf = (file: string): string => path.basename(file).replace(/^[^.]*/, '');

/** Whether Comet's own entry shows that the host has this event, in Claude Code's shape. */
function takes({ entries }: HookSettings, { event }: Hook): boolean {
  return 'hooks' in (entries('')[event] ?? {});
}

/** A file that teams commit never names a machine's path. */
function baseOf({ id }: Platform, scope: Scope, root: string): string {
  if (scope === 'global') return `${root.replaceAll(path.sep, '/').replace(/["$`]/g, '\\$&')}/`;
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
  return id === 'claude' ? '${CLAUDE_PROJECT_DIR:-.}/' : '';
}

export function gapFindings({ platform, gaps }: Compiled): Finding[] {
  return gaps.map(({ part }) => message('bundle-unsupported', { platform: platform.name, part }));
}
