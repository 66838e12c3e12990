import fs from 'node:fs';
import path from 'node:path';
import { forgetAsked } from '../../changes/approval.ts';
import type { Context } from '../../changes/context.ts';
import type { Report } from '../../changes/report.ts';
import { digest } from '../../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { arrange } from '../../hosts/arrange.ts';
import { installedPlatforms } from '../../hosts/installed.ts';
import type { Platform, Scope } from '../../hosts/platform.ts';
import { withRuleOnce } from '../../install/rule-once.ts';
import { idsOf, knownPlatforms, namesOf, rootOf, tracedPlatforms } from '../../install/site.ts';
import { ifPresent } from '../../store/files.ts';
import { alone } from '../alone.ts';
import { readArchive } from '../archive/read-archive.ts';
import { type Bundle, contentOf, labelOf } from '../bundle.ts';
import { type Compiled, compile, gapFindings } from '../compile.ts';
import { consentTo, executableLines, executablesOf } from '../consent.ts';
import { archiveFile, publishedContent, storedVersions } from '../store.ts';
import { forgetBegun, noteBegun, withBegun } from './begun.ts';
import { disownStrays } from './disown-strays.ts';
import { applyPlan, describePlan, emptyPlan, type Plan } from './plan.ts';
import { planEntries } from './plan-entries.ts';
import { claimedPlaces, placeFiles, releaseFiles } from './plan-files.ts';
import { type Installed, readInstalled, saveInstalled } from './record.ts';

const QUESTION = 'confirm-bundle-install';

interface Request {
  /** An archive, or a name in the project's store. */
  wanted: string;
  platforms: string[] | undefined;
  scope: Scope;
  overwrite: boolean;
  dryRun: boolean;
  choose: string | undefined;
  /** The command line, without an answer. */
  command: string[];
}

export async function installBundle(context: Context, request: Request): Promise<Report | Refusal> {
  const root = rootOf(context.project.root, request.scope);
  if (isRefusal(root)) return root;
  const bundle = await bundleNamed(context.project.root, request.wanted);
  if (isRefusal(bundle)) return bundle;
  return alone(root, request.dryRun, () => install(context, root, bundle, request));
}

async function bundleNamed(root: string, wanted: string): Promise<Bundle | Refusal> {
  if (ifPresent(() => fs.statSync(wanted))?.isFile()) return readArchive(wanted);
  const stored = storedVersions(root).findLast((each) => [each.name, labelOf(each)].includes(wanted));
  if (!stored) return refuse('usage', message('bundle-unknown', { wanted }));
  const bundle = await readArchive(path.join(root, archiveFile(stored)));
  if (isRefusal(bundle) || contentOf(bundle.index) === publishedContent(root, stored)) return bundle;
  return refuse('gate', { id: 'bundle-hash-differs', path: archiveFile(stored) });
}

async function install(context: Context, root: string, bundle: Bundle, request: Request): Promise<Report | Refusal> {
  const { scope, dryRun } = request;
  const { name, version, requires } = bundle.index;
  const bundles = readInstalled(root);
  if (isRefusal(bundles)) return bundles;
  const plan = emptyPlan(root, scope);
  const earlier = withBegun(plan, name, bundles.get(name));
  bundles.delete(name);
  const named = request.platforms ?? earlier?.platforms ?? idsOf(platformsInUse(root, scope));
  const platforms = knownPlatforms([...named, ...(earlier?.platforms ?? [])]);
  if (isRefusal(platforms)) return platforms;
  if (!platforms.length) return refuse('usage', message('bundle-no-platform'));

  const { draft } = plan;
  if (earlier) disownStrays(draft, name, earlier, scope);
  const compiled = compileFor(plan, bundle, platforms, scope);
  const gaps = compiled.flatMap(gapFindings);
  if (compiled.some((each) => each.gaps.some(({ capability }) => requires.includes(capability))))
    return refuse('gate', ...gaps, message('bundle-requires', { requires: requires.join(', ') }));

  const content = contentOf(bundle.index);
  const { files = {}, binaries = {}, blocks = {}, settings = {} } = earlier ?? {};
  const installed: Installed = { version, content, platforms: idsOf(platforms), files, binaries, blocks, settings };
  const wanted = new Map(
    compiled.flatMap((each) => [...each.files].map(([file, bytes]) => [draft.nameOf(file), bytes])),
  );
  const claimed = claimedPlaces(plan, wanted, bundles);
  if (claimed.length) return refuse('conflict', ...claimed);
  releaseFiles(plan, installed, wanted);
  placeFiles(plan, installed, wanted, request.overwrite);
  planEntries(draft, name, installed, compiled);
  if (draft.problems.length) return refuse('conflict', ...draft.problems);

  const { details, data } = describePlan(plan);
  const params = { bundle: labelOf(bundle.index), platforms: namesOf(platforms) };
  const executables = executablesOf(bundle);
  const report = {
    findings: [...gaps, ...draft.findings],
    data: { ...data, name, version, content, scope, platforms: installed.platforms, executables },
  };
  const shown = executableLines(bundle);
  if (dryRun) return { ...report, summary: message('bundle-install-planned', params), details: [...shown, ...details] };

  const about = { question: QUESTION, subject: digest([content, scope, installed.platforms, request.overwrite]) };
  // A record can come with a clone, so its word is taken for consent only when there is nothing to write.
  if (executables.length && details.length) {
    const answer = consentTo(context, { ...about, shown, command: request.command }, request.choose);
    if (!('provenance' in answer)) return { ...report, summary: message('bundle-install-waits', params), ...answer };
    installed.consent = { provenance: answer.provenance, at: answer.at };
  } else if (executables.length) installed.consent = earlier?.consent;
  saveInstalled(draft, bundles.set(name, installed));
  noteBegun(root, name, installed);
  if (!(await applyPlan(plan))) return install(context, root, bundle, request);
  forgetBegun(root, name);
  if (executables.length) forgetAsked(context, about);
  return { ...report, summary: message('bundle-installed', params), details };
}

/** Those that Comet is installed for, or else those that have left traces. */
function platformsInUse(root: string, scope: Scope): Platform[] {
  const installed = installedPlatforms(root);
  return installed.length ? installed : tracedPlatforms(root, scope);
}

function compileFor({ draft }: Plan, bundle: Bundle, platforms: Platform[], scope: Scope): Compiled[] {
  const arranged = arrange(platforms, scope);
  return withRuleOnce(draft, arranged).map((platform, at) => {
    const compiled = compile(bundle, platform, scope, draft.root);
    // A host that has lost its rule here reads another host's.
    const gaps = compiled.gaps.filter(({ capability }) => capability !== 'rules' || !arranged[at]?.rule);
    return { ...compiled, gaps };
  });
}
