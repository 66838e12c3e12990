import * as v from 'valibot';
import { conform, mapping } from '../../documents/conform.ts';
import { conformYaml, parseYaml } from '../../documents/yaml.ts';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { hookEntries, metadataEntries, nameSchema, requiresSchema } from '../bundle.ts';
import { frontMatterOf } from '../front-matter.ts';

const MANIFEST = 'bundle.yaml';
const SKILL = 'SKILL.md';
const FIRST_VERSION = '0.1.0';

const part = v.object({ id: nameSchema, path: v.string() });
const manifestSchema = v.object({
  apiVersion: v.literal('comet/v1alpha1'),
  kind: v.literal('SkillBundle'),
  metadata: v.object(metadataEntries),
  skills: v.array(part),
  // Strict, because a resource that is passed over would be missing from the bundle without a word.
  resources: v.optional(
    v.strictObject({
      rules: v.optional(v.array(part), []),
      hooks: v.optional(v.array(v.object({ ...hookEntries, path: v.string() })), []),
      protocols: v.optional(v.array(part), []),
    }),
    {},
  ),
  platforms: v.optional(v.object({ requires: requiresSchema }), {}),
});
export type Manifest = Omit<v.InferOutput<typeof manifestSchema>, 'apiVersion' | 'kind'>;

const frontMatterSchema = mapping({ metadata: v.optional(mapping({}), {}) });

/** The folder's `bundle.yaml`, or for a skill's folder the manifest that its front matter implies. */
export function readManifest(folder: string): Manifest | Refusal {
  const text = readDocument(folder, MANIFEST);
  if (isRefusal(text)) return text;
  if (text === null) return manifestOfSkill(folder);
  const parsed = parseYaml(MANIFEST, text);
  const manifest = isRefusal(parsed) ? parsed : conformYaml(manifestSchema, parsed.data, MANIFEST, text);
  return isRefusal(manifest) ? manifest : manifest.value;
}

function manifestOfSkill(folder: string): Manifest | Refusal {
  const text = readDocument(folder, SKILL) ?? refuse('usage', { id: 'bundle-source-missing', path: folder });
  if (isRefusal(text)) return text;
  const locate = () => ({ path: SKILL, line: 1 });
  const parsed = frontMatterOf(SKILL, text);
  const fields = isRefusal(parsed) ? parsed : conform(frontMatterSchema, parsed.data, locate);
  if (isRefusal(fields)) return fields;
  const { version = FIRST_VERSION, author } = fields.value.metadata;
  const metadata = conform(v.object(metadataEntries), { ...fields.value, version, author }, locate);
  if (isRefusal(metadata)) return metadata;
  return {
    metadata: metadata.value,
    skills: [{ id: metadata.value.name, path: '.' }],
    resources: { rules: [], hooks: [], protocols: [] },
    platforms: { requires: [] },
  };
}
