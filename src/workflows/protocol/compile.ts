import { ARCHIVE, EVIDENCE, START } from '../../documents/protocol.ts';
import { PINNED } from '../../documents/protocol-faults.ts';
import { hasWork, type Route, type RouteNode, repairerOf } from '../../documents/protocol-route.ts';
import { message } from '../../engine/finding.ts';
import { returnTo, withFields } from '../../engine/transitions.ts';
import { ARTIFACTS } from '../check-notes.ts';
import type { Definition } from '../definition.ts';
import { defineGate, type Gate, type OwnFacts } from '../facts.ts';
import { REPORT, STATE_FILE } from '../file-names.ts';
import { flowLayout } from '../flow/files.ts';
import { archiveAllowed, archives, evidenceComplete } from '../gates/archive.ts';
import { onItsBranch, soleBuilder } from '../gates/branch.ts';
import { checksPass } from '../gates/checks.ts';
import { confirmedInPlace, userConfirms } from '../gates/confirmation.ts';
import { startNoted } from '../gates/phase-start.ts';
import { type Returns, withinBudget } from '../gates/repair.ts';
import { documentsComplete, settingsApproved } from '../gates/requirements.ts';
import { verifying } from '../gates/verifying.ts';
import { artifactFaults, artifactVersions } from './artifacts.ts';
import { failuresConcluded } from './check-gates.ts';
import { agentTurnsBack, comparisonOrdered, phaseAt, succeeds, userAnswers } from './edge-gates.ts';
import { handedOff, handoffFresh } from './handoff-gates.ts';
import { writeRules } from './paths.ts';
import { copyOf, localPinWrites, type Pin } from './pin.ts';
import { passedNodes } from './progress.ts';
import { readRequirements } from './requirements.ts';
import { phaseBegun, pinIntact, writesAudited } from './standing-gates.ts';
import { evidenceStep, nodeStep, plainStep } from './steps.ts';
import { retold, wordingOf } from './wording.ts';

type Phase = Definition['phases'][string];

function returnsTo(build: string, { max_failures }: Route): Returns {
  return { build, shape: START, budget: ({ native }) => max_failures ?? native.max_verify_failures };
}

/** The audit comes before any confirmation, which would take the files as they are. */
function standing(pin: Pin, node?: RouteNode): Gate[] {
  return [
    onItsBranch,
    pinIntact(pin),
    phaseBegun,
    writesAudited(node),
    confirmedInPlace(),
    soleBuilder,
    settingsApproved,
  ];
}

function nodePhase(pin: Pin, node: RouteNode): Phase {
  const returns = returnsTo(node.on_failure, pin.route);
  // A failed check that leads back to its own node must wait for a repair.
  const isAutomatic = !hasWork(node) && (node.on_failure !== node.id || !node.checks.length);
  return {
    writes: writeRules(node),
    exit: [
      ...standing(pin, node),
      comparisonOrdered,
      retold(withinBudget(returns), { 'guide-rerun': null, 'guide-compare': null }),
      agentTurnsBack(returns),
      handedOff(isAutomatic),
      ...failuresConcluded(pin.route),
      checksPass(returns),
      ...node.questions.map((question, index) => userAnswers(node, question, index)),
      succeeds(node),
    ],
    step: (state) => nodeStep(pin.route, node, state, isAutomatic),
    next: phaseAt(node.on_success),
  };
}

/** Where a failure at the end leads depends on the way that the work took. */
function atTheEnd(route: Route, gates: (returns: Returns) => Gate[]): Gate {
  return defineGate({
    needs: [],
    judge: (state) => ({ kind: 'defer', gates: gates(returnsTo(repairerOf(route, passedNodes(route, state)), route)) }),
  });
}

/** With no check passed and no item judged, nothing stands behind the work but the user's word. */
function accepted(returns: Returns): Gate {
  return defineGate({
    needs: [],
    judge(state) {
      const isBare = !state.checks.some(({ status }) => status === 'passed') && !state.acceptance.length;
      const asks = archiveAllowed(returns, ({ native }) => isBare || native.archive_confirmation === 'required');
      return { kind: 'defer', gates: [retold(asks, { 'not-judged': 'protocol-not-judged' })] };
    },
  });
}

