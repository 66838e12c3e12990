import { dump } from 'js-yaml';
import * as v from 'valibot';
import { textHash } from '../engine/digest.ts';
import { type Finding, isRefusal, type Refusal } from '../engine/finding.ts';
import { plainText } from './line-ends.ts';
import type { SpecBase } from './spec-base.ts';
import { bodyOf, REQUIREMENT_ID, type Section } from './spec-sections.ts';
import { conformYaml, keyLines, parseYaml } from './yaml.ts';

const SCHEMA = 'comet.native.delta.v1';
const MOST_BASE_REQUIREMENTS = 512;
const SEAL = /^# comet: (\w+)\n/;

const id = v.pipe(v.string(), v.regex(REQUIREMENT_ID, 'a requirement id such as export.csv'));
const hash = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/i, 'a SHA-256 in hex'), v.toLowerCase());
const body = v.pipe(v.string(), v.trim(), v.nonEmpty('text'));
const title = v.optional(v.string());
const operation = v.variant('operation', [
  v.strictObject({ id, operation: v.literal('add'), title, body }),
  v.strictObject({ id, operation: v.literal('modify'), expected_hash: hash, title, body }),
  v.strictObject({ id, operation: v.literal('remove'), expected_hash: hash }),
  v.strictObject({ id, operation: v.literal('rename'), to_id: id, expected_hash: hash, title, body: v.optional(body) }),
]);
const schema = v.strictObject({
  schema: v.literal(SCHEMA),
  capability: v.string(),
  base_hash: hash,
  base_version: v.pipe(v.number(), v.integer(), v.minValue(1)),
  // A spec with no text outside its requirements may have the hash of nothing here.
  legacy_hash: v.optional(
    v.pipe(
      hash,
      v.transform((value) => (value === textHash('') ? undefined : value)),
    ),
  ),
  base_requirements: v.optional(v.pipe(v.record(id, hash), v.maxEntries(MOST_BASE_REQUIREMENTS))),
  independent_requirements: v.optional(v.record(id, v.nullable(hash))),
  operations: v.array(operation),
});

export type NativeDelta = v.InferOutput<typeof schema>;
type Operation = v.InferOutput<typeof operation>;

export function parseNativeDelta(path: string, text: string): { value: NativeDelta } | Refusal {
  const parsed = parseYaml(path, text);
  return isRefusal(parsed) ? parsed : conformYaml(schema, parsed.data, path, text);
}

const sealOf = (text: string): string => textHash(text).slice(0, 16);

/** Whether the file is just as Comet wrote it, so that writing it again loses nothing of anybody's. */
export function isGenerated(text: string): boolean {
  const plain = plainText(text);
  return plain.match(SEAL)?.[1] === sealOf(plain.replace(SEAL, ''));
}

/** What the target does to each requirement that has an id. */
export function operationsOf(base: SpecBase, target: readonly Section[]): Operation[] {
  const written = target.flatMap((section): Operation[] => {
    if (section.id === null || section.hash === base.sections.get(section.key)) return [];
    const content = { ...(section.title && { title: section.title }), body: bodyOf(section) };
    const expected_hash = base.requirements.get(section.id);
    return expected_hash
      ? [{ id: section.id, operation: 'modify', expected_hash, ...content }]
      : [{ id: section.id, operation: 'add', ...content }];
  });
  const kept = new Set(target.map(({ id }) => id));
  const removed = [...base.requirements].filter(([id]) => !kept.has(id));
  return [...written, ...removed.map(([id, expected_hash]): Operation => ({ id, operation: 'remove', expected_hash }))];
}

export function renderNativeDelta(capability: string, base: SpecBase, operations: Operation[]): string {
  const delta: NativeDelta = {
    schema: SCHEMA,
    capability,
    base_hash: base.hash,
    base_version: 1,
    ...(base.legacy && { legacy_hash: base.legacy }),
    ...(base.requirements.size <= MOST_BASE_REQUIREMENTS && {
      base_requirements: Object.fromEntries(base.requirements),
    }),
    operations,
  };
  const text = dump(delta, { lineWidth: -1 });
  return `# comet: ${sealOf(text)}\n${text}`;
}

/** Where a delta that somebody wrote disagrees with itself, with the target spec, or with the base, if that is known. */
export function deltaFindings(
  { path, text, delta }: { path: string; text: string; delta: NativeDelta },
  { capability, target, base }: { capability: string; target: readonly Section[]; base: SpecBase | null },
): Finding[] {
  const lines = keyLines(text);
  const findings: Finding[] = [];
  const report = (key: string, id: Finding['id'], params: Finding['params']): void => {
    findings.push({ id, params, path, line: lines.get(key) ?? 1 });
  };
  const expect = (key: string, received: string | undefined, expected: string | undefined): void => {
    if (received !== expected) report(key, expected ? 'delta-value' : 'key-unknown', { key, expected: expected ?? '' });
  };
  expect('capability', delta.capability, capability);
  if (base) {
    expect('base_hash', delta.base_hash, base.hash);
    expect('legacy_hash', delta.legacy_hash, base.legacy);
    const listed = delta.base_requirements && new Map(Object.entries(delta.base_requirements));
    for (const id of new Set(listed && [...listed.keys(), ...base.requirements.keys()]))
      expect(`base_requirements.${id}`, listed?.get(id), base.requirements.get(id));
  }

  const named = new Set<string>();
  const byId = new Map(target.toReversed().map((section) => [section.id, section]));
  for (const [index, each] of delta.operations.entries()) {
    const key = `operations.${index}`;
    for (const id of each.operation === 'rename' ? [each.id, each.to_id] : [each.id]) {
      if (named.has(id)) report(key, 'delta-id-repeated', { id });
      named.add(id);
    }
    const arrives = each.operation === 'add' ? each.id : each.operation === 'rename' ? each.to_id : null;
    if (!agrees(each, byId) || (arrives !== null && base?.requirements.has(arrives)))
      report(key, 'delta-disagrees', { id: each.id, operation: each.operation });
    if (!base || each.operation === 'add') continue;
    if (!base.requirements.has(each.id)) report(key, 'delta-id-unknown', { id: each.id });
    else expect(`${key}.expected_hash`, each.expected_hash, base.requirements.get(each.id));
  }
  for (const { id, operation } of base ? operationsOf(base, target) : [])
    if (!named.has(id)) report('operations', 'delta-incomplete', { id, operation });
  return findings;
}

function agrees(each: Operation, target: ReadonlyMap<Section['id'], Section>): boolean {
  if (each.operation === 'remove') return !target.has(each.id);
  if (each.operation === 'rename' && target.has(each.id)) return false;
  const section = target.get(each.operation === 'rename' ? each.to_id : each.id);
  const words = (text: string): string => text.trim().replace(/\s+/g, ' ');
  const isSame = (said: string | undefined, found: string): boolean =>
    said === undefined || words(said) === words(found);
  return section !== undefined && isSame(each.body, bodyOf(section)) && isSame(each.title, section.title);
}
