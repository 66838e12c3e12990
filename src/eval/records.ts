// What an evaluation stores, and what it asks of an agent. Plain data: this file imports nothing.

/** The treatment with no skill and no workflow, against which the others are compared. */
export const CONTROL = 'CONTROL';

/** `input` leaves out what was read from or written to the cache, so the four add up. */
export interface Tokens {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface TranscriptEntry {
  /** `tool` is a call, named by `tool`; `result` is what it gave back. */
  role: 'user' | 'agent' | 'tool' | 'result';
  text: string;
  tool?: string;
}

export interface CheckResult {
  /** A `rubric` check is a model's judgement. It is shown as one, and never decides the outcome. */
  kind: 'file' | 'contains' | 'json' | 'command' | 'held-back' | 'rubric';
  /** The path, command or criterion. */
  name: string;
  passed: boolean;
  detail?: string;
}

/** `error` is a fault of the machinery. It counts neither for nor against a treatment. */
export type Outcome = 'passed' | 'failed' | 'error';

/** Why a run did not pass. The first three go with `failed`, the others with `error`. */
export interface Attribution {
  cause: 'checks' | 'timeout' | 'turn-limit' | 'setup' | 'agent' | 'grader';
  detail: string;
}

/** One run of the experiment's grid. `repeat` counts from 1. */
export interface Cell {
  task: string;
  treatment: string;
  repeat: number;
}

export interface RunRecord extends Cell {
  outcome: Outcome;
  attribution: Attribution | null;
  checks: CheckResult[];
  /** Null where the agent reports none. The judge's share is apart. */
  tokens: Tokens | null;
  costUsd: number | null;
  /** The model's turns, over the whole conversation. */
  turns: number;
  /** The agent's time, without set-up and grading. */
  durationMs: number;
  transcript: TranscriptEntry[];
  confinement?: Confinement;
  /** Absent where it cannot be seen which skills the agent loaded. */
  skillsUsed?: string[];
  /** Present when a rubric was put to a model. With `error`, the rubric has no checks. */
  judge?: { tokens: Tokens | null; costUsd: number | null; error?: string };
}

export interface AgentSettings {
  /** A platform's id, or `command`. */
  agent: string;
  model: string | null;
  baseUrl: string | null;
  /** The program and its arguments, for `command`. */
  command: string[] | null;
}

export interface Experiment {
  schema: 'comet-harness.eval.v1';
  /** Its folder's name. It follows from what is evaluated and how, so shards and a resumed run share it. */
  id: string;
  name: string;
  startedAt: string;
  cometVersion: string;
  /** `hash` is `contentHash` of the skill's folder. Null when workflows are compared. */
  skill: { name: string; hash: string } | null;
  agent: AgentSettings;
  judge: AgentSettings | null;
  tasks: { name: string; prompt: string }[];
  /** Of the tasks with their workspaces and held-back tests, wherever those lie. */
  tasksHash: string;
  /** `CONTROL` comes first. */
  treatments: string[];
  /** Runs for each task and treatment. */
  count: number;
  /** Set when a flag left some of the manifest's tasks, treatments or runs out. */
  partial: boolean;
  /** The share of its graded runs that each treatment but the control must pass. */
  threshold: number | null;
}

/** An experiment with the runs that it has so far, in the grid's order. */
export interface Results {
  experiment: Experiment;
  runs: RunRecord[];
}

export interface TurnRequest {
  /** The agent works here. A skill is already in the `skills` folder of it. */
  workspace: string;
  /** An empty folder outside the workspace, which is the agent's own for the length of the conversation. */
  scratch: string;
  prompt: string;
  /** From the previous turn, to go on with its conversation. */
  session: string | null;
  timeoutMs: number;
  /** The whole environment to start from. Under a workflow, its PATH leads to Comet. */
  env: Record<string, string | undefined>;
}

/** Each figure is this turn's alone, not the conversation's. */
export interface Turn {
  /** `error`: the agent could not start, or its model could not be reached. `reply` then says why. */
  ended: 'done' | 'timeout' | 'error';
  /** The agent's last message. */
  reply: string;
  session: string | null;
  tokens: Tokens | null;
  costUsd: number | null;
  turns: number;
  /** Without the prompt, which the harness adds. */
  transcript: TranscriptEntry[];
  /** Absent when the agent never started. */
  confinement?: Confinement;
  /** The names of the skills that the agent loaded. Absent where that cannot be seen. */
  skillsUsed?: string[];
}

/** What held an agent in: its host's sandbox, only its host's permission rules, or nothing. */
export type Confinement = 'sandbox' | 'permissions' | 'none';

interface JudgeRequest {
  /** Holds all that is to be judged. */
  prompt: string;
  /** A JSON Schema of the answer. */
  schema: object;
  /** An empty folder to work in. */
  scratch: string;
  timeoutMs: number;
  env: Record<string, string | undefined>;
}

/** An agent under evaluation, with its model and address already chosen. A failure is a value. */
export interface Agent {
  /** The id that `comet init --platform` takes for it, or null for a program that is no known host. */
  platform: string | null;
  /** The folder of a workspace from which it loads skills. */
  skills: string;
  turn(request: TurnRequest): Promise<Turn>;
  /** One question with no tools. `reply` is the JSON text of the answer. */
  judge(request: JudgeRequest): Promise<Pick<Turn, 'ended' | 'reply' | 'tokens' | 'costUsd'>>;
}
