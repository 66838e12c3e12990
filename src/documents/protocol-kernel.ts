import * as v from 'valibot';
import { mapping } from './conform.ts';
import { CHANGE_ID, type Protocol } from './protocol.ts';
import { type Fault, isClosed, RESERVED } from './protocol-faults.ts';

// flow-comet's protocol JSON, which it calls a workflow kernel. Only what it acts on is read.

const texts = v.array(v.string());
const binding = v.union([v.string(), mapping({ skill: v.string(), enforcement: v.optional(v.string()) })]);
const artifact = mapping({ required: v.optional(v.boolean()), paths: texts, pathBase: v.optional(v.string()) });

export const kernelSchema = mapping({
  schemaVersion: v.literal(1),
  name: v.optional(v.string(), ''),
  goal: v.optional(v.string()),
  nodes: v.array(
    mapping({
      id: v.string(),
      label: v.optional(v.string()),
      responsibility: v.optional(v.string()),
      implementation: v.nullish(binding),
      requiredSkillCalls: v.optional(v.array(binding), []),
      augmentations: v.optional(v.array(binding), []),
      outputSchemas: v.optional(texts, []),
      disabled: v.optional(v.boolean()),
    }),
  ),
  outputSchemas: v.optional(v.array(mapping({ id: v.string(), artifacts: v.optional(v.array(artifact), []) })), []),
  writeWhitelist: v.optional(v.record(v.string(), texts)),
});

type Kernel = v.InferOutput<typeof kernelSchema>;
type Written = Protocol['nodes'][number];

const FOLDER = `.specs/${CHANGE_ID}`;
const ARCHIVED = `.specs/archive/*-${CHANGE_ID}`;
/** With no whitelist, these are the nodes of flow-comet's own that write source. */
const BUILDING = ['execute', 'subagent-execute'];

function slug(name: string, fallback: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const id = words.join('-').slice(0, 36).replace(/-$/, '');
  return /^[a-z]/.test(id) ? id : fallback;
}

/** flow-comet's own skills drive its scripts, whose work Comet does. */
function skillsOf({ implementation, requiredSkillCalls, augmentations }: Kernel['nodes'][number]): string[] {
  const names = [...(implementation ? [implementation] : []), ...requiredSkillCalls, ...augmentations].flatMap(
    (each) => (typeof each === 'string' ? each : each.enforcement === 'advisory' ? [] : each.skill),
  );
  return [...new Set(names)].filter((name) => name && !/^flow-comet(?:-|$)/.test(name));
}

/** What is to be in the archive is written in the change's folder, which Comet then moves. */
function artifactsOf({ required, paths, pathBase }: v.InferOutput<typeof artifact>): NonNullable<Written['artifacts']> {
  const whole = paths
    .map((path) => (pathBase === 'specs-root' ? `.specs/${path}` : path).replace(ARCHIVED, FOLDER))
    .filter((path) => path.replace(/\/$/, '') !== FOLDER);
  if (required === false || !whole.length) return [];
  return whole.every((path) => path.startsWith(`${FOLDER}/`))
    ? [{ path: whole.map((path) => path.slice(FOLDER.length + 1)) }]
    : [{ path: whole, in: 'project' }];
}

function writesOf(id: string, { writeWhitelist }: Kernel): string[] {
  const listed = writeWhitelist && (Object.hasOwn(writeWhitelist, id) ? writeWhitelist[id] : []);
  return (listed ?? ['.specs/', ...(BUILDING.includes(id) ? [''] : [])])
    .map((prefix) => prefix.replace(/\/$/, '') || '.')
    .map((path) => (path === '.specs' ? FOLDER : path))
    .filter((path) => !isClosed(path));
}

/** The array's order is the route. `origins` gives each node's place in the kernel's list. */
export function fromKernel(kernel: Kernel): { protocol: Protocol; origins: number[]; faults: Fault[] } {
  const enabled = kernel.nodes.flatMap((node, origin) => (node.disabled ? [] : { node, origin }));
  const schemas = new Map(kernel.outputSchemas.map(({ id, artifacts }) => [id, artifacts]));
  const nodes = enabled.map(({ node, origin }): Written => {
    const id = slug(node.id, `node-${origin + 1}`);
    return {
      id: RESERVED.includes(id) ? `pre-${id}` : id,
      title: node.label?.trim() || undefined,
      instructions: node.responsibility?.trim() || undefined,
      skills: skillsOf(node),
      artifacts: node.outputSchemas.flatMap((each) => schemas.get(each)?.flatMap(artifactsOf) ?? []),
      writes: writesOf(node.id, kernel),
    };
  });
  const faults = enabled.flatMap(({ node }, index) =>
    node.outputSchemas.flatMap((id): Fault[] =>
      schemas.has(id) ? [] : [{ id: 'protocol-output-unknown', params: { id }, at: ['nodes', index] }],
    ),
  );
  return {
    protocol: { protocol: 1, name: slug(kernel.name, 'protocol'), goal: kernel.goal?.trim() || undefined, nodes },
    origins: enabled.map(({ origin }) => origin),
    faults,
  };
}
