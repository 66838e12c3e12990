import { textHash } from '../../engine/digest.ts';
import { type Message, message } from '../../engine/finding.ts';
import { readText } from '../../store/documents.ts';
import { exists, listFolder } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { CONTEXT, flowCometState } from './files.ts';

// CONTEXT.md: what every change should know about the project.

const FRESH_DAYS = 90;
const FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.clinerules', '.cursorrules', '.github/copilot-instructions.md'];
const FOLDERS = ['.clinerules', '.cursor/rules', '.windsurf/rules'];
const MANAGED = /<!-- (?:comet:start|Managed by flow-comet)[\s\S]*?<!-- (?:comet:end|\/Managed by flow-comet)[^>]*>/g;

/** The files in which people have already told agents about the project, each with a hash of what they wrote there. */
export function agentFiles(root: string): Record<string, string> {
  const inFolders = FOLDERS.flatMap((folder) =>
    listFolder(root, folder).flatMap(({ name }) => (/^(?:flow-)?comet\b/.test(name) ? [] : `${folder}/${name}`)),
  );
  const texts = [...FILES, ...inFolders].map(
    (file) => [file, (readText(root, file) ?? '').replace(MANAGED, '').trim()] as const,
  );
  return Object.fromEntries(texts.flatMap(([file, text]) => (text ? [[file, textHash(text).slice(0, 12)]] : [])));
}

/** Where the context is. `isNamed` when the user has chosen the file, or none, and wants no more said about it. */
export function contextOf({ root, config }: Project): { path: string | null; isNamed: boolean } {
  const named = config.flow.context ?? flowCometState(root).ai_context_doc;
  if (typeof named === 'string') return { path: named === 'none' ? null : named, isNamed: true };
  return { path: [CONTEXT, 'CONTEXT.md'].find((file) => exists(root, file)) ?? null, isNamed: false };
}

/** `sources` is set while the change has yet to write the context, from these files. */
export function contextGuidance(project: Project, sources: string[] | null): Message[] {
  const { path, isNamed } = contextOf(project);
  if (sources && !isNamed)
    return [
      sources.length ? message('flow-context-cite', { files: sources.join(', ') }) : message('flow-context-write'),
    ];
  if (!path) return [];
  const scanned = readText(project.root, path)?.match(/last_intel_scan\W+(\d{4}-\d\d-\d\d)/)?.[1];
  const isFresh = isNamed || Date.now() - Date.parse(scanned ?? '') <= FRESH_DAYS * 86_400_000;
  return [message(isFresh ? 'flow-context-read' : 'flow-context-old', { path })];
}

/** The agents' files as they were when the change began, if it is to write the context from them. */
export function contextSources({ context_sources: noted }: Record<string, unknown>): Record<string, string> | null {
  return typeof noted === 'string' ? JSON.parse(noted) : null;
}
