import fs from 'node:fs';
import path from 'node:path';
import { digest, sha256 } from '../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { redactor } from '../evidence/redact.ts';
import { contentHash, tasksHash } from './content-hash.ts';
import type { Task } from './manifest.ts';
import { type AgentSettings, CONTROL, type Experiment } from './records.ts';
import type { AgentChoice, EvalRequest } from './request.ts';
import { type Target, WORKFLOWS } from './target.ts';

/** The part of a target that a request picks. */
export interface Selection extends Target {
  tasks: Task[];
  count: number;
  partial: boolean;
}

/** `agent` and `judge` are as they were given. The experiment's copies are redacted. */
export interface Plan extends Selection {
  experiment: Experiment;
  agent: AgentSettings;
  judge: AgentSettings | null;
  /** Seconds, for a task that has no limit of its own. */
  timeout: number;
}

export function select(target: Target, request: EvalRequest): Selection | Refusal {
  const { tasks: all, evaluation } = target.manifest;
  const names = all.map(({ name }) => name);
  const quick = evaluation.recommendedTasks.length ? evaluation.recommendedTasks : names.slice(0, 1);
  const wanted = request.tasks ?? (request.quick ? quick : names);
  const offered = [CONTROL, ...(target.skill ? [target.skill.name] : WORKFLOWS)];
  const treated = request.treatments ?? target.treatments;
  const unknown = (id: 'eval-task-unknown' | 'eval-treatment-unknown', asked: string[], known: string[]) =>
    asked.filter((name) => !known.includes(name)).map((name) => message(id, { name, known: known.join(', ') }));
  const findings = [
    ...unknown('eval-task-unknown', wanted, names),
    ...unknown('eval-treatment-unknown', treated, offered),
  ];
  if (findings.length) return refuse('usage', ...findings);
  const tasks = all.filter(({ name }) => wanted.includes(name));
  const count = request.count ?? (request.quick ? 1 : evaluation.count);
  return {
    ...target,
    tasks,
    count,
    treatments: offered.filter((name) => treated.includes(name)),
    partial:
      tasks.length < all.length ||
      count < evaluation.count ||
      target.treatments.some((name) => !treated.includes(name)),
  };
}

export function planExperiment(selection: Selection, request: EvalRequest): Plan | Refusal {
  const { manifest, tasks, treatments, count, partial } = selection;
  const choose = (asked: AgentChoice, written: AgentChoice, fallback: AgentChoice): AgentSettings | Refusal =>
    chooseAgent([withFiles(asked, request.folder), withFiles(written, path.dirname(manifest.file)), fallback]);
  const agent = choose(request.agent, manifest.execution, { agent: request.caller });
  if (isRefusal(agent)) return agent;
  const isJudged =
    tasks.some(({ rubric }) => rubric.length) && [request.judge, manifest.judge].flatMap(Object.values).some(Boolean);
  const inherited = { agent: agent.agent, baseUrl: agent.baseUrl ?? undefined, command: agent.command ?? undefined };
  const judge = isJudged ? choose(request.judge, manifest.judge, inherited) : null;
  if (isRefusal(judge)) return judge;

  const clean = redactor(request.root);
  const stored = (settings: AgentSettings): AgentSettings => ({
    ...settings,
    baseUrl: settings.baseUrl && clean(settings.baseUrl),
    command: settings.command && storedCommand(settings.command, clean),
  });
  const timeout = request.timeout ?? manifest.execution.timeout;
  const described = {
    name: selection.name,
    cometVersion: COMET_VERSION,
    skill: selection.skill && { name: selection.skill.name, hash: contentHash(selection.skill.folder) },
    agent: stored(agent),
    judge: judge && stored(judge),
    tasks: tasks.map(({ name, prompt }) => ({ name, prompt: clean(prompt) })),
    tasksHash: tasksHash(request.root, tasks),
    treatments,
    count,
    partial,
  };
  // Contents stand in for paths, so that every clone arrives at the same id.
  const hash = digest([
    described,
    [agent, judge].flatMap((each) => scriptHashes(each?.command ?? [])),
    [manifest.interaction, timeout, request.timeout, request.language],
  ]);
  const experiment: Experiment = {
    schema: 'comet-harness.eval.v1',
    id: `${selection.name.replace(/[^\p{L}\p{N}]+/gu, '-')}-${hash.slice(0, 12)}`,
    startedAt: new Date().toISOString(),
    ...described,
    threshold: request.threshold ?? manifest.evaluation.threshold ?? null,
  };
  return { ...selection, experiment, agent, judge, timeout };
}

/** The first source to give a setting wins. A model, address or command that was meant for another agent is passed over. */
function chooseAgent(sources: AgentChoice[]): AgentSettings | Refusal {
  const agent = sources.map((each) => each.agent ?? (each.command && 'command')).find(Boolean);
  if (!agent) return refuse('usage', message('eval-agent-needed'));
  const fitting = sources.filter((each) => (each.agent ?? agent) === agent);
  const first = <Key extends keyof AgentChoice>(key: Key) => fitting.map((each) => each[key]).find(Boolean) ?? null;
  const command = agent === 'command' ? first('command') : null;
  return { agent, model: first('model'), baseUrl: first('baseUrl'), command };
}

const isFile = (file: string): boolean => path.isAbsolute(file) && fs.existsSync(file) && fs.statSync(file).isFile();

/** The files that a command names. A compiled program is left out, since each machine has its own build. */
function scriptHashes(command: string[]): string[] {
  return command.flatMap((word, index) => {
    const bytes = isFile(word) && fs.readFileSync(word);
    return bytes && (index || !bytes.includes(0)) ? sha256(bytes) : [];
  });
}

/** A command runs in a workspace, so the files that it names are found beforehand, from where it was written. */
function withFiles(choice: AgentChoice, base: string): AgentChoice {
  const command = choice.command?.map((word, index) =>
    (index || /[/\\]/.test(word)) && isFile(path.resolve(base, word)) ? path.resolve(base, word) : word,
  );
  return { ...choice, command };
}

/** Each word is redacted after the one before it, which may be the flag that marks it as a secret. */
function storedCommand(command: string[], clean: (text: string) => string): string[] {
  return command.map((word, index) => {
    if (path.isAbsolute(word)) return path.basename(word);
    const flag = command[index - 1]?.match(/^--[\w-]+$/)?.[0] ?? '';
    return clean(`${flag} ${word}`).slice(flag.length + 1);
  });
}
