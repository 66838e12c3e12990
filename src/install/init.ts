import fs from 'node:fs';
import { writeFileSync } from 'atomically';
import * as v from 'valibot';
import type { Language } from '../../content/index.ts';
import type { Report } from '../changes/report.ts';
import { rootsInUse } from '../changes/root/find-roots.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { arrange } from '../hosts/arrange.ts';
import { findPlatform, PLATFORMS, platformsNamed, trustStep } from '../hosts/platforms.ts';
import { type Config, parseConfig } from '../store/config.ts';
import { projectPath } from '../store/config-values.ts';
import { readDocument } from '../store/documents.ts';
import { exists, ifPresent, readFile, realPath } from '../store/files.ts';
import { CONFIG } from '../store/paths.ts';
import { layoutInUse, settleJournal } from '../store/project.ts';
import type { Write } from '../store/transaction.ts';
import { openSpecHome } from '../workflows/classic/files.ts';
import { applyDrafts } from './apply-drafts.ts';
import { detectChecks } from './detect-checks.ts';
import { changesOf, draftOf } from './draft.ts';
import { hookCommand } from './hook-command.ts';
import type { InitOptions } from './options.ts';
import { readOwned } from './owned.ts';
import { planConfig } from './plan-config.ts';
import { planInstall } from './plan-install.ts';

/** Where the first versions of Native kept their config. */
const EARLY_CONFIG = 'comet.config.yaml';

export async function initProject(folder: string, options: InitOptions): Promise<Report | Refusal> {
  const root = realPath(folder);
  if (!ifPresent(() => fs.statSync(root))?.isDirectory()) return refuse('usage', message('folder-missing', { folder }));
  const ids = options.platforms ?? platformsInUse(root);
  const unknown = ids.find((id) => !findPlatform(id));
  if (unknown !== undefined)
    return refuse(
      'usage',
      message('platform-unknown', { platform: unknown, known: PLATFORMS.map(({ id }) => id).join(', ') }),
    );
  const artifactRoot = v.safeParse(projectPath, options.artifactRoot ?? 'docs');
  if (!artifactRoot.success) return refuse('usage', message('root-invalid', { root: options.artifactRoot ?? '' }));

  if (!options.dryRun) await settleJournal(root);
  const isEarly = !exists(root, CONFIG) && readFile(root, EARLY_CONFIG)?.includes('comet.project.v1');
  const source = isEarly ? EARLY_CONFIG : CONFIG;
  const existing = readDocument(root, source);
  if (isRefusal(existing)) return existing;
  const before = parseConfig(existing ?? '', source);
  if (isRefusal(before)) return before;
  const present = existing === null ? [] : (before.value.workflows ?? [before.value.default_workflow]);
  const added = (options.workflows ?? (present.length ? [] : ['native'])).filter((id) => !present.includes(id));
  const workflows = [...present, ...added];
  const layout = before.value.classic.artifact_layout ?? layoutInUse(root);
  const language = languageIn(before.value) ?? options.language ?? options.fallbackLanguage;
  // A config that was never committed leaves a clone with changes, and no word on where they are.
  const inUse = existing === null ? rootsInUse(root) : [];
  const configText = planConfig(existing, {
    language,
    artifactRoot: inUse.includes(artifactRoot.output) ? artifactRoot.output : (inUse[0] ?? artifactRoot.output),
    layout,
    workflows: { present, added },
    checks: options.checks ?? detectChecks(root, workflows.includes('classic')),
  });
  const config = parseConfig(configText);
  if (isRefusal(config)) return config;

  config.value.classic.artifact_layout = layout;
  const starters = workflows.includes('classic') ? openSpecStarters(root, config.value) : [];
  const platforms = arrange(platformsNamed(ids), 'project');
  const hook = hookCommand();
  // A project's files alone never bring a host's folder into a teammate's home.
  const userPlugins = platforms
    .flatMap(({ userPlugin }) => userPlugin ?? [])
    .filter(({ folder }) => options.platforms || fs.existsSync(folder()));
  const draft = draftOf(root, true);
  for (const amend of options.amendments ?? []) amend(draft);
  const plan = planInstall(draft, { platforms, language, config: configText, workflows, starters, hook, userPlugins });
  if (isRefusal(plan)) return plan;
  if (!options.dryRun) for (const { path, text } of plan.outside) writeFileSync(path, text);
  if (!options.dryRun && !(await applyDrafts([draft]))) return initProject(folder, options);

  const { checks } = config.value;
  const { bridge } = plan;
  const files = [...changesOf(draft).writes, ...plan.outside].map(({ path }) => path);
  const names = platforms.map(({ name }) => name).join(', ');
  const skill = (options.workflows ?? workflows)[0] === 'flow' ? 'flow-comet' : 'comet';
  return {
    summary: message(options.dryRun ? 'init-planned' : files.length ? 'init-done' : 'init-current', {
      platforms: names,
    }),
    language,
    findings: [
      ...draft.findings,
      ...overruled(config.value, language, { ...options, artifactRoot: options.artifactRoot && artifactRoot.output }),
      ...(hook.portable ? [] : [message('not-on-path')]),
    ],
    details: [
      ...files.map((path) => message('init-file', { path })),
      ...(bridge ? [message(`bridge-${bridge.change}`, { from: bridge.from ?? '?', to: bridge.to })] : []),
      ...(checks.length
        ? checks.map(({ id, run }) => message('check-planned', { id, run }))
        : [message('init-no-checks')]),
      ...(options.dryRun ? [] : [...platforms.map(trustStep), message('init-next', { platforms: names, skill })]),
    ],
    data: { files, checks, workflows, platforms: platforms.map(({ id }) => id), bridge },
  };
}

function languageIn({ native, classic, flow }: Config): Language | undefined {
  return native.language ?? classic.language ?? flow.language ?? undefined;
}

/** What OpenSpec's own commands need in order to take the folder for a project. */
function openSpecStarters(root: string, config: Config): Write[] {
  const home = openSpecHome(config);
  return exists(root, `${home}/config.yml`) ? [] : [{ path: `${home}/config.yaml`, text: 'schema: spec-driven\n' }];
}

/** Those that Comet is installed for, else those that have left a trace in the project, else Claude Code. */
export function platformsInUse(root: string): string[] {
  const traced = PLATFORMS.filter(({ traces }) => traces.some((trace) => exists(root, trace))).map(({ id }) => id);
  return [readOwned(root).platforms, traced].find((ids) => ids.length) ?? ['claude'];
}

/** An existing config is the user's, so a flag that contradicts it is pointed out and not applied. */
function overruled(config: Config, language: Language, asked: InitOptions): Finding[] {
  const settings = [
    ['config-kept', 'native.language', language, asked.language],
    ['root-kept', 'native.artifact_root', config.native.artifact_root, asked.artifactRoot],
  ] as const;
  return settings.flatMap(([id, key, value, wish]) =>
    wish && wish !== value ? { ...message(id, { key, value, wish }), path: CONFIG } : [],
  );
}
