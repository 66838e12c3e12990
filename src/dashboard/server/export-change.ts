import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../../changes/report.ts';
import { abridge, message, type Refusal, refuse } from '../../engine/finding.ts';
import { ifPresent, realPath, relativeTo } from '../../store/files.ts';
import { isIgnored } from '../../store/refs.ts';
import { replaceFile } from '../../store/replace-file.ts';
import type { Exported } from '../api.ts';
import type { BoardView, ChangeView, Language, Reader } from '../views.ts';
import { bitmapType } from './bitmaps.ts';
import { EXPORT_START, exportedPage } from './page.ts';

/** In base64 this stays within the 25 MB that review tools and mail accept. */
const IMAGE_BYTES = 15 * 1024 * 1024;

interface Source {
  root: string;
  reader: Reader;
  board: BoardView;
}

/** Writes one change as a page that needs no other file and no server. */
export async function exportChange(
  { root, reader, board: { project, workflows } }: Source,
  change: ChangeView,
  file: string,
): Promise<Report | Refusal> {
  if (!mayReplace(file)) return refuse('conflict', message('export-would-overwrite', { file }));
  const { id, name } = change.card;
  const { images, leftOut } = await inlineImages(reader, change);
  const viewsIn = async (language: Language): Promise<Exported['views'][Language]> => ({
    change: withoutLocalFiles((await reader.change(id, language)) ?? change, images),
    evidence: await reader.evidence(id, language),
  });
  const views = { en: await viewsIn('en'), 'zh-CN': await viewsIn('zh-CN') };
  const page = exportedPage({
    project,
    workflows: workflows.filter((workflow) => workflow.id === change.card.workflow),
    exportedAt: new Date().toISOString(),
    views: JSON.parse(JSON.stringify(views), (_key, value: unknown) =>
      typeof value === 'string' ? withoutMachinePaths(value) : value,
    ),
    images,
  });
  replaceFile(path.resolve(file), page);
  return {
    summary: message('exported', { name, file }),
    findings: [
      ...(leftOut.length ? [message('export-images-left-out', { names: abridge(leftOut) })] : []),
      ...((await countsAsSource(root, file)) ? [message('export-in-project', { file })] : []),
    ],
    data: { export: { change: name, file: path.resolve(file), bytes: Buffer.byteLength(page) } },
  };
}

/** Only a path that exists here is this machine's: a URL's path or an example in a document is not. */
function withoutMachinePaths(text: string): string {
  return text.replace(/(?<![\w./~<-])(?:\b[a-z]:)?(?:[/\\][\p{L}\p{N}_.@+-]+){2,}/giu, (found) =>
    /^\/(?:usr|bin|dev|etc|proc)\//.test(found) || !fs.existsSync(found.replace(/\.$/, ''))
      ? found
      : `…/${path.basename(found)}`,
  );
}

async function countsAsSource(root: string, file: string): Promise<boolean> {
  const inside = relativeTo(root, realPath(path.resolve(file)));
  return inside !== null && !(await isIgnored(root, inside));
}

function mayReplace(file: string): boolean {
  const stat = ifPresent(() => fs.lstatSync(file));
  if (!stat?.isFile()) return !stat;
  const start = Buffer.alloc(EXPORT_START.length);
  const descriptor = fs.openSync(file, 'r');
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  return start.toString() === EXPORT_START;
}

async function inlineImages(reader: Reader, { checks }: ChangeView) {
  const images: Exported['images'] = {};
  const leftOut: string[] = [];
  let room = IMAGE_BYTES;
  for (const { name, ref } of checks.flatMap(({ artifacts }) => artifacts.filter(({ isImage }) => isImage))) {
    const file = await reader.resolve(ref);
    const type = file && bitmapType(file);
    if (file && type && fs.statSync(file).size <= room) {
      const bytes = fs.readFileSync(file);
      room -= bytes.length;
      images[ref] = `data:${type};base64,${bytes.toString('base64')}`;
    } else leftOut.push(name);
  }
  return { images, leftOut };
}

/** The refused writes come from this machine's event log, and may name paths outside the project. */
function withoutLocalFiles(change: ChangeView, images: Exported['images']): ChangeView {
  const checks = change.checks.map((check) => ({
    ...check,
    log: null,
    artifacts: check.artifacts.filter(({ ref }) => Object.hasOwn(images, ref)),
  }));
  return { ...change, checks, refusedWrites: [] };
}
