import path from 'node:path';
import type { Report } from '../../changes/report.ts';
import { splitFrontMatter } from '../../documents/front-matter.ts';
import { markdownExcess } from '../../documents/limits.ts';
import { lintSkill } from '../../documents/skill.ts';
import { fileLinks, placeholderFindings } from '../../documents/skill-prose.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { exists, realPath, relativeTo } from '../../store/files.ts';
import { estimateTokens } from './estimate-tokens.ts';

const SKILL = 'SKILL.md';

/** A skill may well show conflict markers, so only the limits hold. */
function readProse(base: string, file: string): string | null | Refusal {
  const text = readDocument(base, file);
  const excess = typeof text === 'string' && markdownExcess(text);
  return excess ? refuse('gate', { ...excess, path: file }) : text;
}

/** Lints SKILL.md and the Markdown that it leads to. `given` starts from `base`, and findings name files by it. */
export function lintFolder(base: string, given: string): Report | Refusal {
  const folder = (path.basename(given) === SKILL ? path.dirname(given) : given).replaceAll(path.sep, '/');
  const absolute = path.resolve(base, folder);
  const shown = (file: string): string => path.posix.join(folder, file);
  const saved = readProse(base, shown(SKILL)) ?? refuse('gate', { id: 'skill-missing', path: shown(SKILL) });
  if (isRefusal(saved)) return saved;
  const text = saved.replace(/^\uFEFF/, '');

  const { head: frontMatter, body } = splitFrontMatter(text);
  // The folder's name counts, and "." does not show it.
  const findings = lintSkill(path.join(absolute, SKILL), text).map(
    (each): Finding => ({ ...each, path: shown(SKILL) }),
  );
  if (text !== saved) findings.push({ id: 'skill-marked', path: shown(SKILL), line: 1 });
  if (frontMatter && !body.trim()) findings.push({ id: 'skill-empty', path: shown(SKILL), line: 1 });
  const bodies = new Map([[SKILL, body]]);
  for (const [file, prose] of bodies) {
    findings.push(...placeholderFindings(shown(file), prose));
    for (const { target, line } of fileLinks(prose)) {
      const inside = relativeTo(realPath(absolute), realPath(path.resolve(absolute, path.dirname(file), target)));
      const place = { params: { target }, path: shown(file), line };
      if (inside === null) findings.push({ id: 'skill-link-outside', ...place });
      else if (!exists(absolute, inside)) findings.push({ id: 'skill-link-broken', ...place });
      else if (inside.endsWith('.md') && !bodies.has(inside)) {
        const linked = readProse(base, shown(inside)) ?? '';
        if (isRefusal(linked)) findings.push(...linked.findings);
        else bodies.set(inside, linked);
      }
    }
  }

  const tokens = {
    frontMatter: estimateTokens(frontMatter),
    skill: estimateTokens(text),
    linked: estimateTokens([...bodies.values()].slice(1).join('')),
  };
  return {
    summary: message(findings.length ? 'skill-unclean' : 'skill-clean', { folder }),
    ...(findings.length > 0 && refuse('gate', ...findings)),
    details: [message('skill-tokens', tokens)],
    data: { tokens: { ...tokens, estimateOf: 'o200k_base' } },
  };
}
