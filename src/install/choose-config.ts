import * as v from 'valibot';
import type { Language } from '../../content/index.ts';
import { rootsInUse } from '../changes/root/find-roots.ts';
import { withValuesUnder } from '../documents/flat-yaml.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { homeFolder } from '../hosts/home.ts';
import { type Config, parseConfig } from '../store/config.ts';
import { projectPath } from '../store/config-values.ts';
import { readDocument } from '../store/documents.ts';
import { exists, readFile } from '../store/files.ts';
import { CONFIG } from '../store/paths.ts';
import { layoutInUse } from '../store/project.ts';
import { detectChecks } from './detect-checks.ts';
import type { InitOptions } from './options.ts';
import { planConfig } from './plan-config.ts';

/** Where the first versions of Native kept their config. */
const EARLY_CONFIG = 'comet.config.yaml';
const SECTIONS = ['native', 'classic', 'flow'] as const;

export interface ChosenConfig {
  text: string;
  config: Config;
  language: Language;
  workflows: string[];
  findings: Finding[];
}

export const languageIn = (config: Config): Language | undefined =>
  SECTIONS.map((section) => config[section].language).find(Boolean) ?? undefined;

const workflowsIn = (config: Config): readonly string[] => config.workflows ?? [config.default_workflow];

/** The config that an installation leaves: the one that is there, then the options, then the user's defaults. */
export function chooseConfig(root: string, options: InitOptions): ChosenConfig | Refusal {
  const isGlobal = options.scope === 'global';
  const isEarly = !isGlobal && !exists(root, CONFIG) && readFile(root, EARLY_CONFIG)?.includes('comet.project.v1');
  const source = isEarly ? EARLY_CONFIG : CONFIG;
  const saved = readDocument(root, source);
  if (isRefusal(saved)) return saved;
  const before = parseConfig(saved ?? '', source);
  if (isRefusal(before)) return before;
  const defaults = saved === null ? userDefaults() : undefined;
  const asked = v.safeParse(projectPath, options.artifactRoot ?? defaults?.native.artifact_root ?? 'docs');
  if (!asked.success) return refuse('usage', message('root-invalid', { root: options.artifactRoot ?? '' }));

  const present = saved === null ? [] : workflowsIn(before.value);
  const usual = defaults ? [...new Set([defaults.default_workflow, ...workflowsIn(defaults)])] : ['native'];
  const added = (options.workflows ?? (present.length ? [] : usual)).filter((id) => !present.includes(id));
  const workflows = [...present, ...added];
  const layout = before.value.classic.artifact_layout ?? (isGlobal ? 'docs' : layoutInUse(root));
  const switched = options.isUpdate ? options.language : undefined;
  const language =
    switched ??
    languageIn(before.value) ??
    options.language ??
    (defaults && languageIn(defaults)) ??
    options.fallbackLanguage;
  // A config that was never committed leaves a clone with changes, and no word on where they are.
  const inUse = saved === null && !isGlobal ? rootsInUse(root) : [];
  const runner = options.verifier ?? (options.verifierCommand && 'command');
  // A command in the user's own config may name their machine's paths, which a project's config must not.
  const inherited =
    defaults && defaults.verifier.runner !== 'command' ? { runner: defaults.verifier.runner } : undefined;
  const text = planConfig(saved !== null && switched ? withLanguage(saved, before.value, switched) : saved, {
    language,
    artifactRoot: inUse.includes(asked.output) ? asked.output : (inUse[0] ?? asked.output),
    layout,
    workflows: { present, added },
    checks:
      isGlobal || options.isUpdate ? undefined : (options.checks ?? detectChecks(root, workflows.includes('classic'))),
    verifier: runner ? { runner, command: options.verifierCommand } : inherited,
  });
  const after = parseConfig(text);
  if (isRefusal(after)) return after;
  const config = { ...after.value, classic: { ...after.value.classic, artifact_layout: layout } };
  const findings = overruled(config, language, { ...options, artifactRoot: options.artifactRoot && asked.output });
  return { text, config, language, workflows, findings };
}

function userDefaults(): Config | undefined {
  const text = readDocument(homeFolder(), CONFIG);
  const parsed = typeof text === 'string' ? parseConfig(text) : undefined;
  return parsed && !isRefusal(parsed) ? parsed.value : undefined;
}

function withLanguage(text: string, config: Config, language: Language): string {
  const named = SECTIONS.filter((section) => config[section].language);
  return (named.length ? named : (['native'] as const))
    .filter((section) => config[section].language !== language)
    .reduce((result, section) => withValuesUnder(result, section, { language }), text);
}

/** An existing config is the user's, so a flag that contradicts it is pointed out and not applied. */
function overruled(config: Config, language: Language, asked: InitOptions): Finding[] {
  const commands = (checks: Config['checks']): string => `[${checks.map(({ run }) => run).join(', ')}]`;
  const settings = [
    ['config-kept', 'native.language', language, asked.language],
    ['root-kept', 'native.artifact_root', config.native.artifact_root, asked.artifactRoot],
    ['config-kept', 'verifier.runner', config.verifier.runner, asked.verifier],
    ['config-kept', 'checks', commands(config.checks), asked.checks && commands(asked.checks)],
  ] as const;
  return settings.flatMap(([id, key, value, wish]) =>
    wish && wish !== value ? { ...message(id, { key, value, wish }), path: CONFIG } : [],
  );
}
