import type { Context } from '../../changes/context.ts';
import { activePlaces, findPlace } from '../../changes/place.ts';
import {
  CHANGE_DIAGNOSES,
  diagnose,
  doubtedStates,
  strandedChanges,
  unfinishedJournal,
} from '../../changes/resume/diagnose.ts';
import { type Examined, examine } from '../../changes/resume/examine.ts';
import { abridge, isRefusal, message, type Refusal } from '../../engine/finding.ts';
import { newSight } from '../../evidence/sight.ts';
import { errorCode } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { protocolNames } from '../../workflows/protocol/names.ts';
import { protocolFile, readProtocol } from '../../workflows/protocol/source.ts';
import { type Check, fail, pass, type Site, warn } from './result.ts';

/** Doctor asks nothing and runs nothing slow, so it has no use for a caller or for progress. */
const contextOf = (project: Project): Context => ({
  project,
  caller: { platform: undefined, sessions: [], terminal: false },
  sight: newSight(),
  progress: () => () => undefined,
});

/** A name that is no change's is a mistake in the command, unless a broken config or an interruption may be hiding it. */
export async function refusalOfName({ root, project, name, configFaults }: Site): Promise<Refusal | null> {
  if (!project || name === undefined || configFaults.length || unfinishedJournal(root).length) return null;
  const place = findPlace(project, name);
  if (!isRefusal(place)) return null;
  const stranded = await strandedChanges(contextOf(project), []);
  return { ...place, findings: [...place.findings, ...stranded.map(({ finding }) => finding)] };
}

export const changes: Check = async ({ root, project, name, configFaults }) => {
  if (!project) return [];
  if (unfinishedJournal(root).length) return [warn(message('doctor-after-journal'))];
  const named = name === undefined ? undefined : findPlace(project, name);
  if (isRefusal(named)) return named.findings.map((finding) => fail(finding));
  const context = contextOf(project);
  const places = named ? [named] : activePlaces(project);
  const examined: Examined[] = [];
  for (const place of places) {
    const unreadable = (error: Error): Examined => {
      if (!errorCode(error) || errorCode(error) === 'ENOGIT') throw error;
      return {
        place,
        trust: 'doubted',
        change: null,
        findings: [message('doctor-stopped', { reason: error.message })],
      };
    };
    examined.push(await examine(context, place).catch(unreadable));
  }
  // Under default settings only the state files can be judged, and nothing may be rebuilt.
  const ailments = configFaults.length
    ? await doubtedStates(
        context,
        examined.filter(({ trust }) => trust === 'doubted'),
      )
    : await diagnose(context, [...CHANGE_DIAGNOSES, strandedChanges], examined);
  if (ailments.length) return ailments.map(({ finding, ...cure }) => fail(finding, cure));
  const names = abridge(places.map((place) => place.name));
  return [pass(names ? message('doctor-changes', { names }) : message('doctor-no-changes'))];
};

/** Only warnings: a change goes on by the copy that it began with, so a broken file stops nothing but a new one. */
export const protocols: Check = ({ root, project }) => {
  const names = project ? protocolNames(root) : [];
  if (!project || !names.length) return [];
  const broken = names.flatMap((name) => {
    const file = protocolFile(root, name);
    const route = typeof file === 'string' ? readProtocol(project, file) : file;
    if (!isRefusal(route)) return [];
    return warn({ ...route.findings[0], ...message('protocol-broken', { name }) });
  });
  return broken.length ? broken : [pass(message('doctor-protocols', { names: abridge(names) }))];
};
