import fs from 'node:fs';
import path from 'node:path';
import { confirmationOf, forgetAsked } from '../changes/approval.ts';
import type { Context } from '../changes/context.ts';
import { activePlaces } from '../changes/place.ts';
import type { Report } from '../changes/report.ts';
import { versionsUnderWay } from '../changes/select.ts';
import { digest } from '../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import type { Scope } from '../hosts/platform.ts';
import { findPlatform, platformsNamed } from '../hosts/platforms.ts';
import { confined, exists, listFolder } from '../store/files.ts';
import { KEPT, OWNED, RUNTIME, SELECTION } from '../store/paths.ts';
import { applyDrafts, listChanges, removeEmptied } from './apply-drafts.ts';
import { chooseConfig } from './choose-config.ts';
import { type Draft, draftOf } from './draft.ts';
import { hookCommand } from './hook-command.ts';
import { damageIn, dropLocal, openLedger, saveLocal, saveOwned } from './owned.ts';
import { planInstall, planRelease } from './plan-install.ts';
import { releaseUserPlugin } from './plan-user-plugin.ts';
import { idsOf, knownPlatforms, namesOf, rootOf } from './site.ts';
import { releaseStarters } from './starter-files.ts';

const QUESTION = 'confirm-uninstall';

export interface UninstallOptions {
  scope?: Scope;
  platforms?: string[];
  /** Also removes Comet's files that the user edited, and goes on past a file that cannot be read. */
  force?: boolean;
  dryRun?: boolean;
  choose?: string;
}

/** Removes what the record names and nothing else. `context` is that of the project that the command was run in. */
export async function uninstall(
  folder: string,
  options: UninstallOptions,
  context?: Context,
): Promise<Report | Refusal> {
  const { scope = 'project', force = false, dryRun } = options;
  const root = rootOf(folder, scope);
  if (isRefusal(root)) return root;
  const asked = options.platforms && knownPlatforms(options.platforms);
  if (isRefusal(asked)) return asked;
  const damage = damageIn(root);
  if (damage) return refuse('gate', damage);
  const draft = draftOf(root, scope === 'project');
  const ledger = openLedger(draft);
  const { owned } = ledger;
  const platforms = platformsNamed(owned.platforms).filter((each) => asked?.includes(each) ?? true);
  if (!exists(root, OWNED) || (asked && !platforms.length))
    return { summary: message('uninstall-nothing', { folder: root }), data: { files: [], removed: [], platforms: [] } };

  owned.platforms = asked ? owned.platforms.filter((id) => !platforms.some((each) => each === findPlatform(id))) : [];
  const isWhole = !owned.platforms.length;
  const active = context ? activePlaces(context.project) : [];
  // A change that goes on after a later init needs its base and its selection.
  const clears = isWhole && scope === 'project' && !active.length;
  if (isWhole) {
    planRelease(ledger, new Set(), force);
    releaseStarters(ledger);
    if (clears && !draft.spared.has(path.resolve(root, SELECTION))) draft.remove(SELECTION);
    dropLocal(ledger);
    draft.revise(OWNED, () => null);
  } else {
    const chosen = chooseConfig(root, { scope, isUpdate: true, fallbackLanguage: context?.project.language ?? 'en' });
    if (isRefusal(chosen)) return chosen;
    planInstall(ledger, { ...chosen, scope, hook: hookCommand(root, scope) }, { refreshed: [], purge: force });
    saveLocal(ledger);
    saveOwned(ledger);
  }
  const plugins = platforms.flatMap(({ userPlugin }) => (userPlugin ? releaseUserPlugin(userPlugin, root) : []));
  const drafts = [...plugins, draft];
  const problems = drafts.flatMap((each) => each.problems);
  if (problems.length && !force) return refuse('gate', ...problems, message('uninstall-unread'));

  if (!dryRun) {
    const question = context && (await unapproved(context, options));
    if (question) return question;
    if (!(await applyDrafts(drafts))) return uninstall(folder, options, context);
    if (context && active.length) forgetAsked(context, { question: QUESTION, subject: '' });
    if (clears) clearRuntime(draft);
  }
  const { files, removed } = listChanges(drafts);
  return {
    summary: message(dryRun ? 'uninstall-planned' : isWhole ? 'uninstall-done' : 'uninstall-partly', {
      platforms: namesOf(platforms),
    }),
    language: context?.project.language,
    findings: [...problems, ...drafts.flatMap((each) => each.findings)],
    details: [
      ...removed.map((file) => message('file-removed', { path: file })),
      ...files.map((file) => message('file-revised', { path: file })),
    ],
    data: { files, removed, scope, platforms: idsOf(platforms) },
  };
}

/** Uninstalling lifts the guard, so while a change is under way it is the user's decision. */
async function unapproved(
  context: Context,
  { scope, platforms, force, choose }: UninstallOptions,
): Promise<Report | null> {
  const guarded = await versionsUnderWay(context.project, activePlaces(context.project));
  const names = Object.keys(guarded).join(', ');
  const command = [
    'uninstall',
    ...(scope === 'global' ? ['--scope', scope] : []),
    ...(platforms ? ['--platform', platforms.join(',')] : []),
    ...(force ? ['--force'] : []),
  ];
  if (!names) return null;
  const about = { question: QUESTION, subject: digest([command, guarded]) };
  const answer = confirmationOf(context, about, { choose, command });
  return 'continuation' in answer ? { summary: message('uninstall-guarded', { names }), ...answer } : null;
}

/** All of it can be rebuilt, but for what was there before Comet and the user's files that Comet set aside. */
function clearRuntime(draft: Draft): void {
  const folder = confined(draft.root, RUNTIME);
  const isKept = (name: string): boolean => draft.spared.has(path.join(folder, name));
  const holdsUserFiles = listFolder(draft.root, KEPT).length > 0;
  const staying = holdsUserFiles ? [path.basename(KEPT), '.gitignore'] : [];
  for (const { name } of listFolder(folder, '.'))
    if (!isKept(name) && !staying.includes(name))
      fs.rmSync(path.join(folder, name), { recursive: true, force: true, maxRetries: 3 });
  removeEmptied(draft, folder);
}
