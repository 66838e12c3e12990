import fs from 'node:fs';
import path from 'node:path';
import { type Finding, isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { isSecretFile } from '../../evidence/redact.ts';
import { ifPresent, listFolder, realPath, relativeTo } from '../../store/files.ts';
import { type Bundle, hashesOf, LIMITS, MB } from '../bundle.ts';
import { checkBundle } from '../check-bundle.ts';
import { checkPaths } from '../check-paths.ts';
import { textOf } from '../file-kinds.ts';
import { leftOutOf } from './left-out.ts';
import { readManifest } from './manifest.ts';

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s+[\w+/:-]{9}/;

/** A bundle with the folders that it was read from. */
export interface Source extends Bundle {
  folder: string;
  skills: { id: string; folder: string }[];
  /** What was found in the skills' folders and is not in the bundle. */
  leftOut: string[];
}

/** What has been found so far. `picked` pairs each path in the bundle with its file. */
interface Walk {
  root: string;
  isLeftOut(file: string): boolean;
  picked: [string, string][];
  size: number;
  leftOut: string[];
  faults: Finding[];
}

export function readSource(given: string): Source | Refusal {
  const root = realPath(path.resolve(given));
  const manifest = readManifest(root);
  if (isRefusal(manifest)) return manifest;
  const { rules, hooks, protocols } = manifest.resources;
  const skills = manifest.skills.map(({ id, path: folder }) => ({ id, folder: path.resolve(root, folder) }));
  const isLeftOut = leftOutOf(skills.map(({ folder }) => folder));
  if (isRefusal(isLeftOut)) return isLeftOut;
  const walk: Walk = { root, isLeftOut, picked: [], size: 0, leftOut: [], faults: [] };
  const scripts = hooks.map((hook) => ({ ...hook, file: `hooks/${hook.id}${path.extname(hook.path) || '.script'}` }));
  const singles = [
    ...rules.map((rule) => ({ ...rule, file: `rules/${rule.id}.md` })),
    ...protocols.map((each) => ({ ...each, file: `protocols/${each.id}${path.extname(each.path)}` })),
    ...scripts,
  ];
  for (const { path: from, file } of [
    ...manifest.skills.map((each) => ({ ...each, file: `skills/${each.id}` })),
    ...singles,
  ]) {
    const absolute = path.resolve(root, from);
    if (isInside(walk, absolute)) pick(walk, absolute, file);
  }
  if (isOversized(walk)) return refuse('gate', { id: 'bundle-too-large', params: LIMITS, path: root });
  walk.faults.push(...checkPaths(walk.picked.map(([name]) => name)));
  if (walk.faults.length) return refuse('gate', ...walk.faults);

  const files = new Map(
    walk.picked.map(([name, file]) => [name, withPlainLineEnds(unmarked(name, fs.readFileSync(file)))]),
  );
  const bundle: Bundle = {
    files,
    index: {
      schema: 'comet-harness.bundle.v1',
      ...manifest.metadata,
      requires: manifest.platforms.requires,
      hooks: scripts.map(({ path: _from, ...hook }) => hook),
      files: hashesOf(files),
    },
  };
  const keys = [...files].filter(([, bytes]) => PRIVATE_KEY.test(bytes.toString('latin1')));
  const empty = skills.filter(({ id }) => !files.has(`skills/${id}/SKILL.md`));
  const faults = [
    ...keys.map(([file]): Finding => ({ id: 'bundle-secret', path: file })),
    ...(empty.length
      ? empty.map(({ folder }): Finding => ({ id: 'bundle-file-missing', path: path.join(folder, 'SKILL.md') }))
      : checkBundle(bundle)),
  ];
  return faults.length ? refuse('gate', ...faults) : { ...bundle, folder: root, skills, leftOut: walk.leftOut.sort() };
}

const isOversized = ({ picked, size }: Walk): boolean => picked.length > LIMITS.files || size > LIMITS.unpackedMb * MB;

/** A manifest's path must stay in its folder, and pass through no link. */
function isInside({ root, faults }: Walk, file: string): boolean {
  const name = relativeTo(root, file);
  if (name === null) faults.push({ id: 'bundle-path-unsafe', path: file });
  else if (realPath(file) !== file) faults.push({ id: 'bundle-link', path: name });
  else return true;
  return false;
}

function pick(walk: Walk, file: string, name: string): void {
  if (isOversized(walk)) return;
  const shown = relativeTo(walk.root, file) ?? file;
  const stat = ifPresent(() => fs.lstatSync(file));
  if (!stat) walk.faults.push({ id: 'bundle-file-missing', path: shown });
  else if (walk.isLeftOut(file)) walk.leftOut.push(shown);
  else if (stat.isDirectory())
    // macOS may hand back a name decomposed.
    for (const { name: entry } of listFolder(file, '.'))
      pick(walk, path.join(file, entry), `${name}/${entry.normalize()}`);
  else if (!stat.isFile()) walk.faults.push({ id: 'bundle-link', path: shown });
  else if (isSecretFile(shown.toLowerCase())) walk.faults.push({ id: 'bundle-secret', path: shown });
  else {
    walk.picked.push([name, file]);
    walk.size += stat.size;
  }
}

/** A byte-order mark hides front matter. Other files keep theirs, which PowerShell, for one, relies on. */
const unmarked = (name: string, bytes: Buffer): Buffer =>
  /^(?:rules\/|skills\/[^/]+\/SKILL\.md$)/.test(name) && bytes.toString('hex', 0, 3) === 'efbbbf'
    ? bytes.subarray(3)
    : bytes;

/** Git gives a text file CRLF in some checkouts. */
function withPlainLineEnds(bytes: Buffer): Buffer {
  const text = bytes.includes('\r\n') ? textOf(bytes) : null;
  return text === null ? bytes : Buffer.from(text.replaceAll('\r\n', '\n'));
}
