import * as v from 'valibot';
import { type Finding, isRefusal } from '../engine/finding.ts';
import { isPlaceholder } from './content-rules.ts';
import { splitFrontMatter } from './front-matter.ts';
import { conformYaml, keyLines, parseYaml } from './yaml.ts';

const NAME = /^[\p{Ll}\p{Lo}\p{Nd}]+(?:-[\p{Ll}\p{Lo}\p{Nd}]+)*$/u;
const MOST_CHARACTERS = { name: 64, description: 1024, compatibility: 500 };
const MOST_LINES = 500;

const text = v.optional(v.string());
const FIELDS = {
  name: v.string(),
  description: v.string(),
  license: text,
  compatibility: text,
  metadata: v.optional(
    v.pipe(
      v.custom<unknown>((value) => !Array.isArray(value), 'Object'),
      v.record(v.string(), v.string()),
    ),
  ),
  'allowed-tools': text,
};

/** What keeps a SKILL.md from meeting the Agent Skills specification, in line order. `path` includes the skill's folder. */
export function lintSkill(path: string, content: string): Finding[] {
  const { yaml } = splitFrontMatter(content);
  if (yaml === undefined) return [{ id: 'skill-no-front-matter', path, line: 1 }];
  const parsed = parseYaml(path, yaml);
  if (isRefusal(parsed)) return parsed.findings;

  const shape = conformYaml(v.object(FIELDS), parsed.data, path, yaml);
  const fields = typeof parsed.data === 'object' && !Array.isArray(parsed.data) ? { ...parsed.data } : {};
  const lines = keyLines(yaml);
  const findings = [
    ...(isRefusal(shape) ? shape.findings : []),
    ...Object.entries(fields).flatMap(([key, value]) =>
      faultsOf(key, value, path).map((fault) => ({ ...fault, path, line: lines.get(key) ?? 1 })),
    ),
  ];
  if (content.trimEnd().split('\n').length > MOST_LINES)
    findings.push({ id: 'skill-too-long', params: { most: MOST_LINES }, path, line: MOST_LINES + 1 });
  return findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function faultsOf(key: string, value: unknown, path: string): Finding[] {
  if (!Object.hasOwn(FIELDS, key)) return [{ id: 'skill-field-unknown', params: { key } }];
  if (typeof value !== 'string' || !(key in MOST_CHARACTERS)) return [];
  const most = MOST_CHARACTERS[key as keyof typeof MOST_CHARACTERS];
  const faults: Finding[] = [];
  if (!value.trim() || [...value].length > most) faults.push({ id: 'skill-field-length', params: { key, most } });
  else if (key === 'description' && isPlaceholder(value)) faults.push({ id: 'skill-placeholder' });
  if (key !== 'name' || !value.trim()) return faults;
  const folder = path.split(/[/\\]/).at(-2) ?? '';
  if (!NAME.test(value)) faults.push({ id: 'skill-name-form', params: { name: value } });
  // macOS may hand back a folder's name decomposed.
  if (value.normalize() !== folder.normalize())
    faults.push({ id: 'skill-name-folder', params: { name: value, folder } });
  return faults;
}
