import { type Language, say } from '../../../content/index.ts';
import type { Report } from '../../changes/report.ts';
import { commandLine } from '../../documents/command-line.ts';
import { type Finding, type Message, message } from '../../engine/finding.ts';
import type { Requirements } from '../../workflows/facts.ts';
import type { ChangeView, NextStep } from '../views.ts';
import { cardOf, countsOf, type Reported } from './cards.ts';
import { filesOf, type Library, siteOf } from './documents.ts';
import { historyOf } from './history.ts';
import { failure, problemOf } from './problems.ts';
import type { Redact } from './redact-view.ts';
import { checkViews, itemViews } from './results.ts';
import { taskViews } from './tasks.ts';

function nextStep({ summary, details = [], continuation }: Report, language: Language): NextStep | null {
  if (!continuation) return null;
  const { disposition, action, instructions, commandArgs, question, options = [] } = continuation;
  return {
    disposition,
    action,
    summary: say(language, summary),
    // The page lists the items itself.
    details: [...details, ...instructions].filter(({ id }) => id !== 'item').map((line) => say(language, line)),
    command: commandArgs && commandLine(commandArgs),
    question: question ? say(language, question) : null,
    options: options.map(({ id, label, commandArgs: args }) => ({
      id,
      label: say(language, label),
      command: commandLine(args),
    })),
  };
}

function phasePath({ place, state }: Reported): ChangeView['phases'] {
  const ids = Object.keys(place.workflow.phases);
  const reached = state?.status === 'done' && !state.cancelled ? ids.length : ids.indexOf(state?.phase ?? '');
  return ids.map((id, index) => ({ id, state: index < reached ? 'done' : index === reached ? 'current' : 'ahead' }));
}

/** What only the documents say: the tasks' graph, and items and checks that the state has yet to hold. */
async function planOf(entry: Reported): Promise<{ requirements?: Requirements; findings: Finding[] }> {
  const { place, state, kind } = entry;
  const isOnRecord = !state?.delegation && (place.retired || Boolean(state?.confirmed && state.checks.length));
  if (isOnRecord) return { findings: [] };
  try {
    const surveyed = kind === 'documents' ? await place.workflow.fromDocuments?.survey(siteOf(entry)) : undefined;
    return { requirements: await place.workflow.readRequirements(siteOf(entry)), findings: surveyed?.findings ?? [] };
  } catch (error) {
    return { findings: [failure(error)] };
  }
}

export async function changeView(
  entry: Reported,
  library: Library,
  redact: Redact,
  language: Language,
): Promise<ChangeView> {
  const { state } = siteOf(entry);
  const { verification, builder_handoff: handoff } = state;
  const text = (each: Message): string => say(language, each);
  const { files, escapes } = filesOf(entry);
  const { documents, findings } = await library.documentsOf(entry, files, redact);
  const plan = escapes.length ? { requirements: undefined, findings: [] } : await planOf(entry);
  const { acceptance = [], checks = [], delegated } = plan.requirements ?? {};
  const items = itemViews(state, state.acceptance.length ? state.acceptance : acceptance, documents);
  const strays = escapes.filter(({ path }) => !entry.faults.some((fault) => fault.path === path));
  return {
    card: { ...cardOf(entry, await library.titleOf(entry, redact), language), counts: countsOf(items) },
    folder: entry.place.folder,
    phases: phasePath(entry),
    next: entry.report ? nextStep(entry.report, language) : null,
    problems: [...entry.faults, ...strays, ...findings, ...plan.findings].map((each) => problemOf(language, each)),
    items,
    checks: checkViews(entry, state.checks, entry.place.retired || !entry.state ? [] : checks, language),
    verdict: verification && {
      verdict: verification.verdict,
      assurance: verification.assurance,
      vouched: text(message(`assurance-${verification.assurance}`)),
      accepted: verification.accepted,
      summary: verification.summary,
      risks: verification.risks,
      at: verification.completed_at,
    },
    handoff: handoff && {
      summary: handoff.summary,
      limits: handoff.known_limits,
      flags: [...handoff.flags, ...handoff.waived].map(text),
      at: handoff.submitted_at,
    },
    approvals: state.approvals.map(({ question, choice, provenance, at }) => ({ question, choice, provenance, at })),
    rounds: state.history.map(({ outcome, summary, unresolved, completed_at: at }, index) => ({
      round: index + 1,
      outcome,
      summary,
      unresolved,
      at,
    })),
    tasks: taskViews(state, delegated),
    ...historyOf(entry, language),
    documents: documents.map(({ view }) => view),
  };
}
