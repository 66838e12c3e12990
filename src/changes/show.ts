import path from 'node:path';
import { isRefusal, message, type Refusal } from '../engine/finding.ts';
import { readDocument } from '../store/documents.ts';
import { realPath, relativeTo } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import { believedState } from './load-change.ts';
import { findPlace } from './place.ts';
import type { Report } from './report.ts';
import { changeStatus } from './status.ts';

/** A change's state in full, with the text of the documents that people and agents wrote for it. */
export async function showChange(project: Project, name: string | undefined): Promise<Report | Refusal> {
  const { root } = project;
  const place = findPlace(project, name);
  if (isRefusal(place)) return place;
  const status = await changeStatus(project, place.name, true);
  const { state } = await believedState(project, place);
  if (!state) return status;

  const { workflow, folder } = place;
  const { reportPath, contextPath, ...written } = workflow.artifacts(folder, state);
  const files = new Set([...workflow.requirementSources({ project, folder, state }), ...Object.values(written)]);
  const documents = [...files].flatMap((file) => {
    // A cloned repository can name, or link to, a file of the reader's own.
    const text = relativeTo(root, realPath(path.resolve(root, file))) && readDocument(root, file);
    return text && !isRefusal(text) ? { path: file, text } : [];
  });
  return {
    ...status,
    details: [...documents.map((document) => message('show-document', document)), ...(status.details ?? [])],
    data: { ...status.data, documents, state },
  };
}
