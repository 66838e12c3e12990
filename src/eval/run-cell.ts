import fs from 'node:fs';
import path from 'node:path';
import { type Language, say } from '../../content/index.ts';
import { projectStatus } from '../changes/status.ts';
import { abridge, isRefusal, type Message, message } from '../engine/finding.ts';
import { errorCode } from '../store/files.ts';
import { openProject } from '../store/project.ts';
import { withTemporaryFolder } from '../store/temporary-folder.ts';
import { type Conversation, converse, UNSPOKEN } from './converse.ts';
import { copyTree } from './copy-tree.ts';
import { grade, type Site } from './grade.ts';
import { judgeRubric } from './judge-rubric.ts';
import type { Task } from './manifest.ts';
import type { Plan } from './plan.ts';
import type { Agent, Attribution, Cell, CheckResult, RunRecord } from './records.ts';
import { simulatedUser } from './simulated-user.ts';
import type { StartingTree } from './starting-tree.ts';

const MOST_CHARACTERS = 20_000;

/** What all the runs of an experiment share. */
export interface Bench {
  plan: Plan;
  agent: Agent;
  judge: Agent | null;
  language: Language;
  timeoutOf(task: Task): number;
  treeOf(task: Task, treatment: string): Promise<StartingTree>;
  clean(text: string): string;
}

/** Makes one run in a folder of its own. A failed system call is that run's error, and the others go on. */
export function runCell(bench: Bench, task: Task, cell: Cell): Promise<RunRecord> {
  const { plan, agent, judge, language } = bench;
  return withTemporaryFolder('comet-run-', async (box) => {
    const [workspace, scratch] = [path.join(box, 'workspace'), path.join(box, 'agent')];
    const clean = (text: string): string => bench.clean(text.replaceAll(workspace, '.').replaceAll(box, '..'));
    const cut = (text: string): string => abridgeText(clean(text));
    let record: RunRecord = { ...cell, outcome: 'error', attribution: null, checks: [], ...UNSPOKEN };
    let cause: Attribution['cause'] = 'setup';
    try {
      const tree = await bench.treeOf(task, cell.treatment);
      await copyTree(tree.folder, workspace);
      fs.mkdirSync(scratch);
      const site: Site = { workspace, env: { ...tree.env, PWD: workspace }, language, clean };

      cause = 'agent';
      const seconds = bench.timeoutOf(task);
      const prompt = tree.isWorkflow
        ? `${say(language, message('eval-use-workflow', { workflow: cell.treatment }))}\n\n${task.prompt}`
        : task.prompt;
      const user = simulatedUser(plan, task, language, async () => tree.isWorkflow && awaitsUser(workspace));
      const opening = { workspace, scratch, prompt, env: site.env, timeoutMs: seconds * 1000 };
      const { ended, reply, ...spent } = await converse(agent, opening, user, plan.manifest.interaction.maxTurns);
      record = {
        ...record,
        ...spent,
        transcript: spent.transcript.map((entry) => ({ ...entry, text: cut(entry.text) })),
      };
      if (ended === 'error') return { ...record, attribution: { cause, detail: cut(reply) } };

      cause = 'grader';
      // An agent that removes its own workspace has failed; the machinery has not.
      fs.mkdirSync(workspace, { recursive: true });
      const seen = { commit: tree.commit, reply, scratch: path.join(box, 'judge') };
      // The judge goes first, so that the held-back tests are not taken for the agent's work.
      const judged = judge && task.rubric.length ? await judgeRubric(judge, task, seen, site) : { checks: [] };
      record = { ...record, ...judged };
      const checks = await grade(task, site);
      const failure = failureOf(ended, checks, seconds);
      return {
        ...record,
        checks: [...checks, ...judged.checks],
        outcome: failure ? 'failed' : 'passed',
        attribution: failure && { cause: failure.cause, detail: say(language, failure.why) },
      };
    } catch (error) {
      if (!errorCode(error) || !(error instanceof Error)) throw error;
      return { ...record, attribution: { cause, detail: cut(error.message) } };
    }
  });
}

function failureOf(
  ended: Conversation['ended'],
  checks: CheckResult[],
  seconds: number,
): { cause: Attribution['cause']; why: Message } | null {
  if (ended === 'timeout') return { cause: ended, why: message('eval-timed-out', { seconds }) };
  const failed = checks.filter(({ passed }) => !passed).map(({ name }) => name);
  if (!failed.length) return null;
  return {
    cause: ended === 'turn-limit' ? ended : 'checks',
    why: message('eval-checks-failed', { checks: abridge(failed, 5) }),
  };
}

async function awaitsUser(workspace: string): Promise<boolean> {
  const project = await openProject(workspace, true);
  if (isRefusal(project)) return false;
  const { change } = await projectStatus(project, { details: false, history: false });
  return change?.status === 'await-user';
}

const abridgeText = (text: string): string =>
  text.length > MOST_CHARACTERS
    ? `${text.slice(0, MOST_CHARACTERS / 2)}\n[…]\n${text.slice(-MOST_CHARACTERS / 2)}`
    : text;
