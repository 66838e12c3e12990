import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { readTypedYaml } from '../documents/typed-data.ts';
import { keyLines } from '../documents/yaml.ts';
import { type Finding, isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { seconds } from '../store/config-values.ts';
import { readDocument } from '../store/documents.ts';
import { ifPresent, relativeTo } from '../store/files.ts';

/** Where a skill keeps its manifest. */
export const MANIFEST = 'comet/eval.yaml';
const FOLDERS = ['workspace', 'heldBack', 'solution'] as const;

const text = v.pipe(v.string(), v.regex(/\S/, 'text'));
const name = v.pipe(v.string(), v.regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u, 'a-name-like-this'));
const inWorkspace = v.pipe(
  text,
  v.check((file) => !/^(?:[/\\]|\w:)|(?:^|[/\\])\.\.(?:[/\\]|$)/.test(file), 'a path inside the workspace'),
);
const whole = (most: number) =>
  v.pipe(v.number(), v.integer(`1 … ${most}`), v.minValue(1, `1 … ${most}`), v.maxValue(most, `1 … ${most}`));

const share = v.pipe(v.number(), v.minValue(0, '0 … 1'), v.maxValue(1, '0 … 1'));
const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const texts = v.optional(v.record(inWorkspace, v.array(text)), {});
const pattern = v.pipe(text, v.check(isPattern, 'a regular expression'));

const SIMULATED_USER = {
  /** The replies to a question that matches `when`. */
  answers: list(v.strictObject({ when: pattern, say: text })),
  /** The reply to any other question. */
  user: v.optional(text),
};

const TASK = v.strictObject({
  name,
  description: v.optional(text),
  prompt: text,
  /** The starting tree. Without one, the agent starts in an empty folder. */
  workspace: v.optional(text),
  /** Laid over the workspace after the agent has finished, for `expect.commands` to run. */
  heldBack: v.optional(text),
  /** Laid over the starting tree, it passes every check. No agent sees it. */
  solution: v.optional(text),
  timeout: v.optional(seconds),
  expect: v.optional(
    v.strictObject({
      files: list(inWorkspace),
      absent: list(inWorkspace),
      contains: texts,
      lacks: texts,
      json: list(v.strictObject({ file: inWorkspace, path: v.string(), equals: v.unknown() })),
      commands: list(v.strictObject({ run: text, timeout: v.optional(seconds, 120) })),
    }),
    {},
  ),
  rubric: list(text),
  ...SIMULATED_USER,
});

const SOURCED = v.strictObject({ source: text, name: v.optional(name) });

const AGENT = {
  agent: v.optional(text),
  model: v.optional(text),
  baseUrl: v.optional(text),
  command: v.optional(v.pipe(v.array(text), v.minLength(1, '[program, …]'))),
};

const SCHEMA = v.strictObject({
  apiVersion: v.literal('comet.eval/v1alpha1'),
  kind: v.literal('SkillEvalManifest'),
  metadata: v.strictObject({ name, description: v.optional(text) }),
  /** Absent from a suite of tasks for comparing workflows. */
  skill: v.optional(v.strictObject({ name, source: v.optional(text, '..'), profile: v.optional(text) })),
  evaluation: v.optional(
    v.strictObject({
      tasks: list(v.lazy((task) => (task && typeof task === 'object' && 'source' in task ? SOURCED : TASK))),
      /** The tasks that `--quick` runs. */
      recommendedTasks: list(name),
      baselineTreatments: v.optional(v.array(v.literal('CONTROL')), ['CONTROL']),
      /** Files that every task must leave. */
      expectedArtifacts: list(inWorkspace),
      count: v.optional(whole(1000), 3),
      threshold: v.optional(share),
    }),
    {},
  ),
  interaction: v.optional(
    v.strictObject({
      mode: v.optional(v.picklist(['none', 'auto_user'])),
      maxTurns: v.optional(whole(100), 12),
      ...SIMULATED_USER,
    }),
    {},
  ),
  execution: v.optional(v.strictObject({ ...AGENT, timeout: v.optional(seconds, 900) }), {}),
  judge: v.optional(v.strictObject(AGENT), {}),
  reporting: v.optional(v.strictObject({ suite: v.optional(v.picklist(['local', 'langsmith'])) }), {}),
});

