import { readContent } from '../../../content/index.ts';
import { implementation, reopens } from '../../engine/workflow.ts';
import { ARTIFACTS } from '../check-notes.ts';
import type { Definition } from '../definition.ts';
import type { OwnFacts } from '../facts.ts';
import { REPORT, STATE_FILE } from '../file-names.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch, soleBuilder } from '../gates/branch.ts';
import { userConfirms } from '../gates/confirmation.ts';
import { delegates, delegationBegun } from '../gates/delegation.ts';
import { looksAgain } from '../gates/failures.ts';
import { awaitsHandoff, handsOff, treeUnchanged } from '../gates/handoff.ts';
import { reopeningNoted, startNoted } from '../gates/phase-start.ts';
import { type Returns, withinBudget } from '../gates/repair.ts';
import { documentsComplete, requirementsUnchanged, settingsApproved } from '../gates/requirements.ts';
import { verifying } from '../gates/verifying.ts';
import { specSources, specTexts } from '../spec-files.ts';
import { archiveStep, buildStep, verifyStep } from '../steps.ts';
import { ASSOCIATION, BRIEF, CHILDREN, DELTA, nativeLayout, startingSpecsPath } from './files.ts';
import { deltasWritten, mergesNoted, specsMergeable } from './gates.ts';
import { shapeStep } from './steps.ts';

const returns: Returns = { shape: 'shape', build: 'build', budget: ({ native }) => native.max_verify_failures };
const documents = [
  { target: BRIEF },
  { target: CHILDREN },
  { target: 'specs/*/spec.md' },
  { target: `specs/*/${DELTA}` },
];
const stillConfirmed = [onItsBranch, reopeningNoted, requirementsUnchanged('shape'), soleBuilder, specsMergeable];
const stillHandedOff = [...stillConfirmed, treeUnchanged('build'), settingsApproved];

export const native: Definition = {
  id: 'native',
  start: 'shape',
  phases: {
    shape: {
      writes: documents,
      exit: [
        onItsBranch,
        startNoted,
        documentsComplete,
        specsMergeable,
        deltasWritten,
        soleBuilder,
        userConfirms('confirm-shape', 'reconfirm-shape'),
      ],
      step: shapeStep,
      next: 'build',
    },
    build: {
      writes: [...documents, implementation],
      exit: [
        ...stillConfirmed,
        delegationBegun,
        looksAgain('verify'),
        withinBudget(returns),
        delegates(returns),
        awaitsHandoff,
        handsOff('verify'),
      ],
      step: buildStep,
      next: 'verify',
    },
    verify: {
      writes: [...documents, reopens(implementation, 'build')],
      exit: [...stillHandedOff, ...verifying(returns)],
      step: verifyStep,
      next: 'archive',
    },
    archive: {
      writes: [...documents, reopens(implementation, 'build')],
      exit: [
        ...stillHandedOff,
        evidenceComplete('verify'),
        archiveAllowed(returns, ({ native }) => native.archive_confirmation === 'required'),
        mergesNoted,
        archives,
      ],
      step: archiveStep,
      next: null,
    },
  },
  presets: [],
  specsAreWhole: true,
  begin: async ({ project: { root, config }, folder, state }) => ({
    state,
    scaffold: [
      { path: `${folder}/${BRIEF}`, text: readContent(state.language, 'native/brief.md') },
      { path: startingSpecsPath(state.name), text: JSON.stringify(specTexts(root, nativeLayout(config).specs)) },
    ],
  }),
  associate: async (...args) => (await import('./associate.ts')).associate(...args),

  layout: nativeLayout,
  stateFiles: [STATE_FILE],
  generated: [REPORT, ASSOCIATION, `${ARTIFACTS}/**`],
  artifacts: (folder) => ({
    briefPath: `${folder}/${BRIEF}`,
    specsDir: `${folder}/specs`,
    childrenPath: `${folder}/${CHILDREN}`,
    reportPath: `${folder}/${REPORT}`,
  }),
  requirementSources: ({ project, folder }) => [
    `${folder}/${BRIEF}`,
    `${folder}/${CHILDREN}`,
    `${folder}/${ASSOCIATION}`,
    ...specSources(project.root, `${folder}/specs`),
  ],
  readRequirements: async (...args) => (await import('./requirements.ts')).readRequirements(...args),
  readOwnFact: async (name, site, fact) =>
    (await (await import('./targets.ts')).readTargets(site, fact)) as OwnFacts[typeof name],
  revisions: async (_site, fact) => (await import('./targets.ts')).revisions(fact),
  load: async ({ path, text }, project) =>
    (await import('./codec.ts')).decodeState(path, text, Object.keys(native.phases), project),
  save: async ({ folder, state }) => (await import('./codec.ts')).encodeState(folder, state),
};
