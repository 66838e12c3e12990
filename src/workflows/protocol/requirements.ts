import { ARCHIVE, EVIDENCE } from '../../documents/protocol.ts';
import { PINNED } from '../../documents/protocol-faults.ts';
import { projectPathsOf, type Route, type RouteNode } from '../../documents/protocol-route.ts';
import { digest } from '../../engine/digest.ts';
import { type Finding, type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Check } from '../../store/config-checks.ts';
import { CONFIG } from '../../store/paths.ts';
import { planHash } from '../check-plan.ts';
import type { Site } from '../definition.ts';
import type { Requirements } from '../facts.ts';
import { artifactTexts } from './artifacts.ts';
import { type Pin, restoringWrites } from './pin.ts';
import { passedNodes } from './progress.ts';

/** A node's own checks are named after it, so that two nodes may use one id. */
export function writtenChecks({ id: node, checks }: RouteNode) {
  return checks.flatMap((check) => (typeof check === 'string' ? [] : { ...check, id: `${node}/${check.id}` }));
}

function ownChecks(node: RouteNode, withOnce = true): Check[] {
  return writtenChecks(node).flatMap(({ once, show, fails_with, ...check }) => (once && !withOnce ? [] : check));
}

/** In a node, every other check is `final`: it does not run there, and keeps a receipt that still holds. */
function checksNow(route: Route, configured: readonly Check[], state: ChangeState): Check[] {
  if (state.phase === EVIDENCE || state.phase === ARCHIVE)
    return [...configured, ...passedNodes(route, state).flatMap((node) => ownChecks(node, false))];
  const named = route.nodes.find(({ id }) => id === state.phase)?.checks ?? [];
  return [
    ...configured.map((check) => ({ ...check, final: !named.includes(check.id) })),
    ...route.nodes.flatMap((node) => ownChecks(node).map((check) => ({ ...check, final: node.id !== state.phase }))),
  ];
}

function overview({ name, goal, nodes }: Route): Message[] {
  return [
    message('protocol-planned', { name, goal: goal ?? '-' }),
    ...nodes.map((node) =>
      message('protocol-node-planned', { node: node.id, paths: projectPathsOf(node).join(', ') || '-' }),
    ),
  ];
}

/** The user agrees to the protocol and the config's checks. Artifacts are the work, so they may change freely. */
export function readRequirements(site: Site, pin: Pin): Requirements {
  const { project, state } = site;
  const { route } = pin;
  const configured = project.config.checks;
  const parts = { protocol: pin.hash, checks: planHash(configured) };
  const dropped = route.nodes.flatMap(({ checks }) =>
    checks.flatMap((id): Finding[] =>
      typeof id === 'string' && !configured.some((check) => check.id === id)
        ? [{ ...message('protocol-check-unknown', { id }), path: CONFIG }]
        : [],
    ),
  );
  return {
    hash: digest(parts),
    parts,
    // Naming them makes the prose among these files count for `comet ci`, as it does for the gates.
    wording: state.builder_handoff?.scope.map(({ path }) => path).join('\n') ?? '',
    findings: dropped,
    acceptance: route.acceptance.map((text, index) => ({
      id: `A${index + 1}`,
      source: PINNED,
      text,
      result: 'pending',
      reason: null,
    })),
    checks: checksNow(route, configured, state),
    once: route.nodes
      .flatMap((node) => (node.id === state.phase ? writtenChecks(node) : []))
      .flatMap(({ id, once }) => (once ? id : [])),
    specs: [],
    anchors: [],
    confirmation: { optional: false, details: overview(route), ways: { confirm: {} } },
    documents: artifactTexts(site, route),
    derived: restoringWrites(site, pin),
  };
}
