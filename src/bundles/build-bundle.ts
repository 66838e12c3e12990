import path from 'node:path';
import type { Report } from '../changes/report.ts';
import { sha256 } from '../engine/digest.ts';
import { abridge, isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { arrange } from '../hosts/arrange.ts';
import type { Scope } from '../hosts/platform.ts';
import { knownPlatforms } from '../install/site.ts';
import { realPath, relativeTo } from '../store/files.ts';
import { obstacleTo } from '../store/output-path.ts';
import { packFiles, writeArchive } from './archive/write-archive.ts';
import { contentOf, labelOf, withIndex } from './bundle.ts';
import { compile, gapFindings } from './compile.ts';
import { readSource, type Source } from './source/read-source.ts';

interface Request {
  out: string | undefined;
  platforms: string[] | undefined;
  scope: Scope;
  dryRun: boolean;
}

/** Where an archive goes. Never into a skill, whose content it would become part of. */
export function outputFile(source: Source, out: string | undefined, ending: string): string | Refusal {
  const skillAround = (file: string) => source.skills.find(({ folder }) => relativeTo(folder, realPath(file)) !== null);
  const name = `${source.index.name}-${source.index.version}${ending}`;
  const file = out ? path.resolve(out) : path.resolve(skillAround(process.cwd())?.folder.concat('/..') ?? '.', name);
  return skillAround(file) ? refuse('usage', { id: 'bundle-out-inside', path: file }) : (obstacleTo(file) ?? file);
}

/** Writes a folder's archive, and says what the given platforms make of it. */
export async function buildBundle(folder: string, request: Request): Promise<Report | Refusal> {
  const platforms = knownPlatforms(request.platforms ?? []);
  if (isRefusal(platforms)) return platforms;
  const source = readSource(folder);
  if (isRefusal(source)) return source;
  const file = outputFile(source, request.out, '.bundle.tgz');
  if (isRefusal(file)) return file;
  const archive = await packFiles(withIndex(source));
  if (isRefusal(archive)) return archive;
  const { index, leftOut } = source;
  const refusal = !request.dryRun && (await writeArchive(file, archive, index.name));
  if (refusal) return refusal;

  const compiled = arrange(platforms, request.scope).map((platform) => compile(source, platform, request.scope, '~'));
  const layouts = compiled.map(({ platform, files, block, hooks, gaps }) => ({
    id: platform.id,
    files: [...new Set([...files.keys(), ...(block ? [block.path] : []), ...hooks.map((each) => each.settings.path)])],
    unsupported: gaps,
  }));
  const hash = sha256(archive);
  return {
    summary: message(request.dryRun ? 'bundle-planned' : 'bundle-built', { bundle: labelOf(index), file }),
    findings: compiled.flatMap(gapFindings),
    details: [
      message('bundle-files', { count: source.files.size, files: abridge(Object.keys(index.files)) }),
      ...(leftOut.length ? [message('bundle-left-out', { files: abridge(leftOut) })] : []),
      ...layouts.map(({ id, files }) => message('bundle-row', { name: id, text: abridge(files) })),
      message('bundle-row', { name: 'SHA-256', text: hash }),
    ],
    data: { archive: file, sha256: hash, content: contentOf(index), manifest: index, leftOut, platforms: layouts },
  };
}
