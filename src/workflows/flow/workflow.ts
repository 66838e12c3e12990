import { implementation, reopens } from '../../engine/workflow.ts';
import { exists } from '../../store/files.ts';
import { ARTIFACTS } from '../check-notes.ts';
import type { Definition } from '../definition.ts';
import type { OwnFacts } from '../facts.ts';
import { REPORT, STATE_FILE } from '../file-names.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch, soleBuilder } from '../gates/branch.ts';
import { delegates, delegationBegun } from '../gates/delegation.ts';
import { looksAgain } from '../gates/failures.ts';
import { awaitsHandoff, handsOff, treeUnchanged } from '../gates/handoff.ts';
import { reopeningNoted, startNoted } from '../gates/phase-start.ts';
import { type Returns, withinBudget } from '../gates/repair.ts';
import { requirementsUnchanged, settingsApproved } from '../gates/requirements.ts';
import { verifying } from '../gates/verifying.ts';
import { pinnedProtocol } from '../protocol/find.ts';
import { archiveStep, verifyStep } from '../steps.ts';
import { findingsDecided, manualItemsNoted, reviewed, reviewHolds, summarised, uatNotFailed } from './closing-gates.ts';
import { flowArtifacts, flowCometState, flowLayout, NODES, plannedIn, SKILL_LOADS } from './files.ts';
import {
  commandsSeen,
  earlierNodesHold,
  planAwaited,
  scaffolded,
  tasksRouted,
  ticksKept,
  userDecides,
  written,
} from './gates.ts';
import { openFindingsNoted } from './left-open.ts';
import { designStep, executeStep, openStep, planStep, reviewStep } from './steps.ts';

const returns: Returns = { shape: 'open', build: 'execute', budget: () => 4 };

const rules = (...targets: string[]) => targets.map((target) => ({ target }));
const planning = rules(
  'CHANGE.md',
  'REQUIREMENT.md',
  'DESIGN.md',
  'DESIGN-lite.md',
  'UI-DESIGN.md',
  'TASK.md',
  '/.specs/{CONTEXT,ARCHITECTURE,LESSONS}.md',
  '/.specs/adr/**',
);
const working = [
  ...planning,
  ...rules('*-SUMMARY.md', '*-PROGRESS.md', 'TEST.md', 'REVIEW.md', 'UAT.md', 'KNOWN-ISSUES.md'),
];

const settled = [onItsBranch, earlierNodesHold, soleBuilder];
const executing = [
  ...settled,
  reopeningNoted,
  commandsSeen,
  delegationBegun,
  looksAgain('verify'),
  withinBudget(returns),
  tasksRouted,
  delegates(returns),
];
const stillReviewed = [
  ...settled,
  tasksRouted,
  reviewHolds,
  requirementsUnchanged('review'),
  treeUnchanged('review'),
  settingsApproved,
  openFindingsNoted,
  manualItemsNoted,
  uatNotFailed(returns),
];

export const flow: Definition = {
  id: 'flow',
  start: 'open',
  phases: {
    open: {
      writes: planning,
      exit: [onItsBranch, startNoted, written('open'), soleBuilder, userDecides('confirm-scope')],
      step: openStep,
      next: 'design',
    },
    design: {
      writes: planning,
      exit: [
        ...settled,
        startNoted,
        scaffolded('design'),
        written('design'),
        userDecides('confirm-stack'),
        planAwaited,
      ],
      step: designStep,
      next: 'plan',
    },
    plan: {
      writes: planning,
      exit: [...settled, startNoted, scaffolded('plan'), written('plan'), userDecides('confirm-commands')],
      step: planStep,
      next: 'execute',
    },
    execute: { writes: [...working, implementation], exit: executing, step: executeStep, next: 'subagent-execute' },
    'subagent-execute': {
      writes: [...working, implementation],
      exit: [...executing, summarised],
      step: executeStep,
      next: 'review',
    },
    review: {
      writes: [...working, implementation],
      exit: [
        ...settled,
        tasksRouted,
        ticksKept,
        scaffolded('review'),
        summarised,
        reviewed,
        commandsSeen,
        delegates(returns),
        findingsDecided,
        awaitsHandoff,
        handsOff('verify'),
      ],
      step: reviewStep,
      next: 'verify',
    },
    verify: {
      writes: [...working, reopens(implementation, 'review')],
      exit: [...stillReviewed, ...verifying(returns)],
      step: verifyStep,
      next: 'archive',
    },
    archive: {
      writes: [...working, reopens(implementation, 'review')],
      exit: [...stillReviewed, evidenceComplete('verify'), archiveAllowed(returns, () => true), archives],
      step: archiveStep,
      next: null,
    },
  },

  presets: [],
  standIn: () => process.env.FLOW_COMET_PROTOCOL || undefined,
  begin: async (...args) => (await import('./begin.ts')).beginFlow(...args),
  branchOf: (name, { flow }) => flow.branch_prefix + name,
  layout: flowLayout,
  variantAt: pinnedProtocol,
  fromDocuments: {
    liesIn: (root, folder) => plannedIn(folder).some((file) => exists(root, file)),
    current(root) {
      const { activeChange, status } = flowCometState(root);
      return status === 'completed' ? null : activeChange;
    },
    survey: async (site) => (await import('./survey.ts')).survey(site),
  },
  stateFiles: [STATE_FILE],
  generated: [REPORT, `${SKILL_LOADS}/**`, `${ARTIFACTS}/**`],
  artifacts: flowArtifacts,
  requirementSources: ({ folder }) => plannedIn(folder),
  summarise: async (...args) => (await import('./summary.ts')).summarise(...args),
  taskDone: async (site, task) => (await import('./summary.ts')).tasksDone(site, [task]),
  readRequirements: async (...args) => (await import('./requirements.ts')).readRequirements(...args),
  async readOwnFact(name, site, fact) {
    const { readTrail, readClosing } = await import('./trail.ts');
    return (await (name === 'trail' ? readTrail : readClosing)(site, fact)) as OwnFacts[typeof name];
  },
  revisions: async (...args) => (await import('./logs.ts')).revisions(...args),
  load: async ({ path, text }) => (await import('./codec.ts')).decodeState(path, text, [...NODES]),
  async save(site, before) {
    const saved = (await import('./codec.ts')).encodeState(site.folder, site.state);
    const markers = (await import('./skill-loads.ts')).skillLoads(site, before?.folder);
    return { ...saved, generated: [...saved.generated, ...markers] };
  },
};