function phasesOf(pin: Pin): Definition['phases'] {
  const { route } = pin;
  const confirms = userConfirms('confirm-shape', 'reconfirm-shape');
  return {
    [START]: {
      writes: writeRules(),
      exit: [
        onItsBranch,
        pinIntact(pin),
        startNoted,
        documentsComplete,
        soleBuilder,
        route.acceptance.length ? confirms : retold(confirms, { 'verifier-planned': null }),
      ],
      step: () => plainStep(route, 'confirm-protocol', message('protocol-begin', { protocol: route.name })),
      next: route.nodes[0]?.id ?? EVIDENCE,
    },
    ...Object.fromEntries(route.nodes.map((node) => [node.id, nodePhase(pin, node)])),
    [EVIDENCE]: {
      writes: writeRules(),
      exit: [
        ...standing(pin),
        atTheEnd(route, (returns) => [
          agentTurnsBack(returns),
          handedOff(true),
          ...failuresConcluded(route),
          ...verifying(returns),
          accepted(returns),
        ]),
      ],
      step: (state) => evidenceStep(route, state),
      next: ARCHIVE,
    },
    [ARCHIVE]: {
      writes: writeRules(),
      exit: [
        ...standing(pin),
        handoffFresh((state) => returnTo(state, EVIDENCE)),
        evidenceComplete(EVIDENCE),
        atTheEnd(route, (returns) => [accepted(returns)]),
        archives,
      ],
      step: () => plainStep(route, 'archive'),
      next: null,
    },
  };
}

/** A protocol as a workflow. Its changes lie among Flow's, and are filed under that name. */
export function compileProtocol(pin: Pin, phases = phasesOf(pin)): Definition {
  const { route, hash } = pin;
  return {
    id: 'flow',
    start: START,
    phases,
    presets: [],
    startedBy: (folder) => `${folder}/${PINNED}`,
    guardsDocuments: true,
    wording: wordingOf(route),
    begin: async ({ folder, state }) => ({
      state: withFields(state, { protocol: route.name, protocol_hash: hash }),
      scaffold: [copyOf(folder, pin)],
    }),
    layout: flowLayout,
    stateFiles: [STATE_FILE],
    generated: [PINNED, REPORT, `${ARTIFACTS}/**`],
    artifacts: (folder) => ({ protocolPath: `${folder}/${PINNED}`, reportPath: `${folder}/${REPORT}` }),
    requirementSources: () => [],
    readRequirements: async (site) => readRequirements(site, pin),
    readOwnFact: async (name, site) =>
      (await (name === 'artifactVersions' ? artifactVersions : artifactFaults)(site, route)) as OwnFacts[typeof name],
    revisions: async () => [],
    load: async ({ path, text }) => (await import('../flow/codec.ts')).decodeState(path, text, Object.keys(phases)),
    async save(site) {
      const saved = (await import('../flow/codec.ts')).encodeState(site.folder, site.state);
      return { ...saved, generated: [...saved.generated, ...localPinWrites(site, pin)] };
    },
  };
}

/** Stands in for a protocol whose only copy is edited or gone. The change can be listed, paused and cancelled, no more. */
export function lostProtocol(folder: string, phase: string): Definition {
  const route: Route = { protocol: 1, name: '?', nodes: [], acceptance: [] };
  const lost = { ...message('protocol-copy-lost'), path: `${folder}/${PINNED}` };
  const stuck: Phase = {
    writes: writeRules(),
    exit: [defineGate({ needs: [], judge: () => ({ kind: 'stop', refused: 'gate', findings: [lost] }) })],
    step: () => plainStep(route, 'restore-protocol', lost),
    next: phase,
  };
  const stranded = compileProtocol({ hash: '', route }, { [START]: stuck, [phase]: stuck });
  return { ...stranded, startedBy: () => '<protocol>' };
}
