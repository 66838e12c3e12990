import path from 'node:path';
import type { Context } from '../../changes/context.ts';
import { type Refusal, refuse } from '../../engine/finding.ts';
import { isComplete, readResults } from '../../eval/layout.ts';
import { CONTROL, type Results } from '../../eval/records.ts';
import type { EvalRequest } from '../../eval/request.ts';
import { runEval } from '../../eval/run-eval.ts';
import type { Scenarios } from './scenarios.ts';

export interface Trial {
  context: Context;
  scenarios: Scenarios;
  agent: string | undefined;
  hasSkill: boolean;
}

/** With the skill, it is what a plain `comet eval` asks for, so each reuses the other's runs and publish accepts both. */
function requestFor({
  context: { project, caller },
  scenarios,
  agent,
  hasSkill,
}: Trial): Omit<EvalRequest, 'announce'> {
  return {
    root: project.root,
    folder: project.root,
    language: project.language,
    target: scenarios.manifest.file,
    treatments: hasSkill ? undefined : [CONTROL],
    agent: { agent },
    judge: {},
    caller: caller.platform?.id,
    progress: () => () => undefined,
  };
}

/** The runs that the trial has yet to make, and on which agent. It starts none. */
export async function forecast(trial: Trial): Promise<{ runs: number; agent: string } | Refusal> {
  const due = { runs: 0, agent: '' };
  const result = await runEval({
    ...requestFor(trial),
    async announce([news]) {
      Object.assign(due, news?.params);
      return false;
    },
  });
  return 'summary' in result ? due : result;
}

/** Makes the runs that have no grade yet. The user agreed to them at the end of red. */
export async function evaluate(trial: Trial): Promise<Results | Refusal> {
  const result = await runEval({ ...requestFor(trial), announce: async () => true });
  if (!('summary' in result)) return result;
  const results = readResults(path.join(trial.context.project.root, result.artifacts?.experimentDir ?? ''));
  return results && isComplete(results) ? results : refuse('conflict', ...(result.findings ?? []));
}
