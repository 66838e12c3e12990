import path from 'node:path';
import { readContent } from '../../../content/index.ts';
import type { Source } from '../../documents/flow/outline.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import type { Site } from '../definition.ts';

/** The project's own template for a document, if it has one. */
function projectTemplate(root: string, file: string): string | null {
  const name = path.posix
    .basename(file)
    .replace(/.*-SUMMARY/, 'SUMMARY')
    .replace('-lite', '');
  const text = readMarkdown(root, `flow-kit/templates/${name}`);
  return typeof text === 'string' ? text : null;
}

export function readSource(root: string, file: string): Source | Refusal | null {
  const text = readMarkdown(root, file);
  return text === null || isRefusal(text) ? text : { path: file, text, template: projectTemplate(root, file) };
}

export function scaffoldOf({ project, state }: Site, file: string): FileText {
  const template =
    projectTemplate(project.root, file) ?? readContent(state.language, `flow/${path.posix.basename(file)}`);
  const text = template
    .replace(/(Change ID\W*[:：] *)<.*>/, `$1${state.name}`)
    .replaceAll('.specs/<id>', `.specs/${state.name}`)
    .replaceAll('<YYYY-MM-DD>', new Date().toISOString().slice(0, 10));
  return { path: file, text };
}
