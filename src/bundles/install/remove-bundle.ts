import * as v from 'valibot';
import type { Report } from '../../changes/report.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Scope } from '../../hosts/platform.ts';
import { rootOf } from '../../install/site.ts';
import { alone } from '../alone.ts';
import { labelOf, nameSchema } from '../bundle.ts';
import { forgetBegun, withBegun } from './begun.ts';
import { disownStrays } from './disown-strays.ts';
import { applyPlan, describePlan, emptyPlan } from './plan.ts';
import { planEntries } from './plan-entries.ts';
import { releaseFiles } from './plan-files.ts';
import { readInstalled, saveInstalled } from './record.ts';

interface Request {
  name: string;
  scope: Scope;
  dryRun: boolean;
}

/** Takes away what the record names, and puts back what the bundle replaced. */
export async function removeBundle(folder: string, request: Request): Promise<Report | Refusal> {
  const root = rootOf(folder, request.scope);
  return isRefusal(root) ? root : alone(root, request.dryRun, () => remove(root, request));
}

async function remove(root: string, request: Request): Promise<Report | Refusal> {
  const { name, scope, dryRun } = request;
  const bundles = readInstalled(root);
  if (isRefusal(bundles)) return bundles;
  const plan = emptyPlan(root, scope);
  const installed = v.is(nameSchema, name) && withBegun(plan, name, bundles.get(name));
  if (!installed) return refuse('usage', message('bundle-not-installed', { name }));
  const { draft } = plan;
  disownStrays(draft, name, installed, scope);
  releaseFiles(plan, installed, new Map());
  planEntries(draft, name, installed, []);
  bundles.delete(name);
  saveInstalled(draft, bundles);
  if (draft.problems.length) return refuse('gate', ...draft.problems);
  if (!dryRun && !(await applyPlan(plan))) return remove(root, request);
  if (!dryRun) forgetBegun(root, name);
  const bundle = labelOf({ name, version: installed.version });
  return {
    summary: message(dryRun ? 'bundle-remove-planned' : 'bundle-removed', { bundle }),
    findings: draft.findings,
    ...describePlan(plan),
  };
}
