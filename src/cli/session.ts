import fs from 'node:fs';
import path from 'node:path';
import { type Language, languageOf } from '../../content/index.ts';
import type { Context } from '../changes/context.ts';
import { type Report, withProjectRoot } from '../changes/report.ts';
import { isRefusal, type Refusal } from '../engine/finding.ts';
import { newSight } from '../evidence/sight.ts';
import { detectCaller } from '../hosts/caller.ts';
import { readDocument } from '../store/documents.ts';
import { realPath } from '../store/files.ts';
import { findRoot } from '../store/find-root.ts';
import { CONFIG } from '../store/paths.ts';
import { openProject } from '../store/project.ts';
import { showProgress } from './progress.ts';

/** One run of the command line. */
export interface Session {
  /** Where it was told to work. */
  folder: string;
  json: boolean;
  inProject(use: (context: Context) => Promise<Report | Refusal>, isReadOnly?: boolean): Promise<Report | Refusal>;
}

/** Loading node:tty takes several milliseconds, and a pipe or a file can be ruled out without it. */
export function isTerminal(...descriptors: number[]): boolean {
  return (
    descriptors.every((descriptor) => fs.fstatSync(descriptor).isCharacterDevice()) &&
    descriptors.every((descriptor) => process.getBuiltinModule('node:tty').isatty(descriptor))
  );
}

export function sessionFor(folder: string, json: boolean): Session {
  return {
    folder,
    json,
    async inProject(use, isReadOnly) {
      const project = await openProject(folder, isReadOnly);
      if (isRefusal(project)) return project;
      const result = await use({
        project,
        caller: detectCaller(project.root, process.env, () => isTerminal(0, 1)),
        sight: newSight(),
        progress: (work, expectedMs) => showProgress(project.language, work, expectedMs, isTerminal(2)),
      });
      // Whoever had to name the project will have to name it again.
      return folder !== '.' && 'summary' in result ? withProjectRoot(result, project.root) : result;
    },
  };
}

/** The language for what is not about one change. It must be known even when the config is too broken to parse. */
export function projectLanguage(folder: string): Language {
  const { COMET_LANGUAGE, LC_ALL, LANG } = process.env;
  const root = findRoot(realPath(path.resolve(folder)));
  const text = root && readDocument(root, CONFIG);
  const configured = root && (String(text).match(/^\s*language:\s*["']?([\w-]+)/m)?.[1] ?? 'en');
  return languageOf(COMET_LANGUAGE) ?? languageOf(configured ?? (LC_ALL || LANG)) ?? 'en';
}
