import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { say } from '../../content/index.ts';
import { closedObject } from '../documents/closed-object.ts';
import { parseJson } from '../documents/json.ts';
import { isRefusal, message } from '../engine/finding.ts';
import { tryGit } from '../store/git.ts';
import type { Site } from './grade.ts';
import type { Task } from './manifest.ts';
import type { Agent, RunRecord } from './records.ts';

const TIMEOUT_MS = 300_000;
const MOST_CHARACTERS = 60_000;
// What a treatment leaves of its own would tell the judge which one it is judging.
const TELLTALES = ['.comet', 'docs/comet', 'openspec', 'docs/openspec', 'docs/superpowers', '.specs'];

const ANSWER = v.object({ criteria: v.array(v.object({ id: v.number(), passed: v.boolean(), reason: v.string() })) });

const ANSWER_SCHEMA = closedObject({
  criteria: {
    type: 'array',
    items: closedObject({ id: { type: 'integer' }, reason: { type: 'string' }, passed: { type: 'boolean' } }),
  },
});

/** Puts the task's rubric to a model, with what the agent changed since `commit` and what it said last. */
export async function judgeRubric(
  judge: Agent,
  task: Task,
  { commit, reply, scratch }: { commit: string; reply: string; scratch: string },
  { workspace, env, language, clean }: Site,
): Promise<Pick<RunRecord, 'checks' | 'judge'>> {
  fs.mkdirSync(scratch);
  const repository = {
    cwd: workspace,
    env: { GIT_DIR: path.join(workspace, '.git'), GIT_INDEX_FILE: `${scratch}.index` },
  };
  await tryGit(repository, ['read-tree', commit]);
  await tryGit(repository, ['add', '-A']);
  const apart = TELLTALES.map((folder) => `:(exclude)${folder}`);
  const diff = await tryGit(repository, [
    'diff',
    '--cached',
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
    commit,
    '--',
    '.',
    ...apart,
  ]);
  if (diff.code !== 0) return { checks: [], judge: { tokens: null, costUsd: null, error: clean(diff.stderr.trim()) } };

  const changes = clean(diff.stdout);
  const material = JSON.stringify({
    task: clean(task.prompt),
    criteria: task.rubric.map((text, index) => ({ id: index + 1, text })),
    diff: changes.slice(0, MOST_CHARACTERS),
    diffIsCut: changes.length > MOST_CHARACTERS,
    lastMessage: clean(reply).slice(0, MOST_CHARACTERS),
  });
  const prompt = `${say(language, { id: 'eval-judge-prompt' })}\n\n${material}`;
  const answer = await judge.judge({ prompt, schema: ANSWER_SCHEMA, scratch, timeoutMs: TIMEOUT_MS, env });
  const spent = { tokens: answer.tokens, costUsd: answer.costUsd };
  const json = parseJson(answer.reply);
  const parsed = v.safeParse(ANSWER, answer.ended === 'done' && !isRefusal(json) && json.data);
  const checks = task.rubric.flatMap((name, index) => {
    const [only, another] = parsed.success ? parsed.output.criteria.filter(({ id }) => id === index + 1) : [];
    return only && !another
      ? { kind: 'rubric' as const, name: clean(name), passed: only.passed, detail: clean(only.reason) }
      : [];
  });
  if (checks.length === task.rubric.length) return { checks, judge: spent };
  const error = say(language, message('eval-judge-unusable', { reply: clean(answer.reply).slice(0, 400) }));
  return { checks: [], judge: { ...spent, error } };
}
