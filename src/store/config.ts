import * as v from 'valibot';
import { mapping } from '../documents/conform.ts';
import { readTypedYaml } from '../documents/typed-data.ts';
import { isRefusal, type Refusal } from '../engine/finding.ts';
import type { Shared } from '../engine/shared.ts';
import { checkSettings } from './config-checks.ts';
import { ciSettings } from './config-ci.ts';
import { finishSettings } from './config-finish.ts';
import { argv, filled, listOf, projectPath, seconds } from './config-values.ts';
import { CONFIG } from './paths.ts';

const language = v.picklist(['en', 'zh-CN']);

const verifier = v.pipe(
  mapping({
    runner: v.nullish(
      v.picklist([
        'auto',
        'claude',
        'codex',
        'gemini',
        'opencode',
        'qwen',
        'github-copilot',
        'copilot',
        'dsh',
        'subagent',
        'command',
      ]),
      'auto',
    ),
    command: v.nullish(argv, []),
    model: v.nullish(filled),
    timeout: v.nullish(seconds, 1200),
  }),
  v.forward(
    v.check(({ runner, command }) => runner !== 'command' || command.length > 0, '[program, argument, …]'),
    ['command'],
  ),
);

export const configSchema = mapping({
  schema: v.nullish(v.literal('comet.project.v1')),
  default_workflow: v.nullish(filled, 'native'),
  workflows: v.nullish(listOf(filled)),
  ambient_resume: v.nullish(v.boolean(), true),
  native: v.nullish(
    mapping({
      artifact_root: v.nullish(projectPath, 'docs'),
      language: v.nullish(language),
      clarification_mode: v.nullish(v.picklist(['batch', 'sequential']), 'batch'),
      archive_confirmation: v.nullish(v.picklist(['automatic', 'required']), 'automatic'),
      max_verify_failures: v.nullish(v.pipe(v.number(), v.integer('1, 2, 3 …'), v.minValue(1, '>= 1')), 5),
      document_writes: v.nullish(v.picklist(['allow', 'revert']), 'allow'),
      finish: v.nullish(finishSettings, {}),
    }),
    {},
  ),
  classic: v.nullish(
    mapping({
      artifact_layout: v.nullish(v.picklist(['docs', 'legacy'])),
      language: v.nullish(language),
      context_compression: v.nullish(v.picklist(['off', 'beta'])),
      review_mode: v.nullish(v.picklist(['off', 'standard', 'thorough'])),
      auto_transition: v.nullish(v.boolean()),
    }),
    {},
  ),
  flow: v.nullish(
    mapping({
      language: v.nullish(language),
      branch_prefix: v.nullish(v.string(), 'change/'),
      context: v.nullish(projectPath),
    }),
    {},
  ),
  hook: v.nullish(mapping({ allow_paths: v.nullish(listOf(projectPath), []) }), {}),
  checks: v.nullish(checkSettings, []),
  verifier: v.nullish(verifier, {}),
  delegation: v.nullish(
    mapping({
      setup: v.nullish(filled),
      direct: v.nullish(v.boolean(), false),
      max_parallel: v.nullish(
        v.pipe(v.number(), v.integer('1 … 64'), v.minValue(1, '1 … 64'), v.maxValue(64, '1 … 64')),
        4,
      ),
    }),
    {},
  ),
  ci: v.nullish(ciSettings, {}),
});

export type Config = Shared<v.InferOutput<typeof configSchema>>;
export type { Check } from './config-checks.ts';

export function defaultConfig(): Config {
  return v.parse(configSchema, {});
}

export function parseConfig(text: string, path = CONFIG): { value: Config } | Refusal {
  const checked = readTypedYaml(configSchema, path, text);
  if (isRefusal(checked) || !isFlat(checked.data as object)) return checked;
  return { value: { ...checked.value, default_workflow: 'classic', entry_source: 'legacy-fallback' } };
}

/** From before there was more than one workflow: Classic's settings at the top, and no word on which one to use. */
function isFlat(data: object): boolean {
  const has = (...keys: string[]): boolean => keys.some((key) => key in data);
  return (
    !has('schema', 'default_workflow') &&
    (has('context_compression', 'review_mode', 'auto_transition') || (has('language') && !has('native')))
  );
}
