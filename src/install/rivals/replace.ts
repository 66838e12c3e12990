import path from 'node:path';
import type { Report } from '../../changes/report.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { applyDrafts } from '../apply-drafts.ts';
import { type Draft, draftOf } from '../draft.ts';
import { initProject } from '../init.ts';
import type { InitOptions } from '../options.ts';
import { backUp } from './back-up.ts';
import { RIVALS } from './layouts.ts';
import { stripEntries } from './strip-entries.ts';
import { pathsIn, type Site, surveyRivals, toolsIn, workflowsIn } from './survey.ts';

/** Installs Comet where no older tool guards, or with `consent` in its place. Never beside one. */
export async function initInPlaceOfRivals(
  root: string,
  options: InitOptions,
  consent: boolean,
): Promise<Report | Refusal> {
  const { sites, warnings } = surveyRivals(root, options);
  if (!sites.length) return extended(await initProject(root, options), warnings);
  const tools = toolsIn(sites);
  const paths = pathsIn(sites);
  if (!consent) return refuse('conflict', message('rival-installed', { tools, paths: paths.join('\n') }));

  const own = sites.find(({ name }) => name === (options.scope === 'global' ? 'home' : 'project'));
  const amended = {
    ...options,
    workflows: options.workflows ?? workflowsIn(sites),
    amendments: own ? [(draft: Draft) => takeAway(draft, own)] : [],
  };
  const others = sites.filter((site) => site !== own).map((site) => takeAway(draftOf(site.base, false), site));
  const problems = others.flatMap((draft) => draft.problems);
  if (problems.length) return refuse('gate', ...problems);
  const findings = [...warnings, ...(others.length ? [message('rival-shared', { tools })] : [])];
  // Nothing of the older tool goes until Comet is known to fit.
  const planned = await initProject(root, { ...amended, dryRun: true });
  if (isRefusal(planned) || options.dryRun)
    return extended(planned, [message('rival-to-replace', { tools, paths: paths.join('\n') }), ...findings]);

  const backup = backUp(own?.base ?? root, sites);
  if (!(await applyDrafts(others))) return refuse('conflict', message('rival-changed', { tools }));
  const shown = own?.name === 'home' ? path.join(own.base, backup) : backup;
  return extended(
    await initProject(root, amended),
    [message('rival-replaced', { tools, backup: shown }), ...findings],
    {
      replaced: { paths, backup: shown },
    },
  );
}

function takeAway(draft: Draft, { base, traces }: Site): Draft {
  for (const trace of traces) {
    const file = path.relative(draft.root, path.resolve(base, trace.path)).replaceAll(path.sep, '/');
    if (trace.shared) draft.revise(file, (text) => text && stripEntries(trace, text));
    else draft.remove(file);
  }
  const proofs = RIVALS.flatMap((rival) => rival.proofs);
  for (const file of draft.revisions.keys())
    if (proofs.some((proof) => file.endsWith(`/${proof}`))) draft.proofs.add(file);
  return draft;
}

function extended(result: Report | Refusal, findings: Finding[], data = {}): Report | Refusal {
  if (isRefusal(result)) return result;
  return { ...result, findings: [...findings, ...(result.findings ?? [])], data: { ...result.data, ...data } };
}
