import * as v from 'valibot';
import { abridge, type Finding, isRefusal } from '../engine/finding.ts';
import type { Item } from '../engine/state.ts';
import { isName } from './names.ts';
import { parseTypedYaml } from './typed-data.ts';
import { conformYaml, keyLines } from './yaml.ts';

const VERSIONS = ['comet.native.children.v2', 'comet.native.children.v1'] as const;
const filled = v.pipe(v.string(), v.trim(), v.nonEmpty('text'));
const list = <Entry extends v.GenericSchema>(entry: Entry) =>
  v.pipe(
    v.unknown(),
    v.transform((value) => [value].flat()),
    v.array(entry),
  );
const itemId = v.pipe(filled, v.toUpperCase());

const schema = v.strictObject({
  schema: v.picklist(VERSIONS),
  acceptance_index: v.nullish(v.record(itemId, v.strictObject({ source: filled, text: filled }))),
  children: v.pipe(
    v.array(
      v.strictObject({
        name: v.pipe(filled, v.check(isName, 'a name such as csv-writer')),
        summary: v.nullish(v.pipe(filled, v.maxLength(2000, '<= 2000')), undefined),
        depends_on: v.nullish(list(filled), []),
        covers: v.nullish(list(itemId), []),
        writes: v.nullish(v.pipe(list(filled), v.nonEmpty('a path'))),
        check: v.nullish(filled),
      }),
    ),
    v.nonEmpty('a child'),
  ),
});

export type Child = v.InferOutput<typeof schema>['children'][number] & { line: number };

/** Another tool keeps an item's label, emphasis and punctuation as they were typed. */
const gist = (text: string): string => text.replace(/^\W*A\d+/, '').replace(/[^\p{L}\p{N}]/gu, '');

/** Reads children.yaml, and checks it against the acceptance items. `brief` is the source of those that must be covered. */
export function parseChildren(
  path: string,
  text: string,
  items: readonly Item[],
  brief: string,
): { children: Child[]; findings: Finding[] } {
  const parsed = parseTypedYaml(path, text);
  if (!isRefusal(parsed) && !Object.keys(parsed.data as object).length)
    return { children: [], findings: [{ id: 'children-format', path, line: 1 }] };
  const checked = isRefusal(parsed) ? parsed : conformYaml(schema, parsed.data, path, text);
  if (isRefusal(checked)) return { children: [], findings: checked.findings };

  const lines = keyLines(text);
  const lineOf = (key: string): number => lines.get(key) ?? 1;
  const children = checked.value.children.map((child, index) => ({ ...child, line: lineOf(`children.${index}`) }));
  const index = Object.entries(checked.value.acceptance_index ?? {});
  const byId = new Map(items.map((item) => [item.id, item]));
  const findings: Finding[] = [];
  for (const [id, entry] of index) {
    const { source = '', text: wanted = '-' } = byId.get(id) ?? {};
    if (entry.source !== source || gist(entry.text) !== gist(wanted))
      findings.push({
        id: 'children-index',
        params: { id, source, text: wanted },
        path,
        line: lineOf(`acceptance_index.${id}`),
      });
  }
  for (const { name, covers, summary, line } of children) {
    const unknown = covers.filter((id) => !byId.has(id));
    if (unknown.length)
      findings.push({
        id: 'children-covers-unknown',
        params: { ids: abridge(unknown), count: items.length },
        path,
        line,
      });
    if (!covers.length && !summary) findings.push({ id: 'children-aimless', params: { task: name }, path, line });
  }
  // Children that only have summaries divide the work by those, and the parent's verification covers the items.
  const covered = new Set(children.flatMap(({ covers }) => covers));
  const owed =
    covered.size || index.length
      ? [...items.flatMap(({ id, source }) => (source === brief ? id : [])), ...index.map(([id]) => id)]
      : [];
  const uncovered = [...new Set(owed)].filter((id) => !covered.has(id));
  if (uncovered.length)
    findings.push({ id: 'children-uncovered', params: { ids: abridge(uncovered) }, path, line: lineOf('children') });
  return { children, findings };
}
