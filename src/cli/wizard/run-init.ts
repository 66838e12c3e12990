import type { Report } from '../../changes/report.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { arrange } from '../../hosts/arrange.ts';
import { homeFolder } from '../../hosts/home.ts';
import { platformsNamed } from '../../hosts/platforms.ts';
import { addCompanions, COMPANION_IDS, COMPANIONS, type CompanionId } from '../../install/companions/add-companions.ts';
import { detectChecks } from '../../install/detect-checks.ts';
import { platformsInUse } from '../../install/init.ts';
import type { InitOptions } from '../../install/options.ts';
import { readOwned } from '../../install/owned.ts';
import { initInPlaceOfRivals } from '../../install/rivals/replace.ts';
import { surveyRivals } from '../../install/rivals/survey.ts';
import { idsOf, knownPlatforms, rootOf } from '../../install/site.ts';
import { parseConfig } from '../../store/config.ts';
import { readFile } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import type { Invocation } from '../arguments.ts';
import { list, notAmong } from '../flags.ts';
import { showProgress } from '../progress.ts';
import { isTerminal } from '../session.ts';
import { interview, type Wishes } from './interview.ts';

const INTERRUPTED = 130;

/** `comet init` from its flags on: the wizard at a terminal, then Comet in any older tool's place, then the companions. */
export async function runInit(
  folder: string,
  options: InitOptions,
  flags: Invocation['flags'],
): Promise<Report | Refusal> {
  // A slip in the command is refused before any question is put.
  const root = rootOf(folder, options.scope ?? 'project');
  if (isRefusal(root)) return root;
  const platforms = options.platforms && knownPlatforms(options.platforms);
  if (isRefusal(platforms)) return platforms;
  const given = wishesIn(flags, { ...options, platforms: platforms && idsOf(platforms) });
  if (isRefusal(given)) return given;
  const asks = !flags.yes && !flags.json && isTerminal(0, 1);
  const wishes = asks ? await ask(root, given) : given;
  if (isRefusal(wishes)) return wishes;
  const report = await initInPlaceOfRivals(root, wishes.options, wishes.replace);
  if (isRefusal(report)) return report;
  return withCompanions(asks && !options.dryRun ? abridged(report) : report, root, wishes);
}

/** A list of every file would scroll the warnings off the screen. */
function abridged({ details = [], ...report }: Report): Report {
  const rest = details.filter(({ id }) => id !== 'init-file' && id !== 'file-removed');
  const count = details.length - rest.length;
  return { ...report, details: count ? [message('wizard-files', { count }), ...rest] : rest };
}

function wishesIn(flags: Invocation['flags'], options: InitOptions): Wishes | Refusal {
  const names = list(flags.with);
  const unknown = notAmong([...COMPANION_IDS, 'none'], '--with', ...(names ?? []));
  if (unknown) return unknown;
  const wishes = {
    options,
    companions: names && COMPANION_IDS.filter((id) => names.includes(id)),
    codegraph: flags.codegraph === undefined ? undefined : flags.codegraph === 'init',
    replace: flags.replace === true,
  };
  return options.scope === 'global' && companionsOf(wishes).length
    ? refuse('usage', message('companions-need-project'))
    : wishes;
}

function companionsOf({ companions = [], codegraph }: Wishes): CompanionId[] {
  return COMPANION_IDS.filter((id) => (id === 'codegraph' ? codegraph : undefined) ?? companions.includes(id));
}

async function ask(root: string, given: Wishes): Promise<Wishes | Refusal> {
  const saved = readFile(root, CONFIG);
  const config = saved === null ? null : parseConfig(saved);
  if (isRefusal(config)) return config;
  const { atTerminal } = await import('./at-terminal.ts');
  const wishes = await atTerminal((prompter) =>
    interview(prompter, given, {
      config: config?.value ?? null,
      platforms: platformsInUse(root, given.options.scope),
      checks: (workflows) => detectChecks(root, workflows.includes('classic')),
      rivals: (platforms) => surveyRivals(root, { ...given.options, platforms }).sites,
    }),
  );
  return wishes ?? process.exit(INTERRUPTED);
}

async function withCompanions(report: Report, root: string, wishes: Wishes): Promise<Report> {
  const ids = companionsOf(wishes);
  if (!ids.length) return report;
  const { findings = [], details = [], language = 'en' } = report;
  if (wishes.options.dryRun) {
    const planned = ids.map((id) => message('companion-planned', { name: COMPANIONS[id].name }));
    const companions = ids.map((id) => ({ id, status: 'planned' }));
    return { ...report, details: [...details, ...planned], data: { ...report.data, companions } };
  }
  // A project that relies on a global installation records no platform of its own.
  const served = [root, homeFolder()].map((at) => readOwned(at).platforms).find((each) => each.length) ?? [];
  const skills = arrange(platformsNamed(served), 'project').map((platform) => platform.skills);
  const outcomes = await addCompanions(ids, { root, skills: [...new Set(skills)] }, (work) =>
    showProgress(language, work, undefined, isTerminal(2)),
  );
  const saidOf = (...statuses: string[]) =>
    outcomes.flatMap(({ status, says }) => (statuses.includes(status) ? says : []));
  return {
    ...report,
    findings: [...findings, ...saidOf('failed', 'skipped')],
    // The last line says what to do next.
    details: details.toSpliced(-1, 0, ...saidOf('installed', 'present')),
    data: { ...report.data, companions: outcomes.map(({ id, status }) => ({ id, status })) },
  };
}
