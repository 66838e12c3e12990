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

export function classicLayout(config: Config): Layout {
  const home = openSpecHome(config);
  const [changes, specs, cancelled] = [`${home}/changes`, `${home}/specs`, `${home}/cancelled`];
  return {
    changes,
    specs,
    cancelled,
    archive: `${changes}/archive`,
    owned: [changes, specs, cancelled],
    shared: [DESIGNS, PLANS, REPORTS],
  };
}

export function classicArtifacts(folder: string, { name, created_at, fields }: ChangeState) {
  const dated = `${created_at.slice(0, 10)}-${name}`;
  return {
    proposalPath: `${folder}/proposal.md`,
    designPath: `${folder}/design.md`,
    tasksPath: `${folder}/tasks.md`,
    specsDir: `${folder}/specs`,
    contextPath: String(fields.handoff_context ?? `${folder}/.comet/handoff/design-context.json`).replace(
      /json$/,
      'md',
    ),
    designDocPath: String(fields.design_doc ?? `${DESIGNS}/${dated}-design.md`),
    planPath: String(fields.plan ?? `${PLANS}/${dated}-plan.md`),
    // Never the name that an agent gives a report of its own, which this one would overwrite.
    reportPath: `${REPORTS}/${dated}-comet-verify.md`,
  };
}
