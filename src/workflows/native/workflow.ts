import { readContent } from '../../../content/index.ts';
import { implementation, reopens } from '../../engine/workflow.ts';
import type { Definition } from '../definition.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch } from '../gates/branch.ts';
import { checksPass, requestedChecksSeen } from '../gates/checks.ts';
import { soleBuilder, startNoted, userConfirms } from '../gates/confirmation.ts';
import { awaitsHandoff, handsOff, treeUnchanged } from '../gates/handoff.ts';
import { withinBudget } from '../gates/repair.ts';
import { documentsComplete, requirementsUnchanged, settingsApproved, specsCurrent } from '../gates/requirements.ts';
import { notJudgedBefore, passAccepted, verifierAvailable, verifierPasses } from '../gates/verdict.ts';
import { archiveStep, buildStep, shapeStep, verifyStep } from '../steps.ts';
import { BRIEF, canonicalSpecs, nativeLayout, REPORT, requirementSources, STATE_FILE } from './files.ts';

const returns = { shape: 'shape', build: 'build' };
const documents = [{ target: BRIEF }, { target: 'specs/*/spec.md' }];
const stillConfirmed = [onItsBranch, requirementsUnchanged('shape'), soleBuilder];
const stillHandedOff = [...stillConfirmed, treeUnchanged('build'), settingsApproved];

export const native: Definition = {
  id: 'native',
  start: 'shape',
  phases: {
    shape: {
      writes: documents,
      exit: [onItsBranch, startNoted, documentsComplete, specsCurrent, soleBuilder, userConfirms],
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
      exit: [
        ...stillHandedOff,
        notJudgedBefore(returns),
        requestedChecksSeen,
        checksPass(returns),
        verifierAvailable(returns),
        verifierPasses(returns),
        passAccepted(returns),
      ],
      step: verifyStep,
      next: 'archive',
    },
    archive: {
      writes: [...documents, reopens(implementation, 'build')],
      exit: [...stillHandedOff, evidenceComplete('verify'), specsCurrent, archiveAllowed(returns), archives],
      step: archiveStep,
      next: null,
    },
  },

  layout: nativeLayout,
  stateFile: STATE_FILE,
  generated: [REPORT],
  artifacts: (folder) => ({
    briefPath: `${folder}/${BRIEF}`,
    specsDir: `${folder}/specs`,
    childrenPath: `${folder}/children.yaml`,
    reportPath: `${folder}/${REPORT}`,
  }),
  scaffold: (folder, language) => [{ path: `${folder}/${BRIEF}`, text: readContent(language, 'native/brief.md') }],
  canonicalSpecs,
  requirementSources,
  readRequirements: async (...args) => (await import('./requirements.ts')).readRequirements(...args),
  load: async (path, text) => (await import('./codec.ts')).decodeState(path, text, Object.keys(native.phases)),
  save: async (folder, state) => (await import('./codec.ts')).encodeState(folder, state),
};
