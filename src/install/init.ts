import fs from 'node:fs';
import type { Report } from '../changes/report.ts';
import { isRefusal, type Message, message, type Refusal, refuse } from '../engine/finding.ts';
import { homeFolder } from '../hosts/home.ts';
import type { Platform, Scope } from '../hosts/platform.ts';
import { platformsNamed, trustStep } from '../hosts/platforms.ts';
import { exists } from '../store/files.ts';
import { CONFIG, OWNED } from '../store/paths.ts';
import { settleJournal } from '../store/project.ts';
import { openSpecHome } from '../workflows/classic/files.ts';
import { applyDrafts, listChanges } from './apply-drafts.ts';
import { type ChosenConfig, chooseConfig } from './choose-config.ts';
import { draftOf } from './draft.ts';
import { hookCommand } from './hook-command.ts';
import type { InitOptions } from './options.ts';
import { damageIn, type Ledger, openLedger, readOwned, saveLocal, saveOwned } from './owned.ts';
import { planInstall } from './plan-install.ts';
import { type BridgeMove, planUserPlugin } from './plan-user-plugin.ts';
import { idsOf, knownPlatforms, namesOf, rootOf, tracedPlatforms } from './site.ts';
import { startFile } from './starter-files.ts';

/** Installs or updates, in a project or for the user. One file that cannot be read stops all of it. */
export async function initProject(folder: string, options: InitOptions): Promise<Report | Refusal> {
  const { scope = 'project', dryRun } = options;
  const root = rootOf(folder, scope);
  if (isRefusal(root)) return root;
  if (!dryRun) await settleJournal(root);
  const damage = damageIn(root);
  if (damage) return refuse('gate', damage);
  const platforms = choosePlatforms(root, scope, options);
  if (isRefusal(platforms)) return platforms;
  const chosen = chooseConfig(root, options);
  if (isRefusal(chosen)) return chosen;
  const { language, workflows, config } = chosen;

  const draft = draftOf(root, scope === 'project');
  const ledger = openLedger(draft);
  for (const amend of options.amendments ?? []) amend(draft);
  startFile(ledger, CONFIG, chosen.text);
  if (scope === 'project' && workflows.includes('classic')) startOpenSpec(ledger, openSpecHome(config));
  const { owned } = ledger;
  owned.platforms = [...new Set([...owned.platforms, ...idsOf(platforms)])];
  const hook = hookCommand(root, scope);
  // A new language or workflow reaches every platform, unless an update names some.
  const refreshed = idsOf(options.isUpdate ? platforms : platformsNamed(owned.platforms));
  planInstall(ledger, { scope, language, workflows, hook }, { ...options, refreshed });
  saveLocal(ledger);
  saveOwned(ledger);

  const drafts = [draft];
  let bridge: BridgeMove | undefined;
  for (const { userPlugin } of platforms) {
    // A project's files alone never bring a host's folder into a teammate's home.
    if (!userPlugin || !(options.platforms || fs.existsSync(userPlugin.folder()))) continue;
    const planned = planUserPlugin(userPlugin, root);
    if (isRefusal(planned)) draft.problems.push(...planned.findings);
    else {
      drafts.push(planned.draft);
      bridge = planned.move;
    }
  }
  if (draft.problems.length) return refuse('gate', ...draft.problems);
  if (!dryRun && !(await applyDrafts(drafts))) return initProject(folder, options);

  const { files, removed } = listChanges(drafts);
  // A plugin looks for Comet only on PATH.
  const needsPath = !hook.isPinned || platforms.some(({ files, userPlugin }) => files ?? userPlugin);
  const isReachable = !needsPath || hookCommand(root, 'global').portable;
  const served = platforms.length ? platforms : globalPlatforms();
  const outcome = !files.length && !removed.length && !dryRun ? 'current' : dryRun ? 'planned' : 'done';
  return {
    summary: message(outcome === 'current' ? 'init-current' : `${options.isUpdate ? 'update' : 'init'}-${outcome}`, {
      platforms: namesOf(served),
    }),
    language,
    findings: [...draft.findings, ...chosen.findings, ...(isReachable ? [] : [message('not-on-path')])],
    details: [
      ...files.map((path) => message('init-file', { path })),
      ...removed.map((path) => message('file-removed', { path })),
      ...(bridge ? [message(`bridge-${bridge.change}`, { from: bridge.from ?? '?', to: bridge.to })] : []),
      ...(options.isUpdate ? [] : firstSteps(platforms, served, chosen, options)),
    ],
    data: { files, removed, scope, checks: config.checks, workflows, platforms: idsOf(platforms), bridge },
  };
}

function firstSteps(
  platforms: Platform[],
  served: Platform[],
  { config: { checks }, workflows }: ChosenConfig,
  options: InitOptions,
): Message[] {
  const skill = (options.workflows ?? workflows)[0] === 'flow' ? 'flow-comet' : 'comet';
  const isGlobal = options.scope === 'global';
  const planned = checks.map(({ id, run }) => message('check-planned', { id, run }));
  const about = isGlobal ? [] : planned.length ? planned : [message('init-no-checks')];
  if (options.dryRun) return about;
  return [
    ...about,
    ...(platforms.length ? platforms.map(trustStep) : [message('init-uses-global')]),
    message(isGlobal ? 'init-next-global' : 'init-next', { platforms: namesOf(served), skill }),
  ];
}

/** What OpenSpec's own commands need in order to take the folder for a project. */
function startOpenSpec(ledger: Ledger, home: string): void {
  if (!['yml', 'yaml'].some((ending) => exists(ledger.draft.root, `${home}/config.${ending}`)))
    startFile(ledger, `${home}/config.yaml`, 'schema: spec-driven\n');
}

const globalPlatforms = (): Platform[] => platformsNamed(readOwned(homeFolder()).platforms);

function choosePlatforms(root: string, scope: Scope, { platforms, isUpdate }: InitOptions): Platform[] | Refusal {
  const installed = platformsNamed(readOwned(root).platforms);
  const asked = platforms && knownPlatforms(platforms);
  if (isRefusal(asked)) return asked;
  if (isUpdate) {
    if (!exists(root, OWNED)) return refuse('usage', message('not-installed', { folder: root }));
    const absent = asked?.find((each) => !installed.includes(each));
    if (absent) return refuse('usage', message('platform-absent', { platform: absent.id }));
    return installed.filter((each) => asked?.includes(each) ?? true);
  }
  return asked ?? platformsNamed(platformsInUse(root, scope));
}

/** Those installed, else those that have left a trace and have no global install, else Claude Code. */
export function platformsInUse(root: string, scope: Scope = 'project'): string[] {
  const { platforms } = readOwned(scope === 'global' ? homeFolder() : root);
  if (platforms.length) return platforms;
  const covered = globalPlatforms();
  const traced = tracedPlatforms(root, scope).filter((row) => !covered.includes(row));
  return traced.length || covered.length ? idsOf(traced) : ['claude'];
}
