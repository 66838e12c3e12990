import path from 'node:path';
import { type Language, languageOf } from '../../content/index.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { type Config, defaultConfig, parseConfig } from './config.ts';
import { readDocument } from './documents.ts';
import { exists, realPath, signature } from './files.ts';
import { findRoot } from './find-root.ts';
import { CONFIG, JOURNAL } from './paths.ts';

export interface Project {
  /** Absolute, with links resolved. */
  root: string;
  config: Config;
  /** The config file's signature from before it was read. */
  configSignature: string;
  language: Language;
}

export async function openProject(from: string): Promise<Project | Refusal> {
  const root = findRoot(realPath(path.resolve(from)));
  if (!root) return refuse('usage', message('no-project', { folder: path.resolve(from) }));
  await settleJournal(root);
  const configSignature = signature(root, CONFIG);
  const text = readDocument(root, CONFIG) ?? '';
  const config = isRefusal(text) ? text : parseConfig(text);
  if (isRefusal(config)) return config;
  const language = languageOf(process.env.COMET_LANGUAGE) ?? config.value.native.language ?? 'en';
  return { root, config: config.value, configSignature, language };
}

/** The project as if its config were empty, for when the config cannot be read. */
export function projectWithDefaults(root: string): Project {
  return { root, config: defaultConfig(), configSignature: '', language: 'en' };
}

/** Waits out a transaction that is under way, or finishes one whose process died, so that no reader sees half. */
export async function settleJournal(root: string): Promise<void> {
  if (exists(root, JOURNAL)) await (await import('./transaction.ts')).transact(root, {});
}
