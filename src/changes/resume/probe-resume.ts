import { say } from '../../../content/index.ts';
import { readUtterance } from '../../documents/utterance.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import { sourceRuleOf } from '../../engine/workflow.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { believedState } from '../load-change.ts';
import { activePlaces, governingPlace } from '../place.ts';
import { proceed, type Report } from '../report.ts';
import { standingOf } from '../report-on.ts';
import { differencesHere } from './compare-place.ts';
import { CHANGE_DIAGNOSES, diagnose, unfinishedJournal } from './diagnose.ts';
import { type Examined, examine } from './examine.ts';

interface Probe {
  utterance: string | undefined;
  /** The caller has judged that the request is no work for a workflow. */
  isInformational: boolean;
  isInFlow: boolean;
}

const ACTIONS = {
  resumable: 'auto_resume',
  'no-active-change': 'none',
  'already-in-comet-flow': 'out_of_scope',
  'ambient-resume-disabled': 'out_of_scope',
  'request-declined': 'out_of_scope',
  'request-informational': 'out_of_scope',
  'request-unrelated': 'out_of_scope',
  'commit-only-request': 'out_of_scope',
  'change-ambiguous': 'ask_user',
  'state-damaged': 'ask_user',
  'checkout-differs': 'ask_user',
  'decision-pending': 'ask_user',
  'edits-unclear': 'ask_user',
} as const;
type Cause = keyof typeof ACTIONS;

/** Whether to resume, and what. Without an utterance, the question is only whether that is safe. */
export async function probeResume(context: Context, probe: Probe): Promise<Report> {
  const { project } = context;
  const { config } = project;
  const active = activePlaces(project);
  const { intent, named } = readUtterance(
    probe.utterance ?? '',
    active.map(({ name }) => name),
  );
  const governing = governingPlace(project, active);
  const meant = active.filter(({ name }) => named.includes(name));
  const place = meant.length > 1 ? undefined : (meant[0] ?? governing);
  const examined = place && (await examine(context, place));

  const unfinished = unfinishedJournal(context.project.root);
  const ailments = unfinished.length
    ? unfinished
    : await diagnose(context, CHANGE_DIAGNOSES, examined ? [examined] : []);
  const rebuild = ailments.flatMap(({ finding, repair }) => (repair ? finding : []));
  const [safety, findings = []] = !active.length
    ? (['no-active-change'] as const)
    : examined
      ? await safetyOf(context, examined)
      : (['change-ambiguous'] as const);

  const isWanted = probe.utterance === undefined || intent === 'resume' || (intent === 'work' && named.length > 0);
  const objections: [boolean, Cause][] = [
    [probe.isInFlow, 'already-in-comet-flow'],
    [!active.length, 'no-active-change'],
    [probe.utterance !== undefined && !config.ambient_resume, 'ambient-resume-disabled'],
    [intent === 'decline', 'request-declined'],
    [intent === 'question' || (probe.isInformational && intent !== 'resume'), 'request-informational'],
    [intent === 'commit', 'commit-only-request'],
    [!isWanted, 'request-unrelated'],
  ];
  const objection = objections.find(([holds]) => holds)?.[1];
  const cause = objection ?? safety;
  const action = ACTIONS[cause];

  const candidates = [];
  for (const each of active) {
    const phase = (await believedState(project, each)).state?.phase ?? null;
    candidates.push({ name: each.name, workflow: each.workflow.id, phase, selected: each === governing });
  }
  const phase = candidates.find(({ name }) => name === place?.name)?.phase ?? null;
  const workflow = place?.workflow.id ?? config.default_workflow;
  const skill = ['native', 'classic'].includes(workflow) ? `comet-${workflow}` : 'comet';
  const summary = message(`probe-${cause}`, {
    name: place?.name ?? '',
    phase: phase ?? '?',
    names: abridge(active.map(({ name }) => name)),
  });
  const evidence = [
    ...(probe.utterance ? [{ source: 'user', quote: probe.utterance.trim().slice(0, 200) }] : []),
    ...(place ? [{ source: 'state', quote: `${place.statePath}: ${phase ?? '?'}` }] : []),
    ...findings.map((finding) => ({ source: 'repo', quote: say(project.language, finding) })),
  ];
  const state = examined?.trust === 'doubted' ? undefined : examined?.change?.state;
  return {
    summary,
    change: place && state && standingOf(place, state),
    findings: objection ? [] : [...findings, ...rebuild],
    details: rebuild.length && !objection ? [message('probe-rebuild')] : [],
    continuation: objection ? undefined : proceed('resume', ['next', place?.name ?? '<name>']),
    data: {
      schema_version: 'comet.resume_probe.v2',
      workflow,
      skill,
      entrySource: config.entry_source ?? 'project-config',
      action,
      changeName: place?.name ?? null,
      phase,
      nextCommand: action === 'auto_resume' ? `/${skill}` : null,
      confidence: action === 'auto_resume' ? 'high' : action === 'ask_user' ? 'low' : 'none',
      reasonCode: workflow === 'classic' && !objection ? `classic-${action.replaceAll('_', '-')}` : cause,
      reason: say(project.language, summary),
      evidence,
      candidates,
      cause,
      safeToResume: safety === 'resumable',
      needsRebuild: rebuild.length > 0,
      rebuild: rebuild.map(({ id, path }) => ({ code: id, path })),
    },
  };
}

async function safetyOf(context: Context, examined: Examined): Promise<[Cause, Finding[]?]> {
  if (examined.findings)
    return [examined.trust === 'doubted' ? 'state-damaged' : 'checkout-differs', examined.findings];
  const { change } = examined;
  const { state } = change;
  return withDryGatherer(context, change, async (facts) => {
    if (state.workspace.change_branch && state.workspace.change_branch !== (await facts.fact('branch', state)))
      return ['checkout-differs', await differencesHere(context.project, change, facts)];
    if (state.question) return ['decision-pending'];
    const { edited, tampered } = await facts.fact('tree', state);
    const paths = abridge([
      ...(sourceRuleOf(change.workflow, state) ? [] : edited.map(({ path }) => path)),
      ...tampered,
    ]);
    return paths ? ['edits-unclear', [message('files-edited', { paths })]] : ['resumable'];
  });
}
