import { readContent } from '../../../content/index.ts';
import { implementation, reopens } from '../../engine/workflow.ts';
import type { Definition } from '../definition.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch } from '../gates/branch.ts';
import { soleBuilder, startNoted, userConfirms } from '../gates/confirmation.ts';
import { awaitsHandoff, handsOff, treeUnchanged } from '../gates/handoff.ts';
import { type Returns, withinBudget } from '../gates/repair.ts';
import { documentsComplete, requirementsUnchanged, settingsApproved } from '../gates/requirements.ts';
import { specsCurrent } from '../gates/specs.ts';
import { verifying } from '../gates/verifying.ts';
import { specSources } from '../spec-files.ts';
import { archiveStep, buildStep, shapeStep, verifyStep } from '../steps.ts';
import { BRIEF, nativeLayout, REPORT, STATE_FILE } from './files.ts';

const returns: Returns = { shape: 'shape', build: 'build', budget: ({ native }) => native.max_verify_failures };
const documents = [{ target: BRIEF }, { target: 'specs/*/spec.md' }];
const stillConfirmed = [onItsBranch, requirementsUnchanged('shape'), soleBuilder];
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
        specsCurrent,
        soleBuilder,
        userConfirms('confirm-shape', 'reconfirm-shape'),
      ],
      step: shapeStep,
      next: 'build',
    },
    build: {
      writes: [...documents, implementation],
      exit: [...stillConfirmed, withinBudget(returns), awaitsHandoff, handsOff('verify')],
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
        specsCurrent,
        archiveAllowed(returns, ({ native }) => native.archive_confirmation === 'required'),
        archives,
      ],
      step: archiveStep,
      next: null,
    },
  },
  presets: [],
  specsAreWhole: true,
  begin: async ({ folder, state }) => ({
    state,
    scaffold: [{ path: `${folder}/${BRIEF}`, text: readContent(state.language, 'native/brief.md') }],
  }),

  layout: nativeLayout,
  stateFiles: [STATE_FILE],
  generated: [REPORT],
  artifacts: (folder) => ({
    briefPath: `${folder}/${BRIEF}`,
    specsDir: `${folder}/specs`,
    childrenPath: `${folder}/children.yaml`,
    reportPath: `${folder}/${REPORT}`,
  }),
  requirementSources: ({ project, folder }) => [`${folder}/${BRIEF}`, ...specSources(project.root, `${folder}/specs`)],
  readRequirements: async (...args) => (await import('./requirements.ts')).readRequirements(...args),
  revisions: async (site, fact) => (await import('./requirements.ts')).revisions(site, fact),
  load: async ({ path, text }, project) =>
    (await import('./codec.ts')).decodeState(path, text, Object.keys(native.phases), project),
  save: async ({ folder, state }) => (await import('./codec.ts')).encodeState(folder, state),
};
