// The entry of a bundle of its own, which holds LangSmith's SDK.
import { createHash } from 'node:crypto';
import { Client } from 'langsmith';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Experiment, Results, RunRecord } from '../records.ts';
import { MEASURES } from './summarise.ts';

interface Destination {
  apiKey: string;
  apiUrl: string | undefined;
  project: string;
}

const AT_ONCE = 8;
const LONGEST_REASON = 300;

/** The same content has the same id, so sending again adds only what is new. */
function uuidOf(...content: unknown[]): string {
  const hex = createHash('sha256').update(JSON.stringify(content)).digest('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

function unlessPresent(error: unknown): void {
  if ((error as { status?: number }).status !== 409) throw error;
}

function traceOf(experiment: Experiment, run: RunRecord) {
  const { task, treatment, repeat, outcome, attribution, checks, transcript, turns, tokens, costUsd } = run;
  // A record has no clock time, only a length.
  const end = Date.now();
  const usage = tokens && {
    input_tokens: tokens.input + tokens.cacheRead + tokens.cacheWrite,
    output_tokens: tokens.output,
    total_tokens: MEASURES.tokens(run),
  };
  const { agent, model } = experiment.agent;
  return {
    name: `${task} · ${treatment} · ${repeat}`,
    run_type: 'chain',
    start_time: Math.round(end - run.durationMs),
    end_time: end,
    inputs: { prompt: experiment.tasks.find((each) => each.name === task)?.prompt },
    outputs: { outcome, attribution, checks, transcript },
    error: outcome === 'error' ? attribution?.detail : undefined,
    extra: {
      metadata: {
        ...{ experiment: experiment.id, task, treatment, repeat, agent, model, turns },
        ...(usage && { usage_metadata: usage }),
        ...(costUsd !== null && { cost_usd: costUsd }),
      },
    },
  };
}

/** An infrastructure error has no score, so LangSmith's averages leave it out as ours do. */
function scoresOf({ outcome, checks }: RunRecord) {
  if (outcome === 'error') return [];
  const rubric = checks.filter(({ kind }) => kind === 'rubric');
  const met = rubric.filter(({ passed }) => passed).length / rubric.length;
  return [
    { key: 'passed', score: Number(outcome === 'passed'), feedbackSourceType: 'api' as const },
    ...(rubric.length ? [{ key: 'model_judged_rubric', score: met, feedbackSourceType: 'model' as const }] : []),
  ];
}

/** The results must be redacted already. */
export async function uploadToLangsmith(
  { project, ...access }: Destination,
  { experiment, runs }: Results,
): Promise<Refusal | null> {
  try {
    const client = new Client({
      ...access,
      // The SDK's background queue only logs a failure, and by default it adds the environment's variables to a run.
      autoBatchTracing: false,
      omitTracedRuntimeInfo: true,
      tracingMode: 'langsmith',
      tracingSamplingRate: 1,
      callerOptions: { maxRetries: 2 },
    });
    const { id: sessionId } = await client.createProject({ projectName: project, upsert: true });
    const send = async (run: RunRecord): Promise<void> => {
      const runId = uuidOf(sessionId, experiment.id, run);
      await client.createRun({ id: runId, project_name: project, ...traceOf(experiment, run) }).catch(unlessPresent);
      for (const score of scoresOf(run))
        await client
          .createFeedback({ runId, sessionId, feedbackId: uuidOf(runId, score.key), ...score })
          .catch(unlessPresent);
    };
    for (let from = 0; from < runs.length; from += AT_ONCE)
      await Promise.all(runs.slice(from, from + AT_ONCE).map(send));
    return null;
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error)).replaceAll(access.apiKey, '[redacted]');
    return refuse('gate', message('langsmith-failed', { reason: reason.slice(0, LONGEST_REASON) }));
  }
}