/** Its folders are absolute. */
export type Task = v.InferOutput<typeof TASK>;

/** `skill.source` is absolute. `hidden` is every file and folder that tells of the tasks, which no agent may see. */
export type Manifest = v.InferOutput<typeof SCHEMA> & { file: string; tasks: Task[]; hidden: string[] };

/** Reads a manifest and the tasks that it names. Findings give paths from `root`. */
export function readManifest(root: string, file: string): Manifest | Refusal {
  const absolute = path.resolve(root, file);
  const read = readYaml(root, absolute, SCHEMA);
  if (isRefusal(read)) return read;
  const { value, at } = read;
  const base = path.dirname(absolute);
  const findings: Finding[] = [];
  const tasks: Task[] = [];
  const hidden = [absolute];
  for (const [index, entry] of value.evaluation.tasks.entries()) {
    const within = (key: string): Place => at(`evaluation.tasks.${index}.${key}`);
    const task = 'source' in entry ? readTask(root, path.resolve(base, entry.source)) : placed(entry, base, within);
    if ('source' in entry) hidden.push(...['.', 'task.yaml'].map((each) => path.resolve(base, entry.source, each)));
    if (isRefusal(task)) {
      findings.push(...task.findings);
      continue;
    }
    const name = entry.name ?? task.name;
    // Records are files, and some file systems ignore case.
    if (tasks.some((other) => other.name.toLowerCase() === name.toLowerCase()))
      findings.push({ id: 'eval-task-repeated', params: { name }, ...at(`evaluation.tasks.${index}`) });
    const files = [...new Set([...task.expect.files, ...value.evaluation.expectedArtifacts])];
    const expect = { ...task.expect, files };
    if (Object.values(expect).every((checks) => !Object.keys(checks).length))
      findings.push({ id: 'eval-task-unchecked', params: { name }, ...at(`evaluation.tasks.${index}`) });
    tasks.push({ ...task, name, expect });
    hidden.push(...FOLDERS.flatMap((key) => task[key] ?? []));
  }
  const known = tasks.map((task) => task.name);
  for (const name of findings.length ? [] : value.evaluation.recommendedTasks.filter((each) => !known.includes(each)))
    findings.push({
      id: 'eval-task-unknown',
      params: { name, known: known.join(', ') },
      ...at('evaluation.recommendedTasks'),
    });
  if (findings.length) return refuse('gate', ...findings);
  const skill = value.skill && { ...value.skill, source: path.resolve(base, value.skill.source) };
  return { ...value, skill, file: absolute, tasks, hidden };
}

type Place = Pick<Finding, 'path' | 'line'>;

function readYaml<Schema extends v.GenericSchema>(
  root: string,
  file: string,
  schema: Schema,
): { value: v.InferOutput<Schema>; at(key: string): Place } | Refusal {
  const shown = relativeTo(root, file) ?? file;
  const source = readDocument(root, shown) ?? refuse('gate', { id: 'eval-file-missing', path: shown });
  if (isRefusal(source)) return source;
  const conformed = readTypedYaml(schema, shown, source);
  if (isRefusal(conformed)) return conformed;
  return { ...conformed, at: (key) => ({ path: shown, line: keyLines(source).get(key) ?? 1 }) };
}

function readTask(root: string, folder: string): Task | Refusal {
  const read = readYaml(root, path.join(folder, 'task.yaml'), TASK);
  return isRefusal(read) ? read : placed(read.value, folder, read.at);
}

/** The task with its folders found, from the file that describes it. */
function placed(task: Task, base: string, at: (key: string) => Place): Task | Refusal {
  const found = { ...task };
  const findings: Finding[] = [];
  for (const key of FOLDERS) {
    const folder = task[key];
    if (folder === undefined) continue;
    const absolute = path.resolve(base, folder);
    found[key] = absolute;
    if (!ifPresent(() => fs.statSync(absolute))?.isDirectory())
      findings.push({ id: 'eval-folder-missing', params: { folder }, ...at(key) });
  }
  if (task.heldBack && !task.expect.commands.length) findings.push({ id: 'eval-held-back-unused', ...at('heldBack') });
  return findings.length ? refuse('gate', ...findings) : found;
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}
