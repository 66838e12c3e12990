import fs from 'node:fs';
import path from 'node:path';
import { contentPath, type Language, readContent, say } from '../../content/index.ts';
import { textHash } from '../engine/digest.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { VERIFIER_AGENT } from '../guard/events.ts';
import { type Platform, type UserPlugin, withFrontMatter } from '../hosts/platform.ts';
import { ignoreFileBeside } from '../hosts/platforms.ts';
import { FLOW_FILES } from '../hosts/skills.ts';
import { CONFIG, OWNED, RUNTIME, SELECTION } from '../store/paths.ts';
import type { Write } from '../store/transaction.ts';
import type { Draft } from './draft.ts';
import { type HookCommand, PROGRAM } from './hook-command.ts';
import { launcherFiles } from './launcher-files.ts';
import { isUnedited, readOwned } from './owned.ts';
import { type BridgeMove, planUserPlugin } from './plan-user-plugin.ts';
import { registerHook } from './register-hook.ts';
import { withRuleBlock } from './rule-block.ts';
import { skillFiles } from './skill-files.ts';

export interface InstallPlan {
  /** Files in a host's own folder, which a project's transaction may not touch. */
  outside: Write[];
  bridge?: BridgeMove;
}

interface Choices {
  platforms: Platform[];
  language: Language;
  config: string;
  workflows: string[];
  /** Files that are the user's from the start, and so are written only where there is none. */
  starters: Write[];
  hook: HookCommand;
  userPlugins: UserPlugin[];
}

/** Works out all that an installation would write. One file that cannot be read stops all of it. */
export function planInstall(
  draft: Draft,
  { platforms, language, config, workflows, starters, hook, userPlugins }: Choices,
): InstallPlan | Refusal {
  const plan: InstallPlan = { outside: [] };
  const { problems, revise } = draft;
  const owned = readOwned(draft.root);
  const own = ({ path: file, text }: Write, keepsEdits = true): void =>
    revise(file, (current) => {
      const isSame = current !== null && textHash(current) === textHash(text);
      if (current !== null && !isSame && !(keepsEdits ? isUnedited(owned, file, current) : file in owned.files)) {
        draft.findings.push({ id: 'file-kept', path: file });
        return current;
      }
      owned.files[file] = textHash(text);
      return isSame ? current : text;
    });
  const share = (file: string, next: (current: string | null) => string | Refusal): void => {
    revise(file, next);
    if (!owned.entries.includes(file)) owned.entries.push(file);
  };

  revise(CONFIG, () => config);
  for (const { path: file, text } of starters) revise(file, (current) => current ?? text);
  share('.comet/.gitignore', withLines([`${path.basename(RUNTIME)}/`, path.basename(SELECTION)]));
  const files = new Map(
    platforms.flatMap((platform) => platformFiles(platform, language, workflows)).map((file) => [file.path, file]),
  );
  for (const file of files.values()) own(file);
  // The stamp states a fact, so an edit to it is not worth keeping.
  for (const folder of new Set(workflows.includes('flow') ? platforms.map(({ skills }) => skills) : []))
    own({ path: `${folder}/${FLOW_FILES.stamp}`, text: `${COMET_VERSION}\n` }, false);
  for (const { id, rule, hookSettings, ignores = {} } of platforms) {
    for (const [file, lines] of Object.entries(ignores)) share(file, withLines(lines));
    if (rule && 'blockIn' in rule)
      share(rule.blockIn, (current) => withRuleBlock(current, readContent(language, 'rule.md')));
    // A file that teams commit never names a machine's path.
    const hasLocal = hookSettings.some(({ local }) => local);
    for (const settings of hookSettings.filter(({ local }) => local || hook.portable || !hasLocal)) {
      share(settings.path, (current) =>
        registerHook(settings, current, `${settings.local ? hook.program : PROGRAM} hook ${id}`),
      );
      if (settings.local) share(ignoreFileBeside(settings.path), withLines([path.basename(settings.path)]));
    }
  }
  for (const plugin of userPlugins.map(planUserPlugin)) {
    if (isRefusal(plugin)) problems.push(...plugin.findings);
    else {
      plan.outside.push(...plugin.writes);
      plan.bridge = plugin.move;
    }
  }
  owned.platforms = [...new Set([...owned.platforms, ...platforms.map(({ id }) => id)])];
  const record = `${JSON.stringify(owned, null, 2)}\n`;
  revise(OWNED, (current) => (current !== null && textHash(current) === textHash(record) ? current : record));
  return problems.length ? refuse('gate', ...problems) : plan;
}

function withLines(lines: string[]): (current: string | null) => string {
  return (current) => {
    const present = current?.split(/\r?\n/) ?? [];
    const missing = lines.filter((line) => !present.includes(line)).map((line) => `${line}\n`);
    return (current ?? '') + (missing.length && present.at(-1) ? '\n' : '') + missing.join('');
  };
}

function platformFiles(
  { skills, rule, verifierAgent, files = {} }: Platform,
  language: Language,
  workflows: string[],
): Write[] {
  const agent = {
    name: VERIFIER_AGENT,
    description: say(language, { id: 'describe-verifier' }),
    body: readContent(language, 'verifier-agent.md'),
  };
  return [
    ...skillFiles(skills, language, workflows),
    ...launcherFiles(skills, language, workflows),
    ...(rule && 'file' in rule
      ? [{ path: rule.file, text: withFrontMatter(rule.frontMatter ?? {}, readContent(language, 'rule.md')) }]
      : []),
    ...(verifierAgent ? [{ path: verifierAgent.path, text: verifierAgent.render(agent) }] : []),
    ...Object.entries(files).map(([file, name]) => ({
      path: file,
      text: fs.readFileSync(contentPath('hosts', name), 'utf8'),
    })),
  ];
}
