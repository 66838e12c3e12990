import { EXPORT_ELEMENT, type Exported, type Failure, type ReportEntry, URLS } from '../api.ts';
import type { ArchiveQuery, ArchiveView, BoardView, ChangeView, EvidenceView, FileRef, Language } from '../views.ts';

// Where the views come from: the server, or the data that an exported page carries.

const embedded = document.getElementById(EXPORT_ELEMENT)?.textContent;

export const exported: Exported | null = embedded ? JSON.parse(embedded) : null;

async function get(url: string): Promise<Response | null> {
  const response = await fetch(url);
  if (response.status === 404) return null;
  if (response.ok) return response;
  const failure: Failure = await response.json();
  throw new Error(failure.error);
}

async function getJson<View>(url: string): Promise<View | null> {
  return (await get(url))?.json() ?? null;
}

export async function readBoard(language: Language): Promise<BoardView | null> {
  if (!exported) return getJson(URLS.board(language));
  const project = { ...exported.project, branch: (exported.views.en.change.card.worktree ?? exported.project).branch };
  return { project, workflows: exported.workflows, changes: [], archived: 0, problems: [] };
}

export function readArchive(query: ArchiveQuery): Promise<ArchiveView | null> {
  return getJson(URLS.archive(query));
}

export function readReports(): Promise<ReportEntry[] | null> {
  return getJson(URLS.reports());
}

export async function readChange(id: string, language: Language): Promise<ChangeView | null> {
  return exported ? exported.views[language].change : getJson(URLS.change(id, language));
}

export async function readEvidence(id: string, language: Language): Promise<EvidenceView | null> {
  return exported ? exported.views[language].evidence : getJson(URLS.evidence(id, language));
}

export function readStale(): Promise<string[] | null> {
  return getJson(URLS.stale());
}

export async function readLog(ref: FileRef): Promise<string | null> {
  return (await get(URLS.log(ref)))?.text() ?? null;
}

export function artifactUrl(ref: FileRef): string | undefined {
  return exported ? exported.images[ref] : URLS.file(ref);
}
