// The one command behind all of the protocol's checks. The change's phase, which no agent can choose, says what is
// judged. Only a `gate` refusal is a failure: after any other, the protocol runs the check again at no charge.
import type { Context } from '../../changes/context.ts';
import type { Report } from '../../changes/report.ts';
import { EVIDENCE } from '../../documents/protocol.ts';
import { isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import { belowThreshold } from '../../eval/layout.ts';
import { CONTROL } from '../../eval/records.ts';
import { type Creation, findCreation, skillFolder } from './creation.ts';
import { evaluate, forecast } from './evaluate.ts';
import { lintFolder } from './lint-folder.ts';
import { LEAST_SCENARIOS, planOf, readScenarios, type Scenarios } from './scenarios.ts';
import { readRed, recordsOf, type Tally, talliesOf, writeRed } from './trials.ts';

interface Subject {
  context: Context;
  creation: Creation;
  agent: string | undefined;
}

type Stage = (subject: Subject, scenarios: Scenarios | Refusal) => Promise<Report | Refusal>;

const tallyLines = (tallies: Tally[]): Message[] => tallies.map((tally) => message('creator-tally', tally));

function isSeenToFail({ context, creation }: Subject, { hash }: Scenarios): boolean {
  return readRed(context.project.root, creation)?.scenarios === hash;
}

const planned: Stage = async (subject, scenarios) => {
  if (isRefusal(scenarios)) return scenarios;
  const due = await forecast({ ...subject, scenarios, hasSkill: false });
  return isRefusal(due) ? due : planOf(scenarios, due.agent, isSeenToFail(subject, scenarios) ? 0 : due.runs);
};

const failsWithout: Stage = async (subject, scenarios) => {
  if (isRefusal(scenarios)) return scenarios;
  if (isSeenToFail(subject, scenarios)) return { summary: message('creator-red') };
  const results = await evaluate({ ...subject, scenarios, hasSkill: false });
  if (isRefusal(results)) return results;
  const tallies = talliesOf(results, CONTROL);
  const experiment = results.experiment.id;
  const details = [...tallyLines(tallies), message('creator-transcripts-without', { folder: recordsOf(experiment) })];
  const count = tallies.filter(({ passed, runs }) => passed * 2 < runs).length;
  if (count < LEAST_SCENARIOS)
    return refuse('gate', ...details, message('creator-not-red', { count, least: LEAST_SCENARIOS }));
  const counts = tallies.map(({ detail, ...tally }) => tally);
  const { agent } = results.experiment.agent;
  await writeRed(subject.context.project.root, subject.creation, {
    scenarios: scenarios.hash,
    agent,
    experiment,
    tallies: counts,
  });
  return { summary: message('creator-red'), details };
};

const passesWith: Stage = async (subject, scenarios) => {
  const { context, creation } = subject;
  const { name } = creation.place;
  if (isRefusal(scenarios) || !isSeenToFail(subject, scenarios))
    return refuse('conflict', message('creator-scenarios-changed', { name }));
  const lint = lintFolder(context.project.root, skillFolder(name));
  if (lint.refused) return lint;
  // The agent that failed is the one that must pass, whichever host has resumed the change.
  const agent = readRed(context.project.root, creation)?.agent;
  const results = await evaluate({ context, scenarios, agent, hasSkill: true });
  if (isRefusal(results)) return results;
  const tallies = talliesOf(results, name);
  const threshold = results.experiment.threshold ?? 1;
  const folder = recordsOf(results.experiment.id);
  const details = [...tallyLines(tallies), message('creator-transcripts-with', { folder })];
  return belowThreshold(results, threshold).length || tallies.some(({ passed, runs }) => passed * 2 <= runs)
    ? refuse('gate', ...details, message('creator-not-green', { percent: Math.round(threshold * 100) }))
    : { summary: message('creator-green'), details };
};

const STAGES: Record<string, Stage> = {
  red: planned,
  baseline: failsWithout,
  green: passesWith,
  refactor: passesWith,
  [EVIDENCE]: passesWith,
};

export async function checkSkill(context: Context, name: string, agent: string | undefined): Promise<Report | Refusal> {
  const creation = await findCreation(context.project, name);
  if (isRefusal(creation)) return creation;
  const { phase, status, language } = creation.state;
  const stage = status === 'done' ? undefined : STAGES[phase];
  if (!stage) return refuse('usage', message('creator-nothing-to-check', { name, phase }));
  const judged = await stage({ context, creation, agent }, readScenarios(context.project.root, name));
  return { summary: message('creator-held', { name, phase }), ...judged, language };
}
