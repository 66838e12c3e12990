import fs from 'node:fs';
import { isRefusal, message } from '../../engine/finding.ts';
import { dsh } from '../../hosts/dsh/platform.ts';
import { applyDrafts } from '../apply-drafts.ts';
import { checkBridge } from '../check-bridge.ts';
import { changesOf } from '../draft.ts';
import { planUserPlugin } from '../plan-user-plugin.ts';
import { type Check, fail, pass, type Result, warn } from './result.ts';

export const bridge: Check = ({ root }) => {
  const health = checkBridge(root);
  if (isRefusal(health)) return health.findings.map((finding) => fail(finding));
  const { state, faults, warnings, remedy, versions } = health;
  if (state === 'not-applicable') return [];
  // A teammate who has no dsh is not at fault, and a project's files alone never bring its folder into their home.
  if (!fs.existsSync(dsh.userPlugin.folder())) return [warn(message('bridge-host-absent'), { remedy })];
  const repair = reinstallation(root);
  return [
    ...(faults.length ? [] : [pass(message('doctor-bridge', { version: versions?.loader ?? '?' }))]),
    ...faults.map((finding) => fail(finding, finding.id === 'bridge-duplicate-registration' ? {} : { repair, remedy })),
    ...warnings.map((finding) => warn(finding)),
  ];
};

/** Every project on the machine shares the loader, so a repair never makes it older. */
function reinstallation(root: string): Result['repair'] {
  const plan = planUserPlugin(dsh.userPlugin, root);
  if (isRefusal(plan) || !changesOf(plan.draft).writes.length || plan.move.change === 'downgrade') return undefined;
  return () => applyDrafts([plan.draft]);
}
