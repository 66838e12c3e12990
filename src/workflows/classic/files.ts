import type { ChangeState } from '../../engine/state.ts';
import type { Config } from '../../store/config.ts';
import type { Layout } from '../definition.ts';

export const RUN_STATE = '.comet/run-state.json';
export const STATE_EVENTS = '.comet/state-events.jsonl';
export const DESIGNS = 'docs/superpowers/specs';
export const PLANS = 'docs/superpowers/plans';
const REPORTS = 'docs/superpowers/reports';

export function openSpecHome(config: Config): string {
  return config.classic.artifact_layout === 'legacy' ? 'openspec' : 'docs/openspec';
}

export function classicLayout(config: Config): Layout & { specs: string } {
  const home = openSpecHome(config);
  const [changes, specs, cancelled] = [`${home}/changes`, `${home}/specs`, `${home}/cancelled`];
  return {
    changes,
    specs,
    cancelled,
    archive: `${changes}/archive`,
    owned: [changes, specs, cancelled],
    shared: [DESIGNS, PLANS, REPORTS],
    setUp: [`${home}/config.yaml`],
  };
}

const datedName = ({ name, created_at }: ChangeState): string => `${created_at.slice(0, 10)}-${name}`;

export function planPathOf(state: ChangeState): string {
  return String(state.fields.plan ?? `${PLANS}/${datedName(state)}-plan.md`);
}

export function classicArtifacts(folder: string, state: ChangeState) {
  const { fields } = state;
  const dated = datedName(state);
  // A recorded path inside the change follows it into the archive.
  const located = (path: unknown): string =>
    String(path).replace(/^(?:docs\/)?openspec\/changes\/([^/]+)/, (was, name) => (name === state.name ? folder : was));
  return {
    proposalPath: `${folder}/proposal.md`,
    designPath: `${folder}/design.md`,
    tasksPath: `${folder}/tasks.md`,
    specsDir: `${folder}/specs`,
    contextPath: located(fields.handoff_context ?? `${folder}/.comet/handoff/design-context.json`).replace(
      /json$/,
      'md',
    ),
    designDocPath: located(fields.design_doc ?? `${DESIGNS}/${dated}-design.md`),
    planPath: located(planPathOf(state)),
    // Never the name that an agent gives a report of its own, which this one would overwrite.
    reportPath: `${REPORTS}/${dated}-comet-verify.md`,
  };
}
