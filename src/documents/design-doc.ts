import * as v from 'valibot';
import { type Finding, isRefusal } from '../engine/finding.ts';
import { boldTitleFindings } from './bold-titles.ts';
import { hasContent } from './content-rules.ts';
import { withValues } from './flat-yaml.ts';
import { splitFrontMatter } from './front-matter.ts';
import { byteOrderMarkOf, inLineEndsOf } from './line-ends.ts';
import { type Block, oneLine, parseMarkdown, wording } from './markdown.ts';
import { findSections } from './sections.ts';
import { conformYaml, parseYaml } from './yaml.ts';

const REQUIREMENT = /^(?:(?:requirement|scenario)\s*[:：]|(?:added|modified|removed|renamed) requirements$)/i;
// The existing tool appends its marks whether or not the document has them.
const REPEATED_MARK = /^(status|archived-with):.*(?=[\s\S]*^\1:)/gm;
const DIVERGENCE = { divergence: ['Implementation Divergence', '实现偏差'] };

/** Reads the design document of the change `name`. Recording a divergence leaves its wording as it was. */
export function parseDesignDoc(
  path: string,
  source: string,
  name: string,
): { wording: string[]; handoffHash: string | null; findings: Finding[] } {
  const { head, yaml, body } = splitFrontMatter(source);
  const blocks = parseMarkdown(body);
  const { handoffHash, findings } = readFrontMatter(path, yaml?.replace(REPEATED_MARK, '') ?? null, name);
  const divergences = findSections(blocks, DIVERGENCE).get('divergence') ?? [];
  const notes = new Set(divergences.flatMap(({ heading, blocks }) => [heading, ...blocks]));
  const design = blocks.filter((block) => !notes.has(block));
  findings.push(...boldTitleFindings({ path, text: body }, design, DIVERGENCE, new Map()));
  if (!hasContent(design)) findings.push({ id: 'design-doc-empty', path, line: head.split('\n').length });
  for (const { line } of blocks.filter(statesRequirement)) findings.push({ id: 'design-doc-requirement', path, line });
  return { wording: design.map(wording), handoffHash, findings };
}

function statesRequirement(block: Block): boolean {
  return block.kind === 'heading' && REQUIREMENT.test(oneLine([block]));
}

function readFrontMatter(
  path: string,
  yaml: string | null,
  name: string,
): { handoffHash: string | null; findings: Finding[] } {
  const missing: Finding = { id: 'design-doc-front-matter', params: { change: name }, path, line: 1 };
  if (yaml === null) return { handoffHash: null, findings: [missing] };
  const parsed = parseYaml(path, yaml);
  if (isRefusal(parsed)) return { handoffHash: null, findings: parsed.findings };
  const { data } = parsed;
  if (typeof data !== 'object' || Array.isArray(data)) return { handoffHash: null, findings: [missing] };
  const schema = v.looseObject({
    canonical_spec: v.literal('openspec'),
    comet_change: v.optional(v.literal(name)),
    role: v.optional(v.literal('technical-design')),
  });
  const checked = conformYaml(schema, data, path, yaml);
  const hash = (data as Record<string, unknown>).handoff_hash;
  return { handoffHash: hash ? String(hash) : null, findings: isRefusal(checked) ? checked.findings : [] };
}

/** Sets keys in a document's front matter, which is added if there is none. It must be valid YAML if there is. */
export function withFrontMatterValues(source: string, values: Record<string, string>): string {
  const { yaml } = splitFrontMatter(source);
  if (yaml !== undefined) return withValues(yaml, values) + source.slice(yaml.length);
  const mark = byteOrderMarkOf(source);
  return withFrontMatterValues(mark + inLineEndsOf(source, '---\n---\n\n') + source.slice(mark.length), values);
}
