import { splitFrontMatter } from '../documents/front-matter.ts';
import { parseYaml } from '../documents/yaml.ts';
import { type Refusal, refuse } from '../engine/finding.ts';

/** The fields that a SKILL.md begins with. */
export function frontMatterOf(path: string, text: string): { data: unknown } | Refusal {
  const { yaml } = splitFrontMatter(text);
  return yaml === undefined ? refuse('gate', { id: 'skill-no-front-matter', path, line: 1 }) : parseYaml(path, yaml);
}
