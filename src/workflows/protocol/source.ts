import path from 'node:path';
import { isName } from '../../documents/names.ts';
import type { Route } from '../../documents/protocol-route.ts';
import { parseProtocol } from '../../documents/protocol-text.ts';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { exists, realPath, relativeTo } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { EXTENSIONS, PROTOCOLS } from './names.ts';
import { installedSkills, isInstalled, type Skill } from './skills.ts';

const LIMIT_MB = 2;

/** The file that a name or a path stands for. A path starts from the working folder, or else from the project's root. */
export function protocolFile(root: string, wanted: string): string | Refusal | null {
  const candidates = isName(wanted)
    ? EXTENSIONS.map((extension) => path.join(root, PROTOCOLS, wanted + extension))
    : [path.resolve(wanted), path.resolve(root, wanted)];
  const found = candidates.filter((file) => exists(root, file));
  if (!found.length)
    return EXTENSIONS.includes(path.extname(wanted)) ? refuse('usage', { id: 'protocol-missing', path: wanted }) : null;
  const inside = found.map((file) => relativeTo(root, realPath(file))).find(Boolean);
  return inside ?? refuse('usage', { id: 'protocol-outside', path: wanted });
}

export function readProtocol({ root, config }: Project, file: string): Route | Refusal {
  const text = readDocument(root, file) ?? '';
  if (isRefusal(text)) return text;
  if (Buffer.byteLength(text) > LIMIT_MB * 2 ** 20)
    return refuse('gate', { id: 'file-too-large', params: { limit: LIMIT_MB }, path: file });
  let skills: Skill[] | undefined;
  return parseProtocol(file, text, {
    hasSkill(name) {
      skills ??= installedSkills(root);
      return isInstalled(name, skills);
    },
    hasCheck: (id) => config.checks.some((check) => check.id === id),
  });
}
