import path from 'node:path';
import { type Language, languageOf } from '../../content/index.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import type { Config } from './config.ts';
import { readDocument } from './documents.ts';
import { exists, realPath, signature } from './files.ts';
import { findRoot, namedHome } from './find-root.ts';
import { CONFIG, JOURNAL, OWNED } from './paths.ts';
import { remembered } from './remembered.ts';

export interface Project {
  /** Absolute, with links resolved. */
  root: string;
  config: Config;
  /** The config file's signature from before it was read. */
  configSignature: string;
  /** Opened by a command that promises to write nothing, so an unfinished transaction is left as it is. */
  isReadOnly?: boolean;
  /** The default workflow's language. */
  language: Language;
  /** The environment's, else the project's, else the user's global config's, else English. */
  languageOf(workflow: string): Language;
}

export async function openProject(from: string, isReadOnly = false): Promise<Project | Refusal> {
  const root = findRoot(realPath(path.resolve(from)));
  if (!root) {
    const isGlobal = exists(namedHome() ?? from, OWNED);
    return refuse('usage', message(isGlobal ? 'no-project-yet' : 'no-project', { folder: path.resolve(from) }));
  }
  if (!isReadOnly) await settleJournal(root);
  const configSignature = signature(root, CONFIG);
  const config = await readConfig(root);
  return isRefusal(config) ? config : { ...(await projectOf(root, config.value, configSignature)), isReadOnly };
}

/** The project as if its config were empty, for when the config cannot be read. */
export async function projectWithDefaults(root: string): Promise<Project> {
  return projectOf(root, (await import('./config.ts')).defaultConfig(), '');
}

/** Loading the YAML parser is a quarter of what `status` costs, so a command that writes anyway keeps the result. */
export async function readConfig(root: string, keep = false): Promise<{ value: Config } | Refusal> {
  const text = readDocument(root, CONFIG) ?? '';
  if (isRefusal(text)) return text;
  return remembered(root, 'config', text, async () => (await import('./config.ts')).parseConfig(text), keep);
}

/** A project that already keeps its specs at the root goes on doing so. */
export function layoutInUse(root: string): 'docs' | 'legacy' {
  return exists(root, 'openspec') && !exists(root, 'docs/openspec') ? 'legacy' : 'docs';
}

export function withLayout(root: string, config: Config): Config {
  const artifact_layout = config.classic.artifact_layout ?? layoutInUse(root);
  return { ...config, classic: { ...config.classic, artifact_layout } };
}

async function projectOf(root: string, parsed: Config, configSignature: string): Promise<Project> {
  const config = withLayout(root, parsed);
  const configured = ({ classic, native, flow, language }: Config, workflow: string): Language | undefined =>
    (workflow === 'classic' ? classic : workflow === 'native' ? native : flow).language ??
    native.language ??
    classic.language ??
    flow.language ??
    languageOf(String(language));
  const home = namedHome() ?? root;
  const global = configured(config, config.default_workflow) || !exists(home, CONFIG) ? null : await readConfig(home);
  const settings = global && !isRefusal(global) ? global.value : config;
  const language = (workflow: string): Language =>
    languageOf(process.env.COMET_LANGUAGE) ?? configured(settings, workflow) ?? 'en';
  return { root, config, configSignature, language: language(config.default_workflow), languageOf: language };
}

/** Waits out a transaction that is under way, or finishes one whose process died, so that no reader sees half. */
export async function settleJournal(root: string): Promise<void> {
  if (exists(root, JOURNAL)) await (await import('./transaction.ts')).transact(root, {});
}
