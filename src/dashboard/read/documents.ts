import path from 'node:path';
import { blankState } from '../../changes/load-change.ts';
import { oneLine, parseMarkdown } from '../../documents/markdown.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { exists, listFolder, signature } from '../../store/files.ts';
import type { Site } from '../../workflows/definition.ts';
import type { DocumentView } from '../views.ts';
import { artifactTest, isPlainFile, leadsOutside } from './confine.ts';
import type { Entry } from './entries.ts';
import { memo } from './memo.ts';
import type { Redact } from './redact-view.ts';
import { renderMarkdown } from './render-markdown.ts';
import { type LineFinder, lineFinder } from './trace-lines.ts';

const MOST_CHARACTERS = 400_000;
const OPENING_CHARACTERS = 4000;
const TITLE_CHARACTERS = 140;

export interface Document {
  view: DocumentView;
  lineOf: LineFinder;
}

export const siteOf = ({ checkout: { project }, place, state }: Entry): Site => ({
  project,
  folder: place.folder,
  state: state ?? blankState(project, place),
});

const namedBy = (entry: Entry): string[] =>
  Object.values(entry.place.workflow.artifacts(entry.place.folder, siteOf(entry).state));

function filesUnder(root: string, folder: string): string[] {
  return listFolder(root, folder).flatMap((each) =>
    each.isDirectory() ? filesUnder(root, `${folder}/${each.name}`) : `${folder}/${each.name}`,
  );
}

/**
 * A change's files in its workflow's order, and a finding for each that leads elsewhere than to an artifact.
 * While there is such a file, the workflow's own readers must not be called: they follow links.
 */
export function filesOf(entry: Entry): { files: string[]; escapes: Finding[] } {
  const { project } = entry.checkout;
  const { folder, workflow } = entry.place;
  const isArtifact = artifactTest(project);
  if (!isArtifact(folder)) return { files: [], escapes: [{ id: 'view-link-outside', path: folder }] };
  const named = [...namedBy(entry), ...workflow.requirementSources(siteOf(entry))];
  const own = filesUnder(project.root, folder).sort();
  const all = [...new Set([...named.filter((file) => exists(project.root, file)), ...own])];
  const isShown = new Set([...namedBy(entry), ...own]);
  const escapes = all.filter((file) => (isShown.has(file) ? !isArtifact(file) : leadsOutside(project.root, file)));
  return {
    files: all.filter((file) => isShown.has(file) && !escapes.includes(file) && isPlainFile(project.root, file)),
    escapes: escapes.map((file) => ({ id: 'view-link-outside', path: file })),
  };
}

/** What follows the label in a heading such as "CHANGE: Saved carts", or else the first paragraph. */
function titleIn(text: string, name: string): string | undefined {
  const blocks = parseMarkdown(text.slice(0, OPENING_CHARACTERS));
  const heading = oneLine(blocks.slice(0, 1).filter(({ level }) => level === 1)).match(/^[^:：]+[:：]\s*(.+)/)?.[1];
  const paragraph = blocks.find(({ kind, item }) => kind === 'paragraph' && item === null);
  const title = heading && heading !== name ? heading : paragraph && oneLine([paragraph]);
  return title && title.length > TITLE_CHARACTERS ? `${title.slice(0, TITLE_CHARACTERS - 1)}…` : title;
}

/** Reads changes' documents, and remembers each while it stays as it is. */
export function library() {
  const titles = memo<string | undefined>(500);
  const rendered = memo<Document | Finding[]>(100);

  async function titleOf(entry: Entry, redact: Redact): Promise<string> {
    const { project } = entry.checkout;
    const { root } = project;
    const { name } = entry.place;
    const [file] = namedBy(entry);
    if (!file?.endsWith('.md') || !artifactTest(project)(file) || !isPlainFile(root, file)) return name;
    const title = await titles(`${root}/${file}`, signature(root, file), () => {
      const text = readDocument(root, file);
      return typeof text === 'string' ? titleIn(redact(text.slice(0, 2 * OPENING_CHARACTERS)), name) : undefined;
    });
    return title || name;
  }

  async function documentsOf(entry: Entry, files: string[], redact: Redact) {
    const { root } = entry.checkout.project;
    const { folder } = entry.place;
    const documents: Document[] = [];
    const findings: Finding[] = [];
    for (const file of files.filter((each) => each.endsWith('.md'))) {
      const name = file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : path.posix.basename(file);
      // Hidden folders and replaced specs are Comet's bookkeeping.
      if (/^retired\/|(?:^|\/)\./.test(name)) continue;
      const read = await rendered(`${root}/${file}`, signature(root, file), () => {
        const text = readDocument(root, file) ?? '';
        if (isRefusal(text)) return text.findings;
        const shown = redact(text.slice(0, MOST_CHARACTERS));
        const view = { path: file, name, html: renderMarkdown(shown), truncated: text.length > MOST_CHARACTERS };
        return { view, lineOf: lineFinder(shown) };
      });
      if (Array.isArray(read)) findings.push(...read);
      else documents.push(read);
    }
    return { documents, findings };
  }

  return { titleOf, documentsOf };
}

export type Library = ReturnType<typeof library>;
