import { implementation, reopens } from '../../engine/workflow.ts';
import { ARTIFACTS } from '../check-notes.ts';
import type { Definition } from '../definition.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch, soleBuilder } from '../gates/branch.ts';
import { confirmedInPlace, userConfirms } from '../gates/confirmation.ts';
import { delegates, delegationBegun } from '../gates/delegation.ts';
import { looksAgain } from '../gates/failures.ts';
import { awaitsHandoff, handsOff, treeUnchanged } from '../gates/handoff.ts';
import { reopeningNoted, startNoted } from '../gates/phase-start.ts';
import { type Returns, withinBudget } from '../gates/repair.ts';
import { documentsComplete, requirementsUnchanged, settingsApproved } from '../gates/requirements.ts';
import { specsCurrent } from '../gates/specs.ts';
import { redBeforeGreen, watchesForRed } from '../gates/test-first.ts';
import { verifying } from '../gates/verifying.ts';
import { specSources } from '../spec-files.ts';
import { archiveStep, verifyStep } from '../steps.ts';
import { classicArtifacts, classicLayout, DESIGNS, PLANS, RUN_STATE } from './files.ts';
import {
  designPrepared,
  driftDecided,
  fitsPreset,
  handoffCurrent,
  isolated,
  planAccepted,
  planWritten,
  specsMerge,
  tasksDone,
} from './gates.ts';
import { isPreset, isRevising, PRESETS, setting } from './settings.ts';
import { classicBuildStep, designStep, openStep } from './steps.ts';

// Every failed verification goes to the user, and changed requirements are confirmed without leaving build.
const returns: Returns = { shape: 'build', build: 'build', budget: () => 1 };
const living = [{ target: '.openspec.yaml' }, { target: 'tasks.md' }, { target: 'specs/**/spec.md' }];
const opening = [{ target: 'proposal.md' }, { target: 'design.md' }, ...living];
const whileRevising = ['proposal.md', 'design.md', `/${DESIGNS}/**`].map((target) => ({ target, when: isRevising }));
const specsHold = [specsCurrent, specsMerge];
const stillHandedOff = [
  onItsBranch,
  requirementsUnchanged('build'),
  soleBuilder,
  treeUnchanged('build'),
  settingsApproved,
  tasksDone,
];
const afterBuild = [...living, reopens(implementation, 'build')];

export const classic: Definition = {
  id: 'classic',
  start: 'open',
  phases: {
    open: {
      writes: opening,
      exit: [
        onItsBranch,
        startNoted,
        documentsComplete,
        ...specsHold,
        fitsPreset,
        soleBuilder,
        userConfirms('confirm-open', 'reconfirm-shape'),
      ],
      step: openStep,
      next: (state) => (isPreset(state) ? 'build' : 'design'),
    },
    design: {
      writes: [...opening, { target: `/${DESIGNS}/**` }],
      exit: [
        onItsBranch,
        startNoted,
        designPrepared,
        documentsComplete,
        ...specsHold,
        handoffCurrent,
        soleBuilder,
        userConfirms('confirm-design', 'confirm-design'),
      ],
      step: designStep,
      next: 'build',
    },
    build: {
      writes: [...living, { target: `/${PLANS}/**` }, ...whileRevising, implementation],
      exit: [
        onItsBranch,
        reopeningNoted,
        soleBuilder,
        confirmedInPlace(...specsHold),
        delegationBegun,
        isolated,
        looksAgain('verify'),
        withinBudget(returns),
        planAccepted,
        delegates(returns, planWritten),
        watchesForRed,
        awaitsHandoff,
        tasksDone,
        ...specsHold,
        handsOff('verify'),
      ],
      step: classicBuildStep,
      next: 'verify',
    },
    verify: {
      writes: afterBuild,
      exit: [...stillHandedOff, fitsPreset, redBeforeGreen(returns), ...verifying(returns), driftDecided(returns)],
      step: verifyStep,
      next: 'archive',
    },
    archive: {
      writes: afterBuild,
      exit: [
        ...stillHandedOff,
        evidenceComplete('verify'),
        ...specsHold,
        archiveAllowed(returns, () => true),
        archives,
      ],
      step: archiveStep,
      next: null,
    },
  },
  presets: PRESETS,
  begin: async (...args) => (await import('./begin.ts')).beginClassic(...args),
  isManual: ({ fields }, { config }) => !setting('auto_transition', fields, config),

  layout: classicLayout,
  stateFiles: ['.comet.yaml', 'comet-state.yaml'],
  companionFile: RUN_STATE,
  generated: [`${ARTIFACTS}/**`, '.comet/**'],
  artifacts: classicArtifacts,
  requirementSources({ project, folder, state }) {
    const { proposalPath, designPath, tasksPath, designDocPath, specsDir } = classicArtifacts(folder, state);
    return [proposalPath, designPath, tasksPath, designDocPath, ...specSources(project.root, specsDir)];
  },
  taskDone: async (...args) => (await import('./own-facts.ts')).taskDone(...args),
  readRequirements: async (...args) => (await import('./requirements.ts')).readRequirements(...args),
  readOwnFact: async (...args) => (await import('./own-facts.ts')).readOwnFact(...args),
  revisions: async (...args) => (await import('./own-facts.ts')).revisions(...args),
  load: async (...args) => (await import('./load.ts')).loadClassic(...args),
  save: async (...args) => (await import('./save.ts')).saveClassic(...args),
};
